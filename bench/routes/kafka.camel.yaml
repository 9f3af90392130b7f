# A topic's records go where a door's messages do. Both contenders run this very file, each with its own way to read.
- route:
    id: kafka
    from:
      uri: kafka:{{env:TOPIC}}?brokers={{env:BROKERS}}&groupId={{env:TOPIC}}&autoOffsetReset=earliest&{{env:READING}}
      steps:
        - setVariable: { name: orden, jsonpath: $.orden }
        - setVariable: { name: momento, simple: '${headerAs(momento,String)}' }
        - setVariable: { name: ocurrido, simple: '${headerAs(ocurrido,String)}' }
        - setVariable: { name: canales, constant: 'api,erp,edi' }
        - to: direct:receive-moment
