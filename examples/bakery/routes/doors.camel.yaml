# Four ways in. Each turns what it got into a list of events, and hands the list to `receive`.
- route:
    id: door-whatsapp
    from:
      uri: inbound:/whatsapp
      # Meta retries any status but 200, and a batch can be 3 MB.
      parameters: &meta
        verify: meta
        secret: '{{env:META_APP_SECRET}}'
        verifyToken: '{{env:META_VERIFY_TOKEN}}'
        maxBodySize: 4MB
        alwaysOk: true
      steps:
        - to: direct:from-meta

- route:
    id: door-instagram
    from:
      uri: inbound:/instagram
      parameters: *meta
      steps:
        - to: direct:from-meta

- route:
    id: door-web
    from:
      uri: inbound:/web
      parameters: { verify: standard-webhooks, secret: '{{env:WEB_SECRET}}', maxBodySize: 10KB, alwaysOk: true }
      steps:
        - to: direct:from-web

# Whoever answers the phone fills in a form. Its `folio` is the number on the order pad.
- route:
    id: door-phone
    from:
      uri: inbound:/telefono
      parameters: { verify: bearer, secret: '{{env:PHONE_TOKEN}}', maxBodySize: 10KB, rateLimit: 100/m }
      steps:
        - setBody: { simple: '${variable.request[form]}' }
        - to: json-validator:schemas/phone.json
        - to: jsonata:mappings/phone.jsonata
        - to: direct:receive
        # A person is at the other end, and can mend a folio that was used before.
        - filter:
            simple: ${variable.visto} == 'conflicto'
            steps:
              - setHeader: { name: CamelHttpResponseCode, constant: 409 }

# The rescue sweep comes through these two as well, so an event has the same content either way.
- route:
    id: from-meta
    from:
      uri: direct:from-meta
      steps:
        - to: json-validator:schemas/meta.json
        - to: jsonata:mappings/meta.jsonata
        - to: direct:receive

- route:
    id: from-web
    from:
      uri: direct:from-web
      steps:
        - to: json-validator:schemas/web.json
        - to: jsonata:mappings/web.jsonata
        - to: direct:receive
