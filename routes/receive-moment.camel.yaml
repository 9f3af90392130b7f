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
        # The ledger has checked that none of these variables needs escaping.
        - setVariable: { name: sobre, simple: '"orden":"${variable.orden}","momento":"${variable.momento}"' }
        - setHeader: { name: Content-Type, constant: application/json }
        - choice:
            when:
              - simple: ${variable.visto} == 'nuevo'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: 202 }
                  - setBody: { simple: '{${variable.sobre},"resultado":"recibida","canales":"${variable.canales}"}' }
              - simple: ${variable.visto} == 'repetido'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: 202 }
                  - setBody: { simple: '{${variable.sobre},"resultado":"repetido"}' }
            otherwise:
              steps:
                - setHeader: { name: CamelHttpResponseCode, constant: 409 }
                - setBody: { simple: '{${variable.sobre},"resultado":"conflicto"}' }
