- name: path, query and request headers become message headers
  routes:
    - from:
        uri: platform-http:/orders/{id}
        steps:
          - setBody:
              simple: ${header.id}|${header.q}|${header.x-store}|${header.CamelHttpMethod}|${header.CamelHttpPath}|${header.CamelHttpQuery}|${header.CamelHttpUri}|${header.CamelHttpUrl}
  send:
    - { http: 'GET /orders/4001?q=caf%C3%A9+x', headers: { X-Store: T-501 } }
    - { http: 'DELETE /orders/a%20b?q=1&q=2' }
    - { http: 'GET /orders/4001?id=other' }

- name: the body comes back as it went
  routes: &echo [from: { uri: 'platform-http:/echo', steps: [log: '${body}'] }]
  send:
    - { http: POST /echo, headers: { Content-Type: application/json }, body: '{"a": "ñ"}' }
    - { http: POST /echo, headers: { Content-Type: text/plain }, body: ' ' }
    - { http: GET /echo }

- name: request headers are echoed, less the private ones
  routes: *echo
  send:
    http: POST /echo
    body: x
    headers: { X-Mine: a, Authorization: Bearer t, Cookie: a=b, Accept: text/plain, Cache-Control: no-cache, Content-Type: text/plain }

- name: a caller cannot set Camel's headers
  routes: [from: { uri: 'platform-http:/in', steps: [setBody: { simple: '[${header.CamelFileName}]' }] }]
  send:
    - { http: GET /in, headers: { CamelFileName: a } }
    - { http: GET /in, headers: { cAMELfilename: a } }
    - { http: 'GET /in?camelFileName=a' }

- name: the route sets status and headers
  routes:
    - from:
        uri: platform-http:/in
        steps:
          - setHeader: { name: CamelHttpResponseCode, constant: 202 }
          - setHeader: { name: Content-Type, constant: application/json }
          - setHeader: { name: Location, simple: /orders/1 }
          - setHeader: { name: CamelPrivate, constant: hidden }
  send: [{ http: POST /in, body: '{}' }, { http: GET /in }]

- name: a failure is an empty 500
  routes:
    - from:
        uri: platform-http:/in
        steps: [&fail { throwException: { exceptionType: java.lang.IllegalStateException, message: secret } }]
  send: { http: POST /in, body: x }

- name: a status set before a failure
  routes:
    - from:
        uri: platform-http:/in
        steps: [setHeader: { name: CamelHttpResponseCode, constant: 409 }, *fail]
  send: { http: POST /in, body: x }

- name: an unknown path is 404 and another method 405
  routes: [from: { uri: 'platform-http:/in?httpMethodRestrict=POST,PUT', steps: [setBody: { constant: ok }] }]
  send: [http: PUT /in, http: GET /in, http: POST /other, http: POST /in/, http: POST /in/more]
  ignore: [replies/*/body, replies/*/headers]

- name: matchOnUriPrefix takes deeper paths
  routes: [from: { uri: 'platform-http:/in?matchOnUriPrefix=true', steps: [setBody: { simple: '${header.CamelHttpPath}' }] }]
  send: [http: GET /in, http: GET /in/a/b]

- name: a form becomes a map and headers
  routes: [from: { uri: 'platform-http:/in', steps: [setBody: { simple: '${body[name]} ${header.name}' }] }]
  send: { http: POST /in, headers: { Content-Type: application/x-www-form-urlencoded }, body: name=Ana+Mar%C3%ADa }

- name: a map is not turned into JSON
  routes: [from: { uri: 'platform-http:/in', steps: [unmarshal: { json: {} }] }]
  send: { http: POST /in, headers: { Content-Type: application/json }, body: '{"a":[1,"x"]}' }

- name: a null body is 204
  routes: [from: { uri: 'platform-http:/in', steps: [setBody: { simple: '${null}' }] }]
  send: { http: GET /in }
