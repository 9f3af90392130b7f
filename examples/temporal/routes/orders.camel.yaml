# The door answers once the order is on disk, so Temporal may be away; the channel retries until it is back.
- route:
    id: orders
    from:
      uri: inbound:/orders
      steps:
        - setVariable: { name: orden, jsonpath: $.id }
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: canales, constant: temporal }
        - to: ledger:store
        - setBody: { simple: '${variable.visto}' }

- route:
    id: fulfil
    from:
      uri: channel:temporal
      steps:
        - to:
            uri: temporal:fulfilOrder
            parameters:
              taskQueue: orders
              url: '{{env:TEMPORAL_URL:http://127.0.0.1:7243}}'
        - log: 'Workflow ${variable.llave} started=${header.TemporalStarted}'
