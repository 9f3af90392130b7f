- name: the canonical form
  routes: |
    - route:
        id: canonical
        description: Everything spelled out
        from:
          uri: direct
          parameters:
            name: start
          steps:
            - setBody:
                id: first
                description: A step may have an id and a description
                expression:
                  simple:
                    expression: ${body} by ${routeId}
            - log:
                message: ${body}
  send: { body: sent }

- name: the compact form
  routes: |
    - from:
        uri: direct:start
        steps:
          - setHeader: { name: a, expression: { constant: x } }
          - setHeader: { name: b, simple: { expression: "${header.a}y" } }
          - log: ${header.b}

- name: unquoted scalars are text as written
  routes: |
    - from:
        uri: direct:start
        steps:
          - setHeader: { name: int, constant: 202 }
          - setHeader: { name: padded, constant: 007 }
          - setHeader: { name: decimal, constant: 1.50 }
          - setHeader: { name: flag, constant: true }
          - setHeader: { name: day, constant: 2026-02-03 }
          - setHeader: { name: nothing, constant: null }

- name: resultType converts
  steps:
    - setHeader: { name: int, constant: { expression: 202, resultType: java.lang.Integer } }
    - setHeader: { name: flag, constant: { expression: true, resultType: java.lang.Boolean } }
    - setHeader: { name: long, simple: { expression: '${body}', resultType: java.lang.Long } }
    - setHeader: { name: text, simple: { expression: '${header.int}', resultType: java.lang.String } }
    - setHeader: { name: verdict, simple: { expression: '${body} > 5', resultType: java.lang.Boolean } }
  send: { body: '7' }

- name: trim can be turned off
  steps: [setBody: { constant: { expression: ' a ', trim: false } }]

- name: anchors and aliases
  routes: |
    - from:
        uri: direct:start
        steps:
          - setBody: &twice { simple: "${body}${body}" }
          - setBody: *twice
  send: { body: a }

- name: a disabled step is skipped
  steps: [setBody: { constant: changed, disabled: true }]
  send: { body: kept }

- name: steps beside from
  routes: |
    - route:
        from: { uri: "direct:start" }
        steps: [setBody: { constant: reached }]
  differs: &lenient
    reason: Camel refuses it, though it can mean only one thing.
    gives: { .: { replies: [body: reached] } }

- name: kebab-case is refused
  steps: [set-body: { constant: x }]

- name: an unknown step option is refused
  steps: [log: { message: x, colour: red }]

- name: an unknown endpoint option is refused
  steps: [to: 'log:x?colour=red']

- name: an unknown component is refused
  steps: [to: 'nope:x']

- name: a query beside parameters
  steps: [to: { uri: 'direct:next?block=false', parameters: { timeout: 5 } }]
  routes: [from: { uri: 'direct:next', steps: [setBody: { constant: reached }] }]
  differs: *lenient

- name: two routes with one direct name are refused
  steps: [log: one]
  routes: [from: { uri: 'direct:start', steps: [log: two] }]
