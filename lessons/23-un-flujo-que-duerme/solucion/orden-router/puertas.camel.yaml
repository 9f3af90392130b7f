# The variable llave names the execution. / La variable llave le da nombre a la ejecución.
- route:
    id: door-orders
    from:
      uri: inbound:/ordenes
      parameters: { verify: standard-webhooks, secret: '{{env:WEBHOOK_SECRET}}' }
      steps:
        - setVariable: { name: llave, jsonpath: $.orden }
        - to: workflow:pedido
        - setBody: { simple: '{"resultado":"${variable.visto}"}' }
        - setHeader: { name: Content-Type, constant: application/json }

- route:
    id: door-payments
    from:
      uri: inbound:/pagos
      parameters: { verify: standard-webhooks, secret: '{{env:WEBHOOK_SECRET}}' }
      steps:
        # 2. The same name that the order gave it. / El mismo nombre que le puso la orden.
        - setVariable: { name: llave, jsonpath: $.orden }
        - to: workflow:pedido?signal=pago
        - setBody: { simple: '{"resultado":"${variable.senal}"}' }
        - setHeader: { name: Content-Type, constant: application/json }
