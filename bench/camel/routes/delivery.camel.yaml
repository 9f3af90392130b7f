# After the commit, each channel's consumers record an attempt, send, and record how it went.
- route:
    id: dispatch
    from:
      uri: direct:dispatch
      steps:
        - filter:
            simple: ${variable.canales} contains 'api'
            steps:
              - to: seda:api?size=100000&waitForTaskToComplete=Never
        - filter:
            simple: ${variable.canales} contains 'erp'
            steps:
              - to: seda:erp?size=100000&waitForTaskToComplete=Never
        - filter:
            simple: ${variable.canales} contains 'edi'
            steps:
              - to: seda:edi?size=100000&waitForTaskToComplete=Never

- route:
    id: begin-attempt
    from:
      uri: direct:begin-attempt
      steps:
        - to:
            uri: >-
              sql:INSERT INTO intento (operacion, n) SELECT id, 1 FROM operacion
              WHERE orden = :#${variable.orden} AND momento = :#${variable.momento} AND canal = :#${variable.canal}
              RETURNING operacion
            parameters: { dataSource: '#estado', outputType: SelectOne, parametersCount: 3 }
            variableReceive: operacion
        - setHeader: { name: Content-Type, constant: application/json; charset=UTF-8 }
        - setHeader: { name: Idempotency-Key, simple: 'orden-${variable.orden}-${variable.momento}' }
        - setHeader: { name: X-Correlation-Id, simple: '${exchangeProperty.CamelCorrelationId}' }

- route:
    id: end-attempt
    from:
      uri: direct:end-attempt
      steps:
        - convertBodyTo: { type: String }
        - to:
            uri: >-
              sql:WITH i AS (
                UPDATE intento SET desenlace = 'aceptada', respuesta = :#${body}, fin = now()
                WHERE operacion = :#${variable.operacion} AND n = 1
              )
              UPDATE operacion SET estado = 'aceptada', intentos = 1 WHERE id = :#${variable.operacion}
            parameters: { dataSource: '#estado', parametersCount: 3 }
