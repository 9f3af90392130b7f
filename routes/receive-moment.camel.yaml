# Every notice comes through here, with `orden` and `momento` set, and leaves with its sender's answer.
- route:
    id: receive-moment
    from:
      uri: direct:receive-moment
      steps:
        - to: direct:recognise
        # Only a repeat may skip the store: another copy of a "new" notice may be a millisecond ahead.
        - filter:
            simple: ${variable.visto} != 'repetido'
            steps:
              - to: direct:store-moment
        - setHeader: { name: CamelHttpResponseCode, constant: 202 }
        - filter:
            simple: ${variable.visto} == 'conflicto'
            steps:
              - setHeader: { name: CamelHttpResponseCode, constant: 409 }
        - to: jsonata:mappings/reply.jsonata?inputType=JsonString
