- name: the first clause that matches wins, by hierarchy
  routes: &thrower
    - from:
        uri: direct:throw
        steps:
          - setHeader: { name: reached, constant: 'yes' }
          - choice:
              when:
                - simple: ${body} == 'number'
                  steps: [throwException: { exceptionType: java.lang.NumberFormatException, message: number }]
                - simple: ${body} == 'file'
                  steps: [throwException: { exceptionType: java.io.FileNotFoundException, message: file }]
                - simple: ${body} == 'state'
                  steps: [&fail { throwException: { exceptionType: java.lang.IllegalStateException, message: state } }]
  steps:
    - doTry:
        steps: [to: 'direct:throw', log: tried]
        doCatch:
          - { exception: [java.lang.IllegalArgumentException, java.io.IOException], steps: [log: 'first ${exception.message}'] }
          - { exception: [java.lang.NumberFormatException], steps: [log: second] }
        doFinally: { steps: [log: 'finally ${exception.message}'] }
    - log: after ${exception.message}
  send: &each [body: fine, body: number, body: file, body: state]

- name: clauses may be written among the steps
  routes: *thrower
  steps:
    - doTry:
        steps:
          - to: direct:throw
          - doCatch: { exception: [java.lang.RuntimeException], steps: [log: 'caught ${exception.message}'] }
          - doFinally: { steps: [log: finally] }
    - log: after
  send: *each

- name: onWhen narrows a clause
  routes: *thrower
  steps:
    - doTry:
        steps: [to: 'direct:throw']
        doCatch:
          - exception: [java.lang.Exception]
            onWhen: { simple: "${exception.message} == 'file'" }
            steps: [log: narrow]
          - exception: [java.lang.IllegalStateException]
            onWhen: { expression: { simple: "${body} == 'state'" } }
            steps: [log: by body]
  send: *each

- name: a clause sees the failure in properties
  steps:
    - doTry:
        steps: [*fail]
        doCatch:
          - exception: &any [java.lang.Exception]
            steps: [log: '${exchangeProperty.CamelExceptionCaught.message} | ${exception}']

- name: a clause looks through causes
  steps:
    - doTry:
        steps: [split: { simple: '${body}', stopOnException: true, steps: [*fail] }]
        doCatch: [{ exception: [java.lang.IllegalStateException], steps: [log: '${exception.class.simpleName}'] }]
  send: { body: [a] }

- name: a failure in a clause skips the other clauses but not doFinally
  steps:
    - doTry:
        steps: [*fail]
        doCatch:
          - { exception: *any, steps: [&other { throwException: { exceptionType: java.io.IOException, message: other } }] }
          - { exception: [java.io.IOException], steps: [log: second clause] }
        doFinally: { steps: [log: finally] }

- name: a failure in doFinally after a clean run
  steps: [doTry: { steps: [log: tried], doFinally: { steps: [*other] } }]

- name: a failure in doFinally after another
  steps: [doTry: { steps: [*fail], doFinally: { steps: [*other] } }]

- name: an inner failure reaches the outer clause
  steps:
    - doTry:
        steps: [doTry: { steps: [*fail], doCatch: [{ exception: [java.io.IOException], steps: [log: inner] }] }]
        doCatch: [{ exception: *any, steps: [log: outer] }]

- name: stop inside doTry
  steps: [doTry: { steps: [stop: {}], doFinally: { steps: [log: finally, log: twice] } }, log: after]

- name: stop inside a clause
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: *any, steps: [stop: {}] }], doFinally: { steps: [log: finally] } }
    - log: after

- name: doTry alone only runs its steps
  steps: [doTry: { steps: [log: tried] }]

- name: a clause with no exception is refused
  steps: [doTry: { steps: [*fail], doCatch: [steps: [log: caught]] }]

- name: a later failure replaces the one that was caught
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: *any, steps: [log: '${exception.message}'] }] }
    - doTry: { steps: [*other], doCatch: [{ exception: *any, steps: [log: '${exception.message}'] }] }

- name: a clause that does not match leaves no trace once another caught
  steps:
    - doTry:
        steps: [*fail]
        doCatch: [{ exception: *any, onWhen: { simple: '${body} == 1' }, steps: [log: first] }, { exception: *any }]
    - log: after
  send: [body: 1, body: 2]

- name: a class must be named in full
  steps: [doTry: { steps: [*fail], doCatch: [{ exception: [IllegalStateException], steps: [log: caught] }] }]
