# direct:reconocer and direct:guardar-momento are those of lesson 18, solved.
# direct:reconocer y direct:guardar-momento son las de la lección 18, ya resuelta.
- route:
    id: recibir-momento
    from:
      uri: direct:receive-moment
      steps:
        # TODO 1: ledger:recognise and ledger:store in place of the two direct: steps. Mind where the store goes.
        #         ledger:recognise y ledger:store en vez de los dos pasos direct:. Cuida dónde pones el guardado.
        - to: direct:reconocer

        # TODO 2: one WARN for each conflict, however often it is resent.
        #         Un WARN por conflicto, sin importar cuántas veces lo reenvíen.

        - choice:
            when:
              - simple: ${variable.visto} == 'nuevo'
                steps:
                  - to: direct:guardar-momento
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
