- name: reconocer tells new from repeated from conflicting
  sql: &ledger |
    CREATE TABLE operacion (id serial PRIMARY KEY, orden text, momento text, canal text, huella text);
    CREATE TABLE conflicto (id serial PRIMARY KEY, llave text, orden text, momento text,
                            huella_guardada text, huella_nueva text, cuerpo jsonb, correlacion text);
  routes:
    - from:
        uri: direct:start
        steps:
          - setVariable: { name: orden, jsonpath: $.orden }
          - setVariable: { name: momento, constant: entregada }
          - setVariable: { name: correlacion, simple: '${header.X-Correlation-Id}' }
          - to: direct:reconocer
          - filter:
              simple: ${variable.visto} == 'nuevo'
              steps:
                - to: >-
                    sql:INSERT INTO operacion (orden, momento, canal, huella)
                    VALUES (:#${variable.orden}, :#${variable.momento}, 'api', :#${variable.huella})?dataSource=#estado
    - route:
        id: reconocer
        from:
          uri: direct:reconocer
          steps:
            - to:
                uri: >-
                  sql:SELECT encode(sha256(convert_to(CAST(CAST(:#${body} AS jsonb) AS text), 'UTF8')), 'hex') AS nueva,
                  (SELECT huella FROM operacion WHERE orden = :#${variable.orden} AND momento = :#${variable.momento}
                  ORDER BY id LIMIT 1) AS guardada
                parameters: { dataSource: '#estado', outputType: SelectOne }
                variableReceive: huellas
            - setVariable: { name: huella, simple: '${variable.huellas[nueva]}' }
            - choice:
                when:
                  - simple: ${variable.huellas[guardada]} == null
                    steps: [setVariable: { name: visto, constant: nuevo }]
                  - simple: ${variable.huellas[guardada]} == ${variable.huella}
                    steps: [setVariable: { name: visto, constant: repetido }]
                otherwise:
                  steps:
                    - setVariable: { name: visto, constant: conflicto }
                    - to:
                        uri: >-
                          sql:INSERT INTO conflicto (llave, orden, momento, huella_guardada, huella_nueva, cuerpo, correlacion)
                          VALUES ('orden-' || :#${variable.orden} || '-' || :#${variable.momento}, :#${variable.orden},
                          :#${variable.momento}, :#${variable.huellas[guardada]}, :#${variable.huella},
                          CAST(:#${body} AS jsonb), :#${variable.correlacion})
                        parameters: { dataSource: '#estado' }
                    - log:
                        loggingLevel: WARN
                        message: CONFLICTO orden-${variable.orden}-${variable.momento} guardada=${variable.huellas[guardada]}
  send:
    - { headers: { X-Correlation-Id: c-1 }, body: '{"orden": "4001", "guia": "PAQX4001", "recibio": "Recepción"}' }
    - { headers: { X-Correlation-Id: c-2 }, body: '{"recibio":"Recepción","guia":"PAQX4001","orden":"4001"}' }
    - { headers: { X-Correlation-Id: c-3 }, body: '{"orden": "4001", "guia": "OTRA", "recibio": "Recepción"}' }
    - { body: '{"orden": "4001", "guia": "SIN-CORRELACION"}' }
  rows: ['SELECT orden, huella FROM operacion', 'SELECT * FROM conflicto ORDER BY id']

- name: without the cast to jsonb two spellings have two fingerprints
  sql: *ledger
  steps:
    - to:
        uri: sql:SELECT encode(sha256(convert_to(CAST(:#${body} AS text), 'UTF8')), 'hex')
        parameters: { dataSource: '#estado', outputType: SelectOne }
  send: [body: '{"a":1,"b":2}', body: '{"b":2,"a":1}']
