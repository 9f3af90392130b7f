# The doors of routes/, in plain Camel: the same schemas, verdicts, rows and replies, in as few statements as will do.
# Without parametersCount, Camel has each statement described before it runs, and PostgreSQL plans it every time.
# A null parameter has the same effect, hence `none`.
- route:
    id: door-orders
    from:
      uri: platform-http:/ordenes?httpMethodRestrict=POST
      steps:
        - convertBodyTo: { type: String, charset: UTF-8 }
        - to: json-validator:classpath:schemas/orden.json
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: ocurrido, jsonpath: $.creada }
        - setVariable: { name: tienda, jsonpath: $.tienda }
        - choice:
            when:
              - simple: ${variable.tienda} in 'T-501,T-502'
                steps:
                  - setVariable: { name: canales, constant: '{{env:CHANNELS:api,erp,edi}}' }
            otherwise:
              steps:
                - setVariable: { name: canales, constant: 'api,erp' }
        - to: direct:receive-moment

- route:
    id: door-shipments
    from:
      uri: platform-http:/embarques?httpMethodRestrict=POST
      steps:
        - convertBodyTo: { type: String, charset: UTF-8 }
        - to: json-validator:classpath:schemas/embarque.json
        - setVariable: { name: momento, constant: embarcada }
        - setVariable: { name: ocurrido, jsonpath: $.embarcada }
        - setVariable: { name: canales, constant: none }
        - to: direct:receive-moment

- route:
    id: door-carrier
    from:
      uri: platform-http:/webhooks/paqueteria?httpMethodRestrict=POST
      steps:
        - convertBodyTo: { type: String, charset: UTF-8 }
        - to: json-validator:classpath:schemas/entrega.json
        - setVariable: { name: momento, constant: entregada }
        - setVariable: { name: ocurrido, jsonpath: $.entregada }
        - setVariable: { name: canales, constant: none }
        - to: direct:receive-moment

- route:
    id: receive-moment
    from:
      uri: direct:receive-moment
      steps:
        - removeHeaders: { pattern: '*' }
        - setVariable: { name: orden, jsonpath: $.orden }
        - to:
            uri: >-
              sql:SELECT coalesce((
                SELECT CASE WHEN cuerpo - 'enviado' = CAST(:#${body} AS jsonb) - 'enviado' THEN 'repetido' ELSE 'conflicto' END
                FROM momento WHERE orden = :#${variable.orden} AND momento = :#${variable.momento}), 'nuevo')
            parameters: { dataSource: '#estado', outputType: SelectOne, parametersCount: 3 }
            variableReceive: visto
        - choice:
            when:
              - simple: ${variable.visto} == 'nuevo'
                steps:
                  - to: direct:store-moment
                  - to: { uri: 'direct:dispatch', disabled: '{{env:INTAKE_ONLY:true}}' }
                  - setHeader: { name: CamelHttpResponseCode, constant: '202' }
                  - setBody:
                      simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"recibida","canales":"${variable.canales}"}'
              - simple: ${variable.visto} == 'repetido'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: '202' }
                  - setBody:
                      simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"repetido"}'
            otherwise:
              steps:
                - to: direct:store-conflict
                - setHeader: { name: CamelHttpResponseCode, constant: '409' }
                - setBody:
                    simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"conflicto"}'
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: X-Correlation-Id, simple: '${exchangeId}' }

- route:
    id: store-moment
    from:
      uri: direct:store-moment
      steps:
        - transacted: {}
        - to:
            uri: >-
              sql:WITH m AS (
                INSERT INTO momento (orden, momento, huella, cuerpo, correlacion, ocurrido)
                SELECT :#${variable.orden}, :#${variable.momento}, huella_de(cuerpo), cuerpo, :#${exchangeId},
                       CAST(:#${variable.ocurrido} AS timestamptz)
                FROM CAST(:#${body} AS jsonb) AS cuerpo
                RETURNING orden, momento, huella, correlacion, ocurrido
              ), c AS (
                SELECT orden, coalesce((SELECT canales FROM orden WHERE orden = m.orden), nullif(:#${variable.canales}, 'none')) AS canales FROM m
              ), o AS (
                INSERT INTO orden (orden, canales) SELECT orden, canales FROM c ON CONFLICT DO NOTHING
              ), p AS (
                INSERT INTO operacion (orden, momento, canal, huella, correlacion, ocurrido)
                SELECT m.orden, momento, canal, huella, correlacion, ocurrido
                FROM m, c, unnest(string_to_array(canales, ',')) AS canal
              )
              SELECT coalesce(canales, '') FROM c
            parameters: { dataSource: '#estado', outputType: SelectOne, parametersCount: 6 }
            variableReceive: canales

- route:
    id: store-conflict
    from:
      uri: direct:store-conflict
      steps:
        - to:
            uri: >-
              sql:INSERT INTO conflicto (llave, orden, momento, huella_guardada, huella_nueva, cuerpo, correlacion)
              SELECT concat_ws('-', 'orden', orden, momento), orden, momento, huella, huella_de(nuevo), nuevo, :#${exchangeId}
              FROM momento, CAST(:#${body} AS jsonb) AS nuevo
              WHERE orden = :#${variable.orden} AND momento = :#${variable.momento}
            parameters: { dataSource: '#estado', parametersCount: 4 }
        - log: { loggingLevel: WARN, message: 'CONFLICTO orden-${variable.orden}-${variable.momento}' }
