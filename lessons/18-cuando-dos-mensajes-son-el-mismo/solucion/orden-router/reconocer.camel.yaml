- route:
    id: reconocer
    from:
      uri: direct:reconocer
      steps:
        # 1. jsonb writes equal JSON in one way, whatever its spacing and the order of its fields.
        #    jsonb escribe de una sola forma el mismo JSON, sin importar espacios ni orden de campos.
        - to:
            uri: >-
              sql:SELECT encode(sha256(convert_to(CAST(CAST(:#${body} AS jsonb) AS text), 'UTF8')), 'hex') AS nueva,
              (SELECT huella FROM operacion
               WHERE orden = :#${variable.orden} AND momento = :#${variable.momento}
               ORDER BY id LIMIT 1) AS guardada
            parameters:
              dataSource: "#estado"
              outputType: SelectOne
            variableReceive: huellas

        # 2. guardar-momento stores it. / guardar-momento la guarda.
        - setVariable:
            name: huella
            simple: ${variable.huellas[nueva]}

        # 3. No fingerprint stored, the same one, or another. / Ninguna huella guardada, la misma u otra.
        - choice:
            when:
              - simple: ${variable.huellas[guardada]} == null
                steps:
                  - setVariable: { name: visto, constant: nuevo }
              - simple: ${variable.huellas[guardada]} == ${variable.huella}
                steps:
                  - setVariable: { name: visto, constant: repetido }
            otherwise:
              steps:
                - setVariable: { name: visto, constant: conflicto }
                # 4. Kept aside for a person to decide. / Se aparta para que una persona decida.
                - to:
                    uri: >-
                      sql:INSERT INTO conflicto (llave, orden, momento, huella_guardada, huella_nueva, cuerpo, correlacion)
                      VALUES ('orden-' || :#${variable.orden} || '-' || :#${variable.momento},
                              :#${variable.orden}, :#${variable.momento},
                              :#${variable.huellas[guardada]}, :#${variable.huella},
                              CAST(:#${body} AS jsonb), :#${variable.correlacion})
                    parameters:
                      dataSource: "#estado"
                - log:
                    loggingLevel: WARN
                    message: CONFLICTO orden-${variable.orden}-${variable.momento} correlacion=${variable.correlacion}
