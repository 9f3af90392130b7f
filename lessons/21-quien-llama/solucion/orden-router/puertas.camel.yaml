- route:
    id: door-carrier
    from:
      uri: inbound:/webhooks/paqueteria
      parameters:
        # 1. This scheme signs the time too, so it is checked unasked. / Este esquema firma también la hora, así que se revisa sin pedirlo.
        verify: standard-webhooks
        secret: '{{env:WEBHOOK_SECRET}}'
      steps:
        - to: direct:recibir-entrega

- route:
    id: door-returns
    from:
      uri: inbound:/devoluciones
      parameters:
        # 2. Each sender has its own secret. / Cada remitente tiene su propio secreto.
        verify: hmac
        secret: '{{env:BODEGA_SECRET}}'
        signatureHeader: X-Firma
        prefix: sha256=
        encoding: base64
        # 3. The time is in the body, so the signature covers it. / La hora va en el cuerpo, así que la firma la cubre.
        timestampField: enviado
      steps:
        - to: json-validator:devolucion.json
        - setVariable: { name: orden, jsonpath: $.orden }
        # 4. Signed, and the same on every retry. / Va firmado y no cambia entre reintentos.
        - setVariable:
            name: folio
            jsonpath: $.devolucion
        - setVariable: { name: momento, simple: 'devuelta/${variable.folio}' }
        - setVariable: { name: canales, constant: api }
        - to: direct:receive-moment
