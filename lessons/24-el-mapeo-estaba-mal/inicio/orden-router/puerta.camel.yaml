# Given. The shop's door, with the API as the only channel.
# Ya viene hecho. La puerta de la tienda, con la API como único canal.
- route:
    id: door-orders
    from:
      uri: inbound:/ordenes
      steps:
        - to: json-validator:schemas/orden.json
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, constant: creada }
        - setVariable: { name: canales, constant: api }
        - to: direct:receive-moment
