- beans:
    - name: ledger
      type: arriero.Ledger
      properties:
        # `estado/read` and its like say what became of a reply that the bakery sent.
        moments: { mensaje: [], estado: [] }
    - name: verdicts
      type: org.apache.camel.processor.aggregate.GroupedBodyAggregationStrategy

# Stores every event of the list, and then sums the request up for the intake log.
- route:
    id: receive
    from:
      uri: direct:receive
      steps:
        - split:
            simple: ${body}
            aggregationStrategy: '#verdicts'
            steps:
              - setVariable: { name: orden, simple: '${body[canal]}-${body[id]}' }
              - setVariable: { name: momento, simple: '${body[momento]}' }
              - setVariable: { name: evento, simple: '${body[id]}' }
              - setVariable: { name: remitente, simple: '${body[de]}' }
              - setVariable: { name: canales, constant: mostrador }
              - to: ledger:store
              - setBody: { simple: '${variable.visto}' }
        - to: jsonata:mappings/verdict.jsonata
        - setVariable: { name: visto, simple: '${body}' }

# Each message becomes one row of the counter's list, however often the attempt is made.
- route:
    id: channel-counter
    from:
      uri: channel:mostrador?moments=mensaje
      steps:
        - to: sql:file:sql/write-order.sql?dataSource=#estado

- route:
    id: conflicts
    from:
      uri: ledger:events
      steps:
        - filter:
            simple: ${variable.tipo} == 'conflicto'
            steps:
              - log: { loggingLevel: WARN, message: 'CONFLICTO ${variable.llave}: ${variable.motivo}' }
