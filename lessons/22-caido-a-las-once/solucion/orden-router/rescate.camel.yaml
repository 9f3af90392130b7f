- route:
    id: rescate
    from:
      uri: http-poll:eventos-paqueteria
      parameters:
        url: '{{env:PAQUETERIA_URL}}/eventos'
        cron: '*/15 * * * *'
        items: $.eventos
        # 2. A path within the page. / Un camino dentro de la página.
        nextLink: $.siguiente
        # 3. A path within the event. / Un camino dentro del evento.
        cursor: $.folio
        cursorParameter: despues
      steps:
        # 1. The webhook's body and the webhook's route, so the same key and fingerprint.
        #    El mismo cuerpo y la misma ruta que el webhook: misma llave y misma huella.
        - setBody: { jsonpath: $.aviso }
        - to: direct:recibir-entrega
