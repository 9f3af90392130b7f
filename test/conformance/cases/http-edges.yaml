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

- name: a header that is a list
  mock: *ok
  steps: *call
  send: { headers: { X-List: [a, b] } }

- name: the content type of a request stays when the reply has none
  mock: *ok
  steps: *call
  send: [{ body: x, headers: { Content-Type: text/plain } }, { headers: { Content-Type: text/plain } }]
