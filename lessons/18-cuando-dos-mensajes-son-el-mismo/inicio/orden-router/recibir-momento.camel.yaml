# Given. The doors come here with the body as JSON text; the body and status left at the end are the reply.
# Ya viene hecho. Las puertas llegan aquí con el cuerpo como texto JSON; el cuerpo y el código finales son la respuesta.
- route:
    id: recibir-momento
    from:
      uri: direct:receive-moment
      steps:
        - to: direct:reconocer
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
              - simple: ${variable.visto} == 'conflicto'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: '409' }
                  - setBody:
                      simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"conflicto"}'
            otherwise:
              steps:
                - log: { loggingLevel: ERROR, message: 'visto = "${variable.visto}" ≠ nuevo, repetido, conflicto' }
                - setHeader: { name: CamelHttpResponseCode, constant: '500' }
                - setBody: { constant: '{}' }
        - setHeader: { name: Content-Type, constant: application/json }
