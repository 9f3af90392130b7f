- name: a sender that expects no reply keeps its own message
  steps: [to: { uri: seda:a, pattern: InOnly }]
  routes: &changer
    - from: { uri: seda:a, steps: [log: 'got ${body} ${header.h} ${variable.v}', setBody: { constant: changed }, setHeader: { name: out, constant: x }] }
  send: { body: one, headers: { h: 1 }, variables: { v: 2 } }
  until: { logs: 1 }

- name: InOut waits for the reply
  steps: [to: { uri: seda:a, pattern: InOut }]
  routes: *changer
  send: { body: one }

- name: Always waits with no reply expected
  steps: [to: { uri: 'seda:a?waitForTaskToComplete=Always', pattern: InOnly }]
  routes: *changer
  send: { body: one }

- name: Never does not wait for a reply that is expected
  steps: [to: { uri: 'seda:a?waitForTaskToComplete=Never', pattern: InOut }]
  routes: *changer
  send: { body: one }
  until: { logs: 1 }

- name: a sender that waits gets the failure
  steps: [to: { uri: seda:a, pattern: InOut }]
  routes:
    - from: { uri: seda:a, steps: [setBody: { constant: changed }, throwException: { exceptionType: java.lang.IllegalStateException, message: no }] }

- name: stop in the queue's route, for a sender that waits
  steps: [to: { uri: seda:a, pattern: InOut }, log: after]
  routes:
    - from: { uri: seda:a, steps: [stop: {}] }

- name: no reply in time
  steps: [to: { uri: 'seda:nobody?timeout=20', pattern: InOut }]

- name: a full queue refuses
  steps: [to: { uri: 'seda:nobody?size=1', pattern: InOnly }]
  send: [body: 1, body: 2]

- name: a full queue refuses after offerTimeout
  steps: [to: { uri: 'seda:nobody?size=1&blockWhenFull=true&offerTimeout=20', pattern: InOnly }]
  send: [body: 1, body: 2]

- name: discardWhenFull
  steps: [to: { uri: 'seda:nobody?size=1&discardWhenFull=true', pattern: InOnly }]
  send: [body: 1, body: 2]

- name: failIfNoConsumers
  steps: [to: { uri: 'seda:nobody?failIfNoConsumers=true', pattern: InOnly }]

- name: two routes cannot read one queue unasked
  routes:
    - from: { uri: seda:a, steps: [log: one] }
    - from: { uri: seda:a, steps: [log: two] }
  send: []

- name: multipleConsumers gives each route the message
  steps: [to: { uri: seda:a, pattern: InOnly }]
  routes:
    - from: { uri: 'seda:a?multipleConsumers=true', steps: [log: 'got ${body}', setBody: { constant: changed }] }
    - from: { uri: 'seda:a?multipleConsumers=true', steps: [log: 'got ${body}', setBody: { constant: changed }] }
  send: { body: one }
  until: { logs: 2 }

- name: mock leaves the message as it is
  steps: [to: mock:result]
  send: { body: one, headers: { h: 1 } }
