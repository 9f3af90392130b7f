# Given. The dispatcher runs this for each pending row of operacion whose canal is api, with the stored body.
# Ya viene hecho. El despachador la corre por cada renglón pendiente de operacion con canal api, con el cuerpo guardado.
- route:
    id: canal-api
    from:
      uri: channel:api
      steps:
        - to: direct:crear-pedido

# Lesson 00's call, with a key by which the API knows a second try from a second order.
# La llamada de la lección 00, con una llave para que la API distinga un segundo intento de una segunda orden.
- route:
    id: crear-pedido
    from:
      uri: direct:crear-pedido
      steps:
        - to: jsonata:mappings/api-order.jsonata?outputType=JsonString
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }
        - setHeader: { name: Idempotency-Key, simple: 'orden-${variable.orden}-${variable.momento}' }
        - to: '{{env:API_URL}}/pedidos'
        - removeHeaders: '*'
