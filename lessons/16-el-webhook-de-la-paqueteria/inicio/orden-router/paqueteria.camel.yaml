- route:
    id: puerta-paqueteria
    from:
      uri: inbound:/webhooks/paqueteria
      steps:
        # TODO 3: refuse a notice that does not fit schemas/entrega.json.
        #         Rechaza el aviso que no cumpla con schemas/entrega.json.

        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: entregada }

        # TODO 1: replace these two calls: say which channels are owed, and store.
        #         Cambia estas dos llamadas: di a qué canales se les debe, y guarda.
        - to: { uri: 'direct:avisar-api', variableReceive: deLaApi }
        - to: direct:avisar-socio

        - setHeader: { name: CamelHttpResponseCode, constant: '202' }
        - setHeader: { name: Content-Type, constant: application/json }
        - setBody:
            simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"recibida"}'

# TODO 2: a route for each channel, api and edi.
#         Una ruta por canal, api y edi.
