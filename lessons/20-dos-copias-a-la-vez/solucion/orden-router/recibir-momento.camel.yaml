- route:
    id: recibir-momento
    from:
      uri: direct:receive-moment
      steps:
        # 1. The store may change visto, so it comes before the answer is chosen.
        #    El guardado puede cambiar visto, así que va antes de escoger la respuesta.
        - to: ledger:recognise
        - filter:
            simple: ${variable.visto} != 'repetido'
            steps:
              - to: ledger:store
              # 2. Resends count on the conflict's row. / Los reenvíos se cuentan en el renglón del conflicto.
              - filter:
                  simple: ${variable.visto} == 'conflicto' && ${variable.conflicto[veces]} == 1
                  steps:
                    - log:
                        loggingLevel: WARN
                        message: CONFLICTO ${variable.llave} ${variable.conflicto[campos]}

        - choice:
            when:
              - simple: ${variable.visto} == 'nuevo'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: '202' }
                  - setBody:
                      simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"recibida","canales":"${variable.canales}"}'
              - simple: ${variable.visto} == 'repetido'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: '202' }
                  - setBody:
                      simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"repetido"}'
            otherwise:
              steps:
                - setHeader: { name: CamelHttpResponseCode, constant: '409' }
                - setBody:
                    simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"conflicto"}'
        - setHeader: { name: Content-Type, constant: application/json }
