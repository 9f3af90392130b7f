- route:
    id: corte
    from:
      uri: cron:corte
      parameters:
        # 4. The hour and the days are both read in this zone. / La hora y los días se leen en esta zona.
        schedule: '0 23 * * MON-SAT'
        timeZone: America/Mexico_City
        # 5. programada is when the run was due, however late it starts. / programada es cuándo tocaba, por tarde que empiece.
        missed: all
      steps:
        - to:
            uri: >-
              sql:INSERT INTO corte (dia)
              VALUES (CAST(CAST(:#${variable.programada} AS timestamptz) AT TIME ZONE 'America/Mexico_City' AS date))
              ON CONFLICT DO NOTHING
            parameters: { dataSource: '#estado' }
