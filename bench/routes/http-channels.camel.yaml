# In place of routes/channels/: each channel posts the stored body to an HTTP destination.
- route:
    id: channel-api
    from:
      uri: channel:api
      steps:
        - to: direct:set-headers
        - to: '{{env:API_URL}}?httpMethod=POST'

- route:
    id: channel-erp
    from:
      uri: channel:erp
      steps:
        - to: direct:set-headers
        - to: '{{env:ERP_URL}}?httpMethod=POST'

- route:
    id: channel-edi
    from:
      uri: channel:edi
      steps:
        - to: direct:set-headers
        - to: '{{env:EDI_URL}}?httpMethod=POST'

- route:
    id: set-headers
    from:
      uri: direct:set-headers
      steps:
        - setHeader: { name: Content-Type, constant: application/json; charset=UTF-8 }
        - setHeader: { name: Idempotency-Key, simple: '${variable.idempotencia}' }
        - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }
