# Visual editors write a pattern with no steps of its own, followed by the steps that it governs.
- name: split takes the steps after it
  steps: [split: { simple: '${body}', steps: [] }, log: 'part ${body}', setBody: { constant: changed }]
  send: { body: 'a,b' }

- name: loop takes the steps after it
  steps: [log: before, loop: { constant: '2' }, log: 'turn ${exchangeProperty.CamelLoopIndex}']

- name: multicast takes the steps after it
  steps: [multicast: {}, setBody: { simple: '${body}1' }, setBody: { simple: '${body}2' }]
  send: { body: x }

- name: circuitBreaker takes the steps after it
  steps: [circuitBreaker: {}, log: inside]

- name: a nested one takes only the rest of its own list
  steps:
    - filter: { simple: '${body} != null', steps: [split: { simple: '${body}' }, log: 'part ${body}'] }
    - log: 'whole ${body}'
  send: { body: 'a,b' }
