# HTTP, choice and Simple, with no database. Both contenders run this very file.
- route:
    id: choice
    from:
      uri: platform-http:/rutas?httpMethodRestrict=POST
      steps:
        - convertBodyTo: { type: String, charset: UTF-8 }
        - choice:
            when:
              - simple: ${header.peso} > 50
                steps:
                  - setVariable: { name: via, constant: carga }
              - simple: ${header.tienda} in 'T-501,T-502' && ${body} contains 'CAFE'
                steps:
                  - setVariable: { name: via, constant: socio }
            otherwise:
              steps:
                - setVariable: { name: via, constant: correo }
        - setBody: { simple: '{"tienda":"${header.tienda}","peso":${header.peso},"via":"${variable.via}"}' }
