# A table stands in for the payment provider and the warehouse.
- route:
    id: charge
    from:
      uri: direct:cobrar
      steps:
        - filter:
            jsonpath: "$[?(@.tarjeta == 'rechazada')]"
            steps:
              - throwException: { exceptionType: shop.CardDeclined, message: The bank declined the card }
        - setVariable: { name: tipo, constant: cobro }
        - to: direct:anotar

- route:
    id: ship
    from:
      uri: direct:embarcar
      steps:
        - filter:
            jsonpath: "$[?(@.sku == 'AGOTADO')]"
            steps:
              - throwException: { exceptionType: shop.OutOfStock, message: The warehouse has none left }
        - setVariable: { name: tipo, constant: embarque }
        - to: direct:anotar

- route:
    id: refund
    from:
      uri: direct:reembolsar
      steps:
        - setVariable: { name: tipo, constant: reembolso }
        - to: direct:anotar

# A call that a crash makes us repeat has the same key, and so writes nothing.
- route:
    id: record
    from:
      uri: direct:anotar
      steps:
        - to: >-
            sql:INSERT INTO movimiento (llave, pedido, tipo)
            VALUES (:#${variable.idempotencia}, :#${variable.ejecucion}, :#${variable.tipo})
            ON CONFLICT DO NOTHING?dataSource=#estado
        - log: '${variable.tipo} ${variable.ejecucion}'
        - setBody: { simple: '{"tipo": "${variable.tipo}"}' }
