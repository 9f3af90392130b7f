- name: unmarshal reads any JSON value
  steps: [unmarshal: { json: {} }]
  send:
    - body: '{"a":[1,2.5,"ñ",null,true],"big":12345678901234567890}'
    - body: '[1]'
    - body: '"text"'
    - body: '{"a":1,"a":2}'

- name: unmarshal refuses what is not JSON
  steps: [unmarshal: { json: { library: Jackson } }]
  send: [body: '{"a":', body: '{a:1}', body: '', body: null]

- name: unmarshal lets a null body pass when allowed
  steps: [unmarshal: { json: {}, allowNullBody: true }]

- name: marshal writes compact JSON and sets the content type
  steps: [marshal: { json: {} }]
  send: [body: { b: [1, 2.5, null], a: "ñ\n" }, body: '{"already":"text"}', body: null]

- name: marshal can print prettily
  steps: [marshal: { json: { prettyPrint: true } }]
  send: { body: { a: [1, { b: 2 }], c: {}, d: [] } }

- name: marshal and unmarshal work on variables
  steps:
    - unmarshal: { json: {}, variableSend: text, variableReceive: parsed }
    - marshal: { json: {}, variableSend: parsed, variableReceive: again }
  send: { body: before, variables: { text: '{ "a": 1 }' } }

- name: the dataformat endpoint does the same
  steps: [to: 'dataformat:jackson:unmarshal', setVariable: { name: a, simple: '${body[a]}' }, to: 'dataformat:jackson:marshal']
  send: { body: '{ "a": 1 }' }

- name: jsonata maps JSON text
  files:
    map.jsonata: &mapping '{"pedido": orden, "total": $sum(items.(n * price)), "skus": items.sku, "absent": nope, "none": null}'
  steps: [to: 'jsonata:map.jsonata?inputType=JsonString&outputType=JsonString']
  send:
    - body: '{"orden":"4001","items":[{"sku":"Ñ","n":2,"price":129.5},{"sku":"B","n":1,"price":1}]}'
    - body: '{"orden":4001,"items":[{"sku":"A","n":1,"price":0.1}]}'

- name: jsonata gives a tree by default
  files: { map.jsonata: '{"pedido": orden}' }
  steps: [to: 'jsonata:file:{{dir}}/map.jsonata?inputType=JsonString']
  send: { body: '{"orden":"4001"}' }

- name: jsonata with a bare or missing result
  files: { map.jsonata: orden }
  steps: [to: 'jsonata:map.jsonata?inputType=JsonString&outputType=JsonString']
  send: [body: '{"orden":"4001"}', body: '{}']

- name: json-validator passes a valid body unchanged and refuses another
  files:
    schema.json: '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","required":["orden"],"properties":{"orden":{"type":"string"}}}'
  steps: [to: 'json-validator:schema.json']
  send: [body: '{ "orden": "4001" }', body: '{"orden":4001}', body: '{}', body: '{"orden":', body: null]

- name: a validation failure is a ValidationException
  files: { schema.json: '{"type":"array"}' }
  steps:
    - doTry:
        steps: [to: 'json-validator:schema.json']
        doCatch: [{ exception: [org.apache.camel.ValidationException], steps: [setBody: { constant: invalid }] }]
  send: { body: '{}' }
