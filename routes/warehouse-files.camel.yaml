# The warehouse drops lote-*.json in buzon/. Each shipment in it is received as if it had come by the door,
# so reading a file twice does no harm. A file that was read goes to procesados/. If any of it was wrong,
# a copy stays in rechazados/ beside the reasons. One that cannot be read at all is moved there, beside its
# reason. While the database is away, the file waits where it is.
- route:
    id: warehouse-files
    from:
      uri: file:{{env:ARRIERO_DATA:.arriero}}/buzon
      parameters:
        include: lote-.*\.json
        charset: UTF-8
        durable: true
        readLock: changed
        # An empty file is read too, so that it is rejected and does not wait for ever.
        readLockMinLength: 0
        move: procesados
        moveFailed: rechazados
        reasonSuffix: .motivo.txt
      steps:
        - setVariable: { name: archivo, simple: '${body}' }
        - setVariable: { name: correlacion, simple: '${file:onlyname.noext}' }
        - setVariable: { name: 'route:warehouse-refusal:copiado', constant: false }
        - doTry:
            steps:
              - to: json-validator:schemas/lote.json
              # Shipments of different orders share their commits. Those of one order go in the file's order.
              - split:
                  # As JSON text, since split passes over an item that is null.
                  jsonpath: { expression: '$.embarques[*]', writeAsString: true }
                  keyExpression: { jsonpath: { expression: $.orden, suppressExceptions: true } }
                  aggregationStrategy: '#class:org.apache.camel.processor.aggregate.GroupedBodyAggregationStrategy'
                  steps:
                    - to: direct:warehouse-item
              # The body is now the list of reasons, in the file's order, unless the file had no item.
              - filter:
                  simple: ${body} is 'java.util.List'
                  steps:
                    - split:
                        simple: ${body}
                        steps:
                          - to: direct:warehouse-refusal
            doCatch:
              - exception: &bad-input
                  - com.fasterxml.jackson.core.JsonProcessingException
                  - org.apache.camel.ValidationException
                  - java.lang.IllegalArgumentException
                steps:
                  - setBody: { simple: 'The file: ${exception.message}' }
                  - to: direct:warehouse-refusal

# Leaves no body if the shipment was received, and otherwise the reason.
- route:
    id: warehouse-item
    from:
      uri: direct:warehouse-item
      steps:
        - doTry:
            steps:
              - to: direct:receive-shipment
              - setBody: { simple: '${null}' }
            doCatch:
              - exception: *bad-input
                steps:
                  - setBody: { simple: 'embarques[${exchangeProperty.CamelSplitIndex}]: ${exception.message}' }

- route:
    id: warehouse-refusal
    from:
      uri: direct:warehouse-refusal
      steps:
        - setVariable: { name: motivo, simple: '${body}' }
        - log: { loggingLevel: WARN, message: 'RECHAZADO ${file:onlyname} ${variable.motivo}' }
        - doTry:
            steps:
              - setBody: { simple: '${date:now:yyyy-MM-dd HH:mm:ssXXX} ${variable.motivo}\n' }
              - to:
                  uri: file:{{env:ARRIERO_DATA:.arriero}}/buzon/rechazados
                  parameters: { fileName: '${file:onlyname}.motivo.txt', fileExist: Append }
              # Files are read one at a time, so a variable of the route can say whether this one has its copy.
              - filter:
                  simple: ${variable.route:copiado} != true
                  steps:
                    - to:
                        uri: file:{{env:ARRIERO_DATA:.arriero}}/buzon/rechazados
                        variableSend: archivo
                    - setVariable: { name: 'route:copiado', constant: true }
            doCatch:
              # The name is too long, or cannot be written. Failing has the file itself moved, with this reason.
              - exception: [java.lang.Exception]
                steps:
                  - throwException: { exceptionType: java.lang.IllegalStateException, message: '${variable.motivo}' }
