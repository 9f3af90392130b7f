# Released dumps hold executions that call this route, so it keeps its name.
- route:
    id: step
    from:
      uri: direct:step
      steps:
        - setHeader: { name: CamelHttpPath, simple: '/pedidos/${variable.ejecucion}/eventos' }
        - setHeader: { name: Authorization, constant: 'Bearer {{env:API_TOKEN}}' }
        - to: '{{env:API_URL}}'
