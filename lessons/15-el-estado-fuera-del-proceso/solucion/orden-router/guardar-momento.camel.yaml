- route:
    id: guardar-momento
    from:
      uri: direct:guardar-momento
      steps:
        # 4. Commit when the route ends, rollback if a step fails. / Commit al terminar la ruta, rollback si falla un paso.
        - transacted: {}

        # The order keeps the first canales that it was given. / La orden conserva los primeros canales que recibió.
        - to:
            uri: >-
              sql:INSERT INTO orden (orden, canales) VALUES (:#${variable.orden}, :#${variable.canales})
              ON CONFLICT (orden) DO NOTHING
            parameters: { dataSource: '#estado' }

        # 1. What happened. / Lo que pasó.
        - to:
            uri: >-
              sql:INSERT INTO momento (orden, momento, huella, cuerpo, correlacion)
              VALUES (:#${variable.orden}, :#${variable.momento}, 'sin-huella',
                      CAST(:#${body} AS jsonb), :#${variable.correlacion})
            parameters: { dataSource: '#estado' }

        # 2. What is owed: a row for each channel. / Lo que se debe: un renglón por canal.
        - to:
            uri: >-
              sql:INSERT INTO operacion (orden, momento, canal, correlacion)
              SELECT :#${variable.orden}, :#${variable.momento}, canal, :#${variable.correlacion}
              FROM unnest(string_to_array(:#${variable.canales}, ',')) AS canal
            parameters: { dataSource: '#estado' }
