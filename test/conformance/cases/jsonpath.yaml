- name: text
  language: jsonpath
  send:
    body: '{"orden":"4001","n":4001,"price":129.50,"big":12345678901234567890,"none":null,"yes":true,"no":false,"a b":1,"empty":[],"cliente":{"nombre":"Ana"},"items":[{"sku":"A","n":2},{"sku":"B","n":5,"gift":true}]}'
    headers: { min: 3 }
  expressions:
    - $.orden
    - orden
    - $.n
    - $.price
    - $.big
    - $.none
    - $.absent
    - $.absent.deeper
    - $.none.deeper
    - $['a b']
    - $.cliente
    - $.cliente.*
    - $['orden','n']
    - $.items
    - $.items[0].sku
    - $.items[-1].sku
    - $.items[9]
    - $.items[0:1]
    - $.items[0,1].sku
    - $.items[*].sku
    - $.items[*].gift
    - $.empty[*]
    - $..sku
    - $..absent
    - $.items.length()
    - $.items[?(@.n > 2)].sku
    - $.items[?(@.n > 9)]
    - $.items[?(@.gift)].sku
    - $.items[?(@.sku == 'A' || @.n == 5)].n
    - $.items[?(@.sku in ['B'])].n
    - $.items[?(@.sku =~ /a/i)].n
    - $.items[?(@.n > ${header.min})].sku
    - $.sum($.items[*].n)
    - text: $.items[
      differs: { reason: Camel ignores the open bracket. A path cut short is refused here., gives: &refused { .: { refused: true } } }
  predicates:
    - $.orden
    - $.yes
    - $.no
    - $.none
    - $.absent
    - $.empty
    - $.items[?(@.n > 2)]
    - $.items[?(@.n > 9)]
    - $[?(@.orden == '4001')]
    - $[?(@.orden == 4001)]
    - text: $.n > 4000
      differs: { reason: What fails on every message in Camel is refused at load., gives: *refused }

- name: a map body is read as it is
  steps: [setBody: { jsonpath: '$.items[0].sku' }]
  send: { body: { items: [sku: A] } }

- name: a body that is not JSON
  steps: [setBody: { jsonpath: $.a }]
  send: [body: '{"a":', body: '', body: null]

- name: options
  steps:
    - setVariable: { name: suppressed, jsonpath: { expression: $.absent, suppressExceptions: true } }
    - setVariable: { name: text, jsonpath: { expression: $.n, resultType: java.lang.String } }
    - setVariable: { name: json, jsonpath: { expression: $.map, writeAsString: true } }
    - setVariable: { name: unpacked, jsonpath: { expression: '$..k', unpackArray: true } }
    - setVariable: { name: sourced, jsonpath: { expression: $.h, source: 'header:other' } }
  send: { body: '{"n":1,"map":{"k":"v"}}', headers: { other: '{"h":2}' } }
