- route:
    id: puerta-paqueteria
    from:
      uri: inbound:/webhooks/paqueteria
      steps:
        # 3. The last chance to say no. / La última oportunidad de decir que no.
        - to: json-validator:schemas/entrega.json

        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: entregada }

        # 1. The carrier waits for one commit, and for nobody else. / La paquetería espera un commit, y a nadie más.
        - setVariable: { name: canales, constant: 'api,edi' }
        - to: direct:guardar-momento

        - setHeader: { name: CamelHttpResponseCode, constant: '202' }
        - setHeader: { name: Content-Type, constant: application/json }
        - setBody:
            simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"recibida"}'

# 2. Each channel goes at its own pace. / Cada canal va a su paso.
- route:
    id: canal-api
    from:
      uri: channel:api
      steps:
        - to: direct:avisar-api

- route:
    id: canal-edi
    from:
      uri: channel:edi
      steps:
        - to: direct:avisar-socio
