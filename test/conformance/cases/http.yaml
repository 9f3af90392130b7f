- name: the method follows the header, then the body
  mock: &ok [{ body: ok }]
  steps: &call [to: 'http://{{mock}}/path']
  send:
    - {}
    - { body: café }
    - { body: x, headers: { CamelHttpMethod: PUT } }
    - { body: x, headers: { CamelHttpMethod: GET } }
    - { body: x, headers: { CamelHttpMethod: DELETE } }

- name: the httpMethod option beats the header
  mock: *ok
  steps: [to: 'http://{{mock}}/path?httpMethod=PATCH']
  send: { body: x, headers: { CamelHttpMethod: PUT } }

- name: unknown options are the query
  mock: *ok
  steps: [to: 'http://{{mock}}/path?b=2&a=x y']
  send: [{}, { body: x }, { headers: { CamelHttpQuery: c=3 } }]

- name: CamelHttpPath is appended
  mock: *ok
  steps: *call
  send: { headers: { CamelHttpPath: /more } }

- name: headers are sent, less Camel's, and the reply's are merged over them
  mock: [{ status: 201, headers: { Content-Type: application/json, X-Both: theirs, X-Reply: r }, body: '{"id":1}' }]
  steps: *call
  send:
    body: '{"a":"ñ"}'
    headers: { Content-Type: application/json, Idempotency-Key: k, Authorization: Bearer t, X-Both: ours, X-Number: 5, X-Null: null, CamelMine: x }

- name: an error status throws and leaves the body
  mock: [{ status: 422, headers: { X-Reply: r }, body: refused }]
  steps: *call
  send: { body: sent }

- name: the exception holds the reply
  mock: [{ status: 404, body: missing }]
  steps:
    - doTry:
        steps: *call
        doCatch:
          - exception: [org.apache.camel.http.base.HttpOperationFailedException]
            steps: [setBody: { simple: '${exception.statusCode} ${exception.responseBody} ${exception.message}' }]

- name: throwExceptionOnFailure off gives the error as the body
  mock: [{ status: 500, body: broken }]
  steps: [to: 'http://{{mock}}/path?throwExceptionOnFailure=false']

- name: okStatusCodeRange widens success
  mock: [{ status: 409, body: again }]
  steps: [to: 'http://{{mock}}/path?okStatusCodeRange=200-299,409']

- name: a redirect is not followed
  mock: [{ status: 302, headers: { Location: /elsewhere } }]
  steps: *call

- name: a reply with no content
  mock: [status: 204, status: 200]
  steps: *call
  send: [body: sent, body: sent]

- name: a slow reply is an IOException
  mock: [{ delay: 400 }]
  steps:
    - doTry:
        steps: [to: 'http://{{mock}}/path?responseTimeout=100']
        doCatch: [{ exception: [java.io.IOException], steps: [setBody: { simple: '${exception.class.simpleName}' }] }]
  ignore: [requests]

- name: variableReceive keeps the reply apart
  mock: [{ status: 201, headers: { X-Reply: r }, body: made }]
  steps: [to: { uri: 'http://{{mock}}/path', variableReceive: reply }]
  send: { body: sent }

- name: toD builds the path
  mock: *ok
  steps: [toD: 'http://{{mock}}/pedidos/${header.id}/eventos']
  send: [{ body: x, headers: { id: 4001 } }, { body: x, headers: { id: 4002 } }]

- name: bridgeEndpoint passes a request on
  mock: *ok
  routes: [from: { uri: 'platform-http:/in', steps: [to: 'http://{{mock}}/path?bridgeEndpoint=true'] }]
  send: { http: 'PUT /in?a=1', body: x, headers: { Content-Type: text/plain } }
