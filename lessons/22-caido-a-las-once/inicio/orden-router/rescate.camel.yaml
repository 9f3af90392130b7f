# Every 15 minutes, the steps run once for each event on the carrier's list, with that event as the body.
# Cada 15 minutos, los pasos corren una vez por cada evento de la lista de la paquetería, con ese evento como cuerpo.
- route:
    id: rescate
    from:
      uri: http-poll:eventos-paqueteria
      parameters:
        url: '{{env:PAQUETERIA_URL}}/eventos'
        cron: '*/15 * * * *'
        items: $.eventos
        # TODO 2: read every page.
        #         Lee todas las páginas.

        # TODO 3: go on from where the last sweep ended.
        #         Sigue desde donde se quedó el barrido anterior.
      steps:
        # TODO 1: take the notice out of the event, and send it where the door sends its own.
        #         Saca el aviso del evento y mándalo adonde la puerta manda los suyos.
        - log: 'Evento ${body}'
