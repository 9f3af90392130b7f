# The carrier: an order was delivered. / La paquetería: se entregó una orden.
- route:
    id: door-carrier
    from:
      uri: inbound:/webhooks/paqueteria
      parameters:
        # TODO 1: take only what the carrier signed, with the secret in WEBHOOK_SECRET.
        #         Acepta solo lo que firmó la paquetería, con el secreto de WEBHOOK_SECRET.
        verify: none
      steps:
        - to: direct:recibir-entrega

# The warehouse: goods came back. Each new one is a refund. / La bodega: regresó mercancía. Cada devolución nueva es un reembolso.
- route:
    id: door-returns
    from:
      uri: inbound:/devoluciones
      parameters:
        # TODO 2: take only what the warehouse signed, with the secret in BODEGA_SECRET.
        #         Acepta solo lo que firmó la bodega, con el secreto de BODEGA_SECRET.
        verify: none
        # TODO 3: refuse what was signed too long ago.
        #         Rechaza lo que se firmó hace demasiado.
      steps:
        - to: json-validator:devolucion.json
        - setVariable: { name: orden, jsonpath: $.orden }
        # TODO 4: the return's number must come from something that is signed.
        #         El folio de la devolución debe salir de algo que venga firmado.
        - setVariable:
            name: folio
            simple: ${variable.request[headers][X-Aviso]}
        - setVariable: { name: momento, simple: 'devuelta/${variable.folio}' }
        - setVariable: { name: canales, constant: api }
        - to: direct:receive-moment
