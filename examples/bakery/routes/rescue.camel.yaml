# The provider lists every event that it has tried to deliver: {"id": …, "type": "meta" or "web", "payload": …}.
# The sweep reads on from its cursor. What also came by a door is a repeat.
- route:
    id: rescue-sweep
    from:
      uri: http-poll:missed-events
      parameters:
        url: '{{env:PROVIDER_URL}}/events'
        bearerToken: '{{env:PROVIDER_TOKEN}}'
        items: $.events
        cursor: $.id
        cursorParameter: after
        nextLink: $.next
        cron: '*/15 * * * *'
        # An event that cannot be read is kept for a person, and holds back no other.
        maxAttempts: 1
        deadLetterUri: file:{{env:ARRIERO_DATA:.arriero}}/rechazados
      steps:
        - setVariable: { name: tipo, jsonpath: $.type }
        - setBody: { jsonpath: $.payload }
        - choice:
            when:
              - simple: ${variable.tipo} == 'web'
                steps:
                  - to: direct:from-web
            otherwise:
              steps:
                - to: direct:from-meta
        - filter:
            simple: ${variable.visto} == 'nuevo'
            steps:
              - log: 'RESCATADO ${variable.cursor}'
