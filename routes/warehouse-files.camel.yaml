# The warehouse drops lote-*.json in buzon/. Each shipment in it is received as if it had come by the door,
# so reading a file twice does no harm. A file that was read goes to procesados/. If any of it was wrong,
# a copy stays in rechazados/ beside the reasons. While the database is away, the file waits where it is.
- route:
    id: warehouse-files
    from:
      uri: file:{{env:ARRIERO_DATA:.arriero}}/buzon
      parameters:
        include: lote-.*\.json
        charset: UTF-8
        readLock: changed
        move: procesados
        moveFailed: rechazados
      steps:
        - setVariable: { name: archivo, simple: '${body}' }
        - setVariable: { name: correlacion, simple: '${file:onlyname.noext}' }
        - setVariable: { name: lugar, constant: The file }
        - doTry:
            steps:
              - to: json-validator:schemas/lote.json
              - split:
                  # As JSON text, since split passes over an item that is null.
                  jsonpath: { expression: '$.embarques[*]', writeAsString: true }
                  steps:
                    - to: direct:warehouse-item
            doCatch:
              - exception: &bad-input
                  - com.fasterxml.jackson.core.JsonProcessingException
                  - org.apache.camel.ValidationException
                  - java.lang.IllegalArgumentException
                steps:
                  - to: direct:warehouse-refusal

- route:
    id: warehouse-item
    from:
      uri: direct:warehouse-item
      steps:
        - setVariable: { name: lugar, simple: 'embarques[${exchangeProperty.CamelSplitIndex}]' }
        - doTry:
            steps:
              - to: direct:receive-shipment
            doCatch:
              - exception: *bad-input
                steps:
                  - to: direct:warehouse-refusal

- route:
    id: warehouse-refusal
    from:
      uri: direct:warehouse-refusal
      steps:
        - setVariable: { name: motivo, simple: '${variable.lugar}: ${exception.message}' }
        - log: { loggingLevel: WARN, message: 'RECHAZADO ${file:onlyname} ${variable.motivo}' }
        - to:
            uri: file:{{env:ARRIERO_DATA:.arriero}}/buzon/rechazados
            variableSend: archivo
        - setBody: { simple: '${date:now:yyyy-MM-dd HH:mm:ssXXX} ${variable.motivo}\n' }
        - to:
            uri: file:{{env:ARRIERO_DATA:.arriero}}/buzon/rechazados
            parameters: { fileName: '${file:onlyname}.motivo.txt', fileExist: Append }
