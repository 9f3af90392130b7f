# Given. recibir-entrega takes one notice as the body, and stores it through the ledger.
# Ya viene hecho. recibir-entrega toma un aviso como cuerpo y lo guarda con ledger:.
- route:
    id: door-carrier
    from:
      uri: inbound:/webhooks/paqueteria
      parameters: { verify: standard-webhooks, secret: '{{env:WEBHOOK_SECRET}}' }
      steps:
        - to: direct:recibir-entrega
