# What a workflow's tasks call. The table `movimiento` stands in for the warehouse, the carrier and the bank.
- route:
    id: apartar
    from:
      uri: direct:apartar
      steps:
        - setVariable: { name: tipo, constant: apartado }
        - setVariable: { name: detalle, jsonpath: $.sku }
        - to: direct:anotar

- route:
    id: liberar
    from:
      uri: direct:liberar
      steps:
        - setVariable: { name: tipo, constant: liberacion }
        - setVariable: { name: detalle, jsonpath: $.sku }
        - to: direct:anotar

- route:
    id: reembolsar
    from:
      uri: direct:reembolsar
      steps:
        - setVariable: { name: tipo, constant: reembolso }
        - setVariable: { name: detalle, jsonpath: $.pago.referencia }
        - to: direct:anotar

- route:
    id: embarcar
    from:
      uri: direct:embarcar
      steps:
        - setVariable: { name: tipo, constant: embarque }
        - setVariable: { name: detalle, jsonpath: $.cp }
        - filter:
            simple: ${variable.detalle} in '{{env:CP_SIN_COBERTURA}}'
            steps:
              - throwException:
                  { exceptionType: paqueteria.SinCobertura, message: The carrier does not go to that postcode }
        - to: direct:anotar
        # The carrier takes this parcel, and its first answer is lost.
        - filter:
            simple: ${variable.detalle} in '{{env:CP_SIN_RESPUESTA}}' && ${header.CamelSqlUpdateCount} == 1
            steps:
              - throwException:
                  { exceptionType: java.net.SocketTimeoutException, message: The carrier did not answer }

# A call that is made again has the same key, and so writes nothing.
- route:
    id: anotar
    from:
      uri: direct:anotar
      steps:
        - to:
            uri: >-
              sql:INSERT INTO movimiento (llave, orden, tipo, detalle)
              VALUES (:#${variable.idempotencia}, :#${variable.ejecucion}, :#${variable.tipo}, :#${variable.detalle})
              ON CONFLICT DO NOTHING
            parameters: { dataSource: '#estado' }
        - setBody: { simple: '{"hecho":"${variable.tipo}"}' }
