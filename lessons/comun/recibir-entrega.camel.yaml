# The carrier's notice, whichever way it came.
- route:
    id: recibir-entrega
    from:
      uri: direct:recibir-entrega
      steps:
        - to: json-validator:schemas/entrega.json
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: entregada }
        - setVariable: { name: canales, constant: api }
        - to: direct:receive-moment
