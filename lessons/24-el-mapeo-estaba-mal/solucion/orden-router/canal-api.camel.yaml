- route:
    id: canal-api
    from:
      uri: channel:api
      steps:
        - to:
            uri: >-
              sql:SELECT sum(cantidad * precio)
              FROM jsonb_to_recordset(CAST(:#${body} AS jsonb) -> 'renglones') AS renglon(cantidad numeric, precio numeric)
            parameters: { dataSource: '#estado', outputType: SelectOne }
            variableReceive: total
        - to: jsonata:pedido.jsonata?inputType=JsonString&outputType=JsonString
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }

        # 3. The same on each attempt, and new for each revision. / Igual en cada intento, y nueva en cada revisión.
        - setHeader: { name: Idempotency-Key, simple: '${variable.idempotencia}' }

        - setHeader: { name: CamelHttpMethod, constant: POST }
        - setHeader: { name: CamelHttpPath, constant: /pedidos }
        # 4. An order whose answer was lost may be there. / Un pedido cuya respuesta se perdió puede estar ahí.
        - filter:
            simple: ${variable.anterior} in 'aceptada,no_se_sabe'
            steps:
              - setHeader: { name: CamelHttpMethod, constant: PUT }
              - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.orden}' }

        - to: '{{env:API_URL}}'
