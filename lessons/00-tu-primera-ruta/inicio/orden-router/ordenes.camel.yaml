# The shop posts each order here, as JSON text. The body and headers left at the end are the reply.
# La tienda manda aquí cada orden, como texto JSON. El cuerpo y los encabezados finales son la respuesta.
- route:
    id: puerta-ordenes
    from:
      uri: inbound:/ordenes
      steps:
        - to: json-validator:schemas/orden.json
        - setVariable:
            name: orden
            jsonpath: $.orden

        # TODO 1: keep the store in the variable tienda, and log "Orden 4001 de T-501".
        #         Guarda la tienda en la variable tienda, y anota "Orden 4001 de T-501".

        # TODO 5: the call and the reply go inside a choice that spares the test store.
        #         La llamada y la respuesta van dentro de un choice que aparta a la tienda de prueba.

        # TODO 3: call direct:crear-pedido.
        #         Llama a direct:crear-pedido.

        # TODO 2: reply 201, with {"orden":"4001","resultado":"creada"}.
        #         Contesta 201, con {"orden":"4001","resultado":"creada"}.

        - setHeader: { name: Content-Type, constant: application/json }

# TODO 3: a second route, from direct:crear-pedido, that maps the order and posts it to the API.
#         Una segunda ruta, desde direct:crear-pedido, que transforme la orden y la mande a la API.
