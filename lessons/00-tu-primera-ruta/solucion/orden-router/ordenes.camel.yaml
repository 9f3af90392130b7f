- route:
    id: puerta-ordenes
    from:
      uri: inbound:/ordenes
      steps:
        - to: json-validator:schemas/orden.json
        - setVariable:
            name: orden
            jsonpath: $.orden

        # 1. Variables outlive the body. / Las variables duran más que el cuerpo.
        - setVariable:
            name: tienda
            jsonpath: $.tienda
        - log: Orden ${variable.orden} de ${variable.tienda}

        # 5. The placeholder is filled once, at start. / El marcador se llena una vez, al arrancar.
        - choice:
            when:
              - simple: ${variable.tienda} == '{{env:TIENDA_DE_PRUEBA}}'
                steps:
                  - setHeader: { name: CamelHttpResponseCode, constant: '200' }
                  - setBody:
                      simple: '{"orden":"${variable.orden}","resultado":"ignorada"}'
            otherwise:
              steps:
                - to: direct:crear-pedido
                # 2. The body is by now the API's reply. / Para entonces el cuerpo es la respuesta de la API.
                - setHeader: { name: CamelHttpResponseCode, constant: '201' }
                - setBody:
                    simple: '{"orden":"${variable.orden}","resultado":"creada"}'

        - setHeader: { name: Content-Type, constant: application/json }

# 3. The headers were for the API, not for the shop. / Los encabezados eran para la API, no para la tienda.
- route:
    id: crear-pedido
    from:
      uri: direct:crear-pedido
      steps:
        - to: jsonata:pedido.jsonata?outputType=JsonString
        - setHeader: { name: Content-Type, constant: application/json }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - setHeader: { name: X-Correlation-Id, simple: '${variable.correlacion}' }
        - to: '{{env:API_URL}}/pedidos'
        - removeHeaders: '*'
