- name: parts know their place
  steps:
    - split:
        simple: ${body}
        steps:
          - log: '[${body}] ${exchangeProperty.CamelSplitIndex}/${exchangeProperty.CamelSplitSize} ${exchangeProperty.CamelSplitComplete}'
  send: [body: [a, null, [b, c]], body: 'a, b,,c,', body: { k: v, l: w }, body: 5, body: [], body: '', body: null]

- name: the original message continues, without what parts set
  steps:
    - split:
        simple: ${body}
        steps:
          - log: ${header.h} ${variable.v} ${exchangeProperty.p}
          - setHeader: { name: h, constant: part }
          - setVariable: { name: v, constant: part }
          - setProperty: { name: p, constant: part }
          - setBody: { constant: part }
  send: { body: [a, b], headers: { h: whole }, variables: { v: whole }, properties: { p: whole } }

- name: a delimiter replaces the comma
  steps: [split: { simple: '${body}', delimiter: ';', steps: &show [log: '[${body}]'] }]
  send: [body: 'a,b;c', body: [a;b]]

- name: a delimiter is not a pattern
  steps: [split: { simple: '${body}', delimiter: '|', steps: *show }]
  send: { body: a|b }

- name: the delimiter false keeps text whole
  steps: [split: { simple: '${body}', delimiter: 'false', steps: *show }]
  send: { body: 'a,b' }

- name: JSONPath gives the parts
  steps: [split: { jsonpath: '$.items[*]', steps: [log: '${body[sku]}'] }]
  send: { body: '{"items":[{"sku":"A"},{"sku":"B"}]}' }

- name: streaming knows the size only at the end
  steps:
    - split: { simple: '${body}', streaming: true, steps: [log: '${body} [${exchangeProperty.CamelSplitSize}]'] }
  send: { body: [a, b] }

- name: after a failing part the rest run, then the failure goes on
  steps:
    - split:
        simple: ${body}
        steps: &picky
          - setHeader: { name: seen, simple: '${body}' }
          - filter:
              simple: ${body} == 'bad'
              steps: [throwException: { exceptionType: java.lang.IllegalStateException, message: no }]
          - filter:
              simple: ${body} == 'worse'
              steps: [throwException: { exceptionType: java.io.IOException, message: no }]
          - log: ${body}
    - log: after
  send: [body: [a, bad, c], body: [bad, worse, c], body: [worse, bad]]

- name: stopOnException skips the rest
  steps: [split: { simple: '${body}', stopOnException: true, steps: *picky }, log: after]
  send: { body: [a, bad, c] }

- name: a part that catches its failure spoils nothing
  steps:
    - split:
        simple: ${body}
        steps: [doTry: { steps: *picky, doCatch: [{ exception: [java.lang.Exception], steps: [log: 'kept ${body}'] }] }]
    - log: after
  send: { body: [a, bad, c] }

- name: stop ends only its part
  steps:
    - split: { simple: '${body}', steps: [filter: { simple: "${body} != 'b'", steps: [stop: {}] }, log: '${body}'] }
    - log: after
  send: { body: [a, b, c] }

- name: an inner split does not disturb the outer index
  steps:
    - split:
        simple: ${body}
        steps: [split: { simple: '${body}', steps: *show }, log: 'outer ${exchangeProperty.CamelSplitIndex}']
  send: { body: [[a, b], [c]] }

- name: parallel parts all end before the route goes on
  steps: [split: { simple: '${body}', parallelProcessing: true, steps: [log: part] }, log: after]
  send: { body: [a, b, c] }

- name: empty pieces of a text
  steps: [split: { simple: '${body}', delimiter: ';', steps: *show }]
  send: [body: ';a', body: 'b;;', body: ';;c', body: ' ']

- name: commas at the edges and in brackets
  steps: [split: { simple: '${body}', steps: *show }]
  send: [body: ',a', body: 'b,,', body: 'f(1,2),g', body: 'f(1,2,3),g(4)']

- name: a text that is only the delimiter
  steps: [split: { simple: '${body}', steps: *show }]
  send: { body: ',' }
  differs:
    reason: Camel trips over an index. The text has no parts.
    gives: { replies/0/exception: $absent }

- name: a closing bracket with no opening one
  steps: [split: { simple: '${body}', steps: *show }]
  send: [body: 'a,b,c)', body: '1) a,2) b']

- name: the delimiter single keeps a list whole
  steps: [split: { simple: '${body}', delimiter: single, steps: *show }]
  send: { body: [a, b] }

- name: a part of a map has a key and a value
  steps: [split: { simple: '${body}', steps: [log: '${body.key} is ${body.value}'] }]
  send: { body: { a: 1 } }
