# Plain Camel doors for lesson 18's routes, whose own doors are Arriero's.
- route:
    id: door-creada
    from:
      uri: platform-http:/ordenes?httpMethodRestrict=POST
      steps:
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: canales, constant: 'api,erp,edi' }
        - to: direct:door

- route:
    id: door-embarcada
    from:
      uri: platform-http:/embarques?httpMethodRestrict=POST
      steps:
        - setVariable: { name: momento, constant: embarcada }
        - to: direct:door

- route:
    id: door-entregada
    from:
      uri: platform-http:/webhooks/paqueteria?httpMethodRestrict=POST
      steps:
        - setVariable: { name: momento, constant: entregada }
        - to: direct:door

- route:
    id: door
    from:
      uri: direct:door
      steps:
        - convertBodyTo: { type: String, charset: UTF-8 }
        - removeHeaders: { pattern: '*' }
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: correlacion, simple: '${exchangeId}' }
        - to: direct:receive-moment
