- route:
    id: puerta-ordenes
    from:
      uri: inbound:/ordenes
      steps:
        - to: json-validator:schemas/orden.json
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: canales, constant: api }

        # 3. It returns after the commit, or fails. / Regresa después del commit, o falla.
        - to: direct:guardar-momento

        - setHeader: { name: CamelHttpResponseCode, constant: '202' }
        - setHeader: { name: Content-Type, constant: application/json }
        - setBody:
            simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"recibida"}'
