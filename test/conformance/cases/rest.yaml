- name: verbs under a base path, with path and query parameters
  routes:
    - rest:
        path: /api
        get:
          - { path: '/hello/{name}', to: direct:named }
          - { path: hello, to: { uri: direct, parameters: { name: plain } } }
        post:
          - { to: direct:posted }
        delete:
          - { path: '/hello/{name}', to: direct:gone }
    - from: { uri: direct:named, steps: [setBody: { simple: 'Hello ${header.name} ${header.q}' }] }
    - from: { uri: direct:plain, steps: [setBody: { constant: plain }] }
    - from: { uri: direct:posted, steps: [setBody: { simple: 'got ${body}' }] }
    - from: { uri: direct:gone, steps: [setBody: { simple: '${null}' }] }
  send:
    - http: GET /api/hello/Ana%20Luz?q=1
    - http: GET /api/hello
    - { http: POST /api, body: text, headers: { Content-Type: text/plain } }
    - http: DELETE /api/hello/x

- name: produces names the reply's type, and a parameter has its default
  routes:
    - rest:
        get:
          - path: /items
            produces: application/json
            param: [{ name: limit, type: query, required: false, defaultValue: '10', dataType: integer }]
            to: direct:items
    - from: { uri: direct:items, steps: [setBody: { simple: '{"limit": ${header.limit} }' }] }
  send: [http: GET /items, http: GET /items?limit=3]

- name: a context path comes before every path
  routes:
    - restConfiguration: { component: platform-http, contextPath: /shop }
    - rest: { path: /a, get: [{ path: /b, to: direct:b }] }
    - from: { uri: direct:b, steps: [setBody: { simple: 'at ${header.CamelHttpUri}' }] }
  send: { http: GET /shop/a/b }

- name: JSON binding reads the request and writes the reply
  routes:
    - restConfiguration: { bindingMode: json }
    - rest:
        post: [{ path: /echo, to: direct:echo }, { path: /name, to: direct:name }, { path: /no, to: direct:no }]
        get: [{ path: /raw, bindingMode: 'off', to: direct:raw }, { path: /none, to: direct:none }]
    - from: { uri: direct:echo, steps: [log: '${body[a]}'] }
    - from: { uri: direct:name, steps: [setBody: { simple: '${body[a]}' }] }
    - from: { uri: direct:raw, steps: [setBody: { constant: raw }] }
    - from: { uri: direct:none, steps: [setBody: { simple: '${null}' }] }
    - from:
        uri: direct:no
        steps: [setHeader: { name: CamelHttpResponseCode, constant: 404 }, setBody: { constant: not here }]
  send:
    - { http: POST /echo, body: '{ "a": [1, 2] }', headers: { Content-Type: application/json } }
    - { http: POST /name, body: '{"a": "text"}', headers: { Content-Type: application/json } }
    - { http: POST /no, body: '{}', headers: { Content-Type: application/json } }
    - http: GET /raw
    - http: GET /none

- name: client request validation refuses what is missing
  routes:
    - restConfiguration: { clientRequestValidation: true }
    - rest:
        post:
          - path: /v
            param:
              - { name: id, type: query, required: true }
              - { name: X-Key, type: header, required: true }
              - { name: body, type: body, required: true }
            to: direct:v
    - from: { uri: direct:v, steps: [log: reached, setBody: { constant: fine }] }
  send:
    - { http: POST /v?id=1, body: b, headers: { X-Key: k, Content-Type: text/plain } }
    - { http: POST /v, body: b, headers: { X-Key: k, Content-Type: text/plain } }
    - { http: POST /v?id=1, body: b, headers: { Content-Type: text/plain } }
    - { http: POST /v?id=1, headers: { X-Key: k, Content-Type: text/plain } }

- name: a route can start from a rest endpoint
  routes:
    - from: { uri: 'rest:get:hello/{me}', steps: [setBody: { simple: 'Hi ${header.me}' }] }
    - from: { uri: rest, parameters: { method: put, path: /a, uriTemplate: '/{id}' }, steps: [setBody: { simple: '${header.id}' }] }
  send: [http: GET /hello/you, { http: PUT /a/7, body: x, headers: { Content-Type: text/plain } }]

- name: the rest producer fills its path and query from headers
  mock: [body: found]
  steps:
    - to: { uri: 'rest:get:orders/{id}', parameters: { host: '{{mock}}', queryParameters: 'full={full}&v=1' } }
  send: { headers: { id: 7, full: 'yes' } }

- name: an HttpComponent bean gives its endpoints their options
  mock: [status: 503]
  routes:
    - beans:
        - name: http
          type: org.apache.camel.component.http.HttpComponent
          properties: { automaticRetriesDisabled: true }
  steps: [to: 'http://{{mock}}/once']
