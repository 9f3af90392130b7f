# Lesson 18's solution as someone else might write it: canonical expressions, other SQL, other branches.
- from:
    uri: direct
    parameters:
      name: reconocer
    steps:
      - to:
          uri: sql
          variableReceive: huellas
          parameters:
            dataSource: '#estado'
            outputType: SelectOne
            query: |
              select encode(sha256(convert_to(:#${body}::jsonb::text, 'UTF8')), 'hex') as NUEVA, min(huella) as GUARDADA
              from operacion where momento = :#momento and orden = :#orden
      - setVariable:
          name: huella
          expression:
            simple:
              expression: "${variable.huellas['nueva']}"
      - setVariable:
          name: llave
          simple: orden-${variable.orden}-${variable.momento}
      - choice:
          when:
            - expression:
                simple:
                  expression: ${variable.huellas[guardada]} != null && ${variable.huellas[guardada]} != ${variable.huellas[nueva]}
              steps:
                - log:
                    message: 'CONFLICTO ${variable.llave}: otro contenido'
                    loggingLevel: WARN
                - to: >-
                    sql:insert into conflicto (cuerpo, correlacion, llave, orden, momento, huella_nueva, huella_guardada)
                    values (:#${body}::jsonb, :#correlacion, :#llave, :#orden, :#momento, :#huella,
                    :#${variable.huellas[guardada]})?dataSource=#estado
                - setVariable: { name: visto, simple: conflicto }
            - simple: ${variable.huellas[guardada]} != null
              steps:
                - setVariable: { name: visto, constant: { expression: repetido } }
          otherwise:
            steps:
              - setVariable: { name: visto, constant: nuevo }
