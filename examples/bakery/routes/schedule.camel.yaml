- route:
    id: morning-summary
    from:
      uri: cron:morning-summary
      parameters: { schedule: '0 7 * * 1-6', timeZone: America/Mexico_City }
      steps:
        - to: sql:file:sql/summary.sql?dataSource=#estado&outputType=SelectOne
        - to: file:{{env:ARRIERO_DATA:.arriero}}/avisos?fileName=resumen.txt

- route:
    id: stock-check
    from:
      uri: cron:stock-check
      parameters: { schedule: '0 18 * * 6', timeZone: America/Mexico_City }
      steps:
        - to: sql:file:sql/stock.sql?dataSource=#estado&outputType=SelectOne
        - to: file:{{env:ARRIERO_DATA:.arriero}}/avisos?fileName=compras.txt
