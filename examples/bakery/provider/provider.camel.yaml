# A provider to practise with. It holds one event that no door got.
- route:
    id: practice-provider
    from:
      uri: inbound:/events
      parameters: { method: GET, verify: bearer, secret: '{{env:PROVIDER_TOKEN}}' }
      steps:
        - setBody: { constant: '{}' }
        - to: jsonata:events.jsonata
