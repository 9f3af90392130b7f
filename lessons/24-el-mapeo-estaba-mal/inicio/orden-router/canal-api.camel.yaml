# Runs for each order, and again for each correction of it.
# Corre por cada orden, y otra vez por cada corrección.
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

        # TODO 3: a correction must not look like a retry of what it corrects.
        #         Una corrección no debe parecer un reintento de lo que corrige.
        - setHeader: { name: Idempotency-Key, simple: '${variable.llave}' }

        - setHeader: { name: CamelHttpMethod, constant: POST }
        - setHeader: { name: CamelHttpPath, constant: /pedidos }
        # TODO 4: if the API may have the order already, replace it.
        #         Si puede ser que la API ya tenga el pedido, reemplázalo.

        - to: '{{env:API_URL}}'
