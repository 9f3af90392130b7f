# In:    the body as JSON text, and variables orden, momento, canales and correlacion.
# Entra: el cuerpo como texto JSON, y las variables orden, momento, canales y correlacion.
- route:
    id: guardar-momento
    from:
      uri: direct:guardar-momento
      steps:
        # TODO 4: all three writes, or none.
        #         Las tres escrituras, o ninguna.

        # The order keeps the first canales that it was given. / La orden conserva los primeros canales que recibió.
        - to:
            uri: >-
              sql:INSERT INTO orden (orden, canales) VALUES (:#${variable.orden}, :#${variable.canales})
              ON CONFLICT (orden) DO NOTHING
            parameters: { dataSource: '#estado' }

        # TODO 1: INSERT INTO momento, what happened.
        #         INSERT INTO momento, lo que pasó.

        # TODO 2: INSERT INTO operacion, what is owed to each channel.
        #         INSERT INTO operacion, lo que se le debe a cada canal.
