# The daily closing. A row of `corte` stands for that day's report.
# El corte del día. Un renglón de `corte` hace las veces del reporte de ese día.
- route:
    id: corte
    from:
      uri: cron:corte
      parameters:
        # TODO 4: at 23:00 in Mexico City, Monday to Saturday.
        #         A las 23:00 de la Ciudad de México, de lunes a sábado.
        schedule: '0 23 * * *'
        # TODO 5: make up for every closing that was missed, each for its own day (see now(), below).
        #         Repón todos los cortes que se perdieron, cada uno con su día (mira el now() de abajo).
      steps:
        - to:
            uri: >-
              sql:INSERT INTO corte (dia)
              VALUES (CAST(now() AT TIME ZONE 'America/Mexico_City' AS date))
              ON CONFLICT DO NOTHING
            parameters: { dataSource: '#estado' }
