- route:
    id: puerta-ordenes
    from:
      uri: inbound:/ordenes
      steps:
        - to: json-validator:schemas/orden.json
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: canales, constant: api }

        # TODO 3: store the order instead of queueing it in memory, and delete the route below.
        #         Guarda la orden en vez de formarla en memoria, y borra la ruta de abajo.
        - to: seda:pendientes?waitForTaskToComplete=Never

        - setHeader: { name: CamelHttpResponseCode, constant: '202' }
        - setHeader: { name: Content-Type, constant: application/json }
        - setBody:
            simple: '{"orden":"${variable.orden}","momento":"${variable.momento}","resultado":"recibida"}'

# seda: is a queue inside this process. / seda: es una cola dentro de este proceso.
- route:
    id: en-memoria
    from:
      uri: seda:pendientes
      steps:
        - to: direct:crear-pedido
