- route:
    id: channel-dead
    from:
      uri: channel:dead?moments=creada
      steps:
        - to: '{{env:DEAD_URL}}?httpMethod=POST'
