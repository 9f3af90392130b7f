- name: a null or blank reply
  routes:
    - from: { uri: 'platform-http:/null', steps: [setBody: { simple: '${null}' }] }
    - from: { uri: 'platform-http:/blank', steps: [setBody: { simple: '${header.text}' }] }
  send: [http: GET /null, http: 'GET /blank?text=', http: 'GET /blank?text=+']

- name: a request with no body
  routes:
    - from:
        uri: platform-http:/in
        steps:
          - choice:
              when: [{ simple: '${body} == null', steps: [setBody: { constant: absent }] }]
              otherwise: { steps: [setBody: { constant: present }] }
  send: [http: GET /in, http: POST /in]

- name: a reply that is a number or a list
  routes: [from: { uri: 'platform-http:/in', steps: [setBody: { jsonpath: $.a }] }]
  send:
    - { http: POST /in, headers: { Content-Type: application/json }, body: '{"a":5}' }
    - { http: POST /in, headers: { Content-Type: application/json }, body: '{"a":[1,2]}' }
  differs:
    reason: Camel writes a number as its four bytes. We write its digits.
    gives: { replies/0/body: '5' }

- name: a form that the route leaves alone
  routes: [from: { uri: 'platform-http:/in', steps: [log: '${body}'] }]
  send: { http: POST /in, headers: { Content-Type: application/x-www-form-urlencoded }, body: a=1&CamelFileName=x }

- name: consumes and produces
  routes: [from: { uri: 'platform-http:/in?consumes=application/json&produces=text/plain', steps: [setBody: { constant: ok }] }]
  send:
    - { http: POST /in, headers: { Content-Type: application/json }, body: '{}' }
    - { http: POST /in, headers: { Content-Type: text/xml }, body: '<a/>' }
    - { http: POST /in, headers: { Content-Type: application/json, Accept: text/xml }, body: '{}' }
  ignore: [replies/1/body, replies/1/headers, replies/2/body, replies/2/headers]

- name: 503 and 429 are tried once more
  mock: [{ status: 503, headers: { Retry-After: '1' } }, { body: ok }, { status: 429 }, { status: 429 }, { body: ok }]
  steps: &call [to: 'http://{{mock}}/path']
  send: [body: a, body: b]
  ignore: [replies/*/headers]

- name: automaticRetriesDisabled is not a query parameter
  mock: &ok [{ body: ok }]
  steps: [to: 'http://{{mock}}/path?automaticRetriesDisabled=true']
  differs:
    reason: Camel has this option on the component only. We take it on the endpoint.
    gives: { requests/0/line: GET /path }

- name: CamelHttpUri replaces the address
  mock: *ok
  steps:
    - setHeader: { name: CamelHttpUri, constant: 'http://{{mock}}/other?x=1' }
    - to: 'http://{{mock}}/path?a=1'
  send: [{}, { headers: { CamelHttpPath: more } }]

- name: paths are joined with one slash and escaped
  mock: *ok
  steps: [to: 'http://{{mock}}/base/']
  send: [{ headers: { CamelHttpPath: /a b } }, { headers: { CamelHttpPath: a%2Fb } }, { headers: { CamelHttpPath: / } }]

- name: skipControlHeaders ignores them
  mock: *ok
  steps: [to: 'http://{{mock}}/path?skipControlHeaders=true']
  send: { body: x, headers: { CamelHttpPath: /more, CamelHttpQuery: a=1, CamelHttpMethod: PUT } }

- name: basic authentication sent at once
  mock: *ok
  steps: [to: 'http://{{mock}}/path?authMethod=Basic&authUsername=ana&authPassword=clave&authenticationPreemptive=true']

- name: a bearer token
  mock: *ok
  steps: [to: 'http://{{mock}}/path?authMethod=Bearer&authBearerToken=t']
  differs:
    reason: Camel waits to be challenged, which costs a request. We send credentials with the first.
    gives: { requests/0/headers: { authorization: Bearer t } }

- name: a header that is a list
  mock: *ok
  steps: *call
  send: { headers: { X-List: [a, b] } }
  differs:
    reason: Camel sends the list as Java prints it. We send the header once for each value.
    gives: { requests/0/headers/x-list: 'a, b' }

- name: the content type of a request stays when the reply has none
  mock: *ok
  steps: *call
  send: [{ body: x, headers: { Content-Type: text/plain } }, { headers: { Content-Type: text/plain } }]

- name: the route's own caching and request headers in a reply
  routes:
    - from:
        uri: platform-http:/in
        steps:
          - setHeader: { name: Cache-Control, constant: no-store }
          - setHeader: { name: Authorization, constant: Bearer mine }
          - setHeader: { name: Accept-Ranges, constant: none }
          - setBody: { constant: ok }
  send: { http: GET /in }

- name: a link cannot set a cookie
  routes: [from: { uri: 'platform-http:/in', steps: [setBody: { constant: ok }] }]
  send: { http: 'GET /in?Set-Cookie=a' }
  differs:
    reason: Camel echoes any query parameter as a header. We drop those that steer a browser.
    gives: { replies/0/headers: $absent }

- name: a stale 200 before a failure
  routes:
    - from:
        uri: platform-http:/in
        steps:
          - setHeader: { name: CamelHttpResponseCode, constant: 200 }
          - throwException: { exceptionType: java.lang.IllegalStateException, message: broken }
  send: { http: GET /in }
  differs:
    reason: Camel answers 200, so the sender takes a failure for a success. We keep only a 4xx or 5xx.
    gives: { replies/0/status: 500 }
