- name: setters keep the type of a lone expression
  steps:
    - setHeader: { name: h, simple: '${body}' }
    - setVariable: { name: v, simple: '${body[n]}' }
    - setProperty: { name: p, simple: '${body[list]}' }
    - transform: { simple: 'n=${variable.v}' }
  send: { body: { n: 1, list: [a] } }

- name: setting null
  steps:
    - setHeader: { name: h, simple: '${null}' }
    - setVariable: { name: v, simple: '${null}' }
    - setProperty: { name: p, simple: '${null}' }
    - setBody: { simple: '${null}' }
  send: { body: x, headers: { h: x }, variables: { v: x }, properties: { p: x } }

- name: a setter's name can be an expression
  steps:
    - setHeader: { name: 'h-${body}', constant: x }
    - setVariable: { name: 'v-${body}', constant: x }
    - setProperty: { name: 'p-${body}', constant: x }
  send: { body: a }

- name: setHeaders and setVariables go in order
  steps:
    - setHeaders: { headers: [{ name: a, constant: 1 }, { name: b, simple: '${header.a}2' }] }
    - setVariables: { variables: [{ name: a, constant: 3 }, { name: b, expression: { simple: '${variable.a}4' } }] }

- name: removers take one name
  steps:
    - removeHeader: { name: A }
    - removeHeader: b
    - removeVariable: { name: a }
    - removeProperty: { name: a }
    - removeHeader: { name: absent }
  send: { headers: &abc { a: 1, b: 2, c: 3 }, variables: *abc, properties: *abc }

- name: removeHeaders takes a wildcard in any case
  steps: [removeHeaders: { pattern: 'x-*', excludePattern: 'X-KEEP*' }]
  send: { headers: { X-One: 1, x-two: 2, X-Keep-Me: 3, Y: 4 } }

- name: removeHeaders takes a whole-name regular expression
  steps: [removeHeaders: '(a|b)\d']
  send: { headers: { a1: 1, B2: 2, a12: 3 } }

- name: removeHeaders with a star spares variables
  steps: [removeHeaders: '*']
  send: { headers: *abc, variables: *abc }

- name: removeProperties takes a pattern
  steps: [removeProperties: { pattern: '*', excludePattern: b }]
  send: { properties: *abc }

- name: convertBodyTo String
  steps: [convertBodyTo: { type: java.lang.String }]
  send: [body: 5, body: true, body: { a: [1, x] }, body: null]

- name: convertBodyTo Integer
  steps: [convertBodyTo: { type: java.lang.Integer }]
  send: [body: '007', body: 2.9, body: abc, body: '2.5', body: '', body: '99999999999', body: [1]]

- name: convertBodyTo Boolean
  steps: [convertBodyTo: { type: java.lang.Boolean }]
  send: [body: 'TRUE', body: 'false', body: 'yes']

- name: convertBodyTo bytes and back through a charset
  steps:
    - convertBodyTo: { type: 'byte[]', charset: ISO-8859-1 }
    - setVariable: { name: bytes, simple: '${body}' }
    - convertBodyTo: { type: String, charset: ISO-8859-1 }
  send: { body: café }

- name: convertBodyTo can be optional
  steps: [convertBodyTo: { type: java.lang.Integer, mandatory: false }]
  send: [body: { a: 1 }, body: abc]

- name: log writes at its level
  steps:
    - log: plain ${body}
    - log: { message: careful, loggingLevel: WARN, logName: mine }
    - log: { message: broken, loggingLevel: ERROR }
    - log: { message: hidden, loggingLevel: DEBUG }
    - log: { message: never, loggingLevel: 'OFF' }
  send: { body: { a: [1] } }

- name: a log that is not written is not evaluated
  steps: [log: { message: '${body.nope()}', loggingLevel: DEBUG }]
  send: { body: x }

- name: the log endpoint
  steps: [to: 'log:orders', to: 'log:orders?level=WARN&showHeaders=true&showBodyType=false&showExchangePattern=false']
  send: { body: text, headers: { b: 2, a: 1 } }

- name: choice takes the first branch that holds
  steps:
    - choice:
        when:
          - { simple: '${body} > 10', steps: [log: big] }
          - { simple: '${body} > 5', steps: [log: medium] }
    - log: after
  send: [body: 20, body: 7, body: 1]

- name: filter guards only its own steps
  steps:
    - filter: { simple: '${body} == 1', steps: [setBody: { constant: inside }] }
    - log: after ${body}
  send: [body: 1, body: 2]

- name: filter with no steps of its own
  steps: [filter: { simple: '${body} == 1' }, log: 'after ${body}']
  send: [body: 1, body: 2]

- name: filter can note its verdict
  steps: [filter: { simple: '${body} == 1', statusPropertyName: matched, steps: [log: inside] }]
  send: [body: 1, body: 2]

- name: stop ends the caller too
  routes: [from: { uri: 'direct:inner', steps: [setBody: { constant: last }, stop: {}, log: never] }]
  steps: [to: 'direct:inner', log: never]

- name: throwException evaluates its message
  steps:
    - doTry:
        steps: [throwException: { exceptionType: java.lang.IllegalArgumentException, message: 'bad ${body}' }]
        doCatch: [{ exception: [java.lang.Exception], steps: [setBody: { simple: '${exception.class.name}: ${exception.message}' }] }]
  send: { body: order }

- name: throwException of a class that is not on the classpath
  steps: [throwException: { exceptionType: com.example.Absent, message: x }]
  differs:
    reason: There is no classpath, so a route may name its own errors. They extend java.lang.Exception.
    gives: { .: { replies: [{ body: null, exception: { class: com.example.Absent } }] } }

- name: toD picks the endpoint for each message
  routes: &letters
    - from: { uri: 'direct:a', steps: [setBody: { constant: from a }] }
    - from: { uri: 'direct:b', steps: [setBody: { constant: from b }] }
  steps: [toD: { uri: 'direct:${body}', cacheSize: 1 }]
  send: [body: a, body: b, body: a]

- name: toD takes parameters with expressions
  routes: *letters
  steps: [toD: { uri: direct, parameters: { name: '${body}' } }]
  send: { body: b }

- name: toD takes a whole URI from the message
  routes: *letters
  steps: [toD: '${body}']
  send: [body: 'direct:a', body: 'nope:a', body: 'direct:absent?block=false', body: null]

- name: toD can ignore an invalid endpoint
  steps: [toD: { uri: '${body}', ignoreInvalidEndpoint: true }, log: after]
  send: { body: 'nope:a' }

- name: convertBodyTo Long
  steps: [convertBodyTo: java.lang.Long]
  send: [body: '9007199254740993', body: '+5', body: '9223372036854775808', body: ' 5']

- name: convertBodyTo Double
  steps: [convertBodyTo: java.lang.Double]
  send: [body: '2.50', body: ' 1e3 ', body: '0x10', body: 3]

- name: convertBodyTo bytes writes a question mark for what the charset lacks
  steps: [convertBodyTo: { type: 'byte[]', charset: ISO-8859-1 }]
  send: { body: 5 € 😀 }

- name: convertBodyTo a map does not parse JSON
  steps: [convertBodyTo: java.util.Map]
  send: [body: '{"a":1}', body: { a: 1 }]
