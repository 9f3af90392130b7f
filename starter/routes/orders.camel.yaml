# The door. It answers once the order, and what each channel is owed, is on disk.
- route:
    id: orders
    from:
      uri: inbound:/orders
      parameters: { secret: '{{?env:WEBHOOK_SECRET}}' }
      steps:
        - to: json-validator:order.schema.json
        # What the message is about: which order, and what happened to it.
        - setVariable: { name: orden, jsonpath: $.id }
        - setVariable: { name: momento, constant: creada }
        # The channels that get it, with commas.
        - setVariable: { name: canales, constant: archive }
        # The verdict, in `visto`, is nuevo (new), repetido (a repeat) or conflicto (same order, other content).
        - to: ledger:store
        - setHeader: { name: CamelHttpResponseCode, constant: 202 }
        - filter:
            simple: ${variable.visto} == 'conflicto'
            steps:
              - log: { loggingLevel: WARN, message: 'CONFLICTO ${variable.llave}' }
              - setHeader: { name: CamelHttpResponseCode, constant: 409 }
        - setHeader: { name: Content-Type, constant: application/json }
        - setBody: { simple: '{"result":"${variable.visto}"}' }
