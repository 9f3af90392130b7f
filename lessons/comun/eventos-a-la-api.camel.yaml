# For lessons about how a notice gets in. Its order is taken as shipped, so no moment waits for another, and the API is the only channel.
- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        moments: { entregada: [], devuelta: [] }
        ignore: [enviado]

- route:
    id: channel-api
    from:
      uri: channel:api
      steps:
        - choice:
            when:
              - simple: ${variable.momento} == 'entregada'
                steps:
                  - to: jsonata:mappings/api-event.jsonata?inputType=JsonString&outputType=JsonString
            otherwise:
              steps:
                - setBody: { simple: '{"tipo":"reembolso","devolucion":${body}}' }
        - setHeader: { name: CamelHttpMethod, constant: POST }
        - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.orden}/eventos' }
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - setHeader: { name: Idempotency-Key, simple: '${variable.idempotencia}' }
        - to: '{{env:API_URL}}'
