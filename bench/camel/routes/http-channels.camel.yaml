# Each channel sends 32 at once, as Arriero's do.
- route:
    id: channel-api
    from:
      uri: seda:api?size=100000&concurrentConsumers=32
      steps:
        - setVariable: { name: canal, constant: api }
        - to: direct:begin-attempt
        - to: '{{env:API_URL}}?httpMethod=POST&connectionsPerRoute=32&cookieManagementDisabled=true'
        - to: direct:end-attempt

- route:
    id: channel-erp
    from:
      uri: seda:erp?size=100000&concurrentConsumers=32
      steps:
        - setVariable: { name: canal, constant: erp }
        - to: direct:begin-attempt
        - to: '{{env:ERP_URL}}?httpMethod=POST&connectionsPerRoute=32&cookieManagementDisabled=true'
        - to: direct:end-attempt

- route:
    id: channel-edi
    from:
      uri: seda:edi?size=100000&concurrentConsumers=32
      steps:
        - setVariable: { name: canal, constant: edi }
        - to: direct:begin-attempt
        - to: '{{env:EDI_URL}}?httpMethod=POST&connectionsPerRoute=32&cookieManagementDisabled=true'
        - to: direct:end-attempt
