# Tells the HTTP API about each moment. An attempt can be repeated, or arrive late:
# the Idempotency-Key, which is the same on every attempt at one revision, makes it one effect.
- route:
    id: channel-api
    from:
      uri: channel:api
      steps:
        - choice:
            when:
              - simple: ${variable.momento} != 'creada'
                steps:
                  - to: jsonata:../mappings/api-event.jsonata?inputType=JsonString&outputType=JsonString
                  - setHeader: { name: CamelHttpMethod, constant: POST }
                  - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.orden}/eventos' }
              - simple: ${variable.revision} > 1
                steps:
                  - to: jsonata:../mappings/api-order.jsonata?inputType=JsonString&outputType=JsonString
                  - setHeader: { name: CamelHttpMethod, constant: PUT }
                  - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.orden}' }
            otherwise:
              steps:
                - to: jsonata:../mappings/api-order.jsonata?inputType=JsonString&outputType=JsonString
                - setHeader: { name: CamelHttpMethod, constant: POST }
                - setHeader: { name: CamelHttpPath, constant: /pedidos }
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - setHeader: { name: Idempotency-Key, simple: '${variable.idempotencia}' }
        - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }
        - to: '{{env:API_URL}}'
