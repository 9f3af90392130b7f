- name: loop counts, and each turn sees the last
  steps:
    - loop:
        header: n
        steps: &turn
          - setBody: { simple: '${body}+' }
          - log: ${body} ${exchangeProperty.CamelLoopIndex}/${exchangeProperty.CamelLoopSize}
    - log: after [${exchangeProperty.CamelLoopIndex}]
  send:
    - { body: x, headers: { n: '2' } }
    - { body: x, headers: { n: 0 } }
    - { body: x, headers: { n: -1 } }
    - { body: x, headers: { n: many } }

- name: loop on copies
  steps: [loop: { constant: 2, copy: true, steps: *turn }]
  send: { body: x }

- name: loop while a condition holds
  steps: [loop: { simple: "${body} != 'x++'", doWhile: true, steps: *turn }]
  send: [body: x, body: x++]

- name: stop ends a loop
  steps: [loop: { constant: 3, steps: [log: once, stop: {}] }, log: after]

- name: delay takes a number, or nothing
  steps: [delay: { header: ms }, log: after]
  send: [headers: { ms: 5 }, headers: { ms: '5' }, headers: { ms: -1 }, body: x]

- name: validate
  steps: [validate: { simple: '${body} > 1' }, log: valid]
  send: [body: 2, body: 1]

- name: script keeps the body
  steps: [script: { simple: other }]
  send: { body: x }

- name: setExchangePattern
  steps: [setExchangePattern: InOnly, setExchangePattern: { pattern: InOut }, log: after]

- name: convertHeaderTo
  steps:
    - convertHeaderTo: { name: n, type: java.lang.Integer }
    - convertHeaderTo: { name: n, toName: text, type: String }
  send: [headers: { n: '5' }, headers: { n: five }, body: x]

- name: convertVariableTo
  steps:
    - convertVariableTo: { name: n, type: java.lang.Integer }
    - convertVariableTo: { name: n, toName: text, type: String }
  send: [variables: { n: '5' }, body: x]

- name: throttle refuses what is over the rate, by key
  steps:
    - throttle:
        constant: 1
        timePeriodMillis: 60000
        rejectExecution: true
        correlationExpression: { simple: '${body}' }
  send: [body: a, body: b, body: a]

- name: throttle frees a concurrent place when the message ends
  steps: [throttle: { constant: 1, mode: ConcurrentRequests, rejectExecution: true }, log: in]
  send: [body: a, body: b]

- name: a repeat skips only the nested steps, and a failure forgets its key
  routes: &memory
    - beans: [{ name: seen, type: org.apache.camel.support.processor.idempotent.MemoryIdempotentRepository }]
  steps:
    - idempotentConsumer: { header: id, idempotentRepository: seen, steps: &new [log: 'new ${body}'] }
    - log: after [${exchangeProperty.CamelDuplicateMessage}]
    - validate: &good { simple: "${body} != 'bad'" }
  send: &repeats
    - { body: bad, headers: { id: 1 } }
    - { body: a, headers: { id: 1 } }
    - { body: b, headers: { id: '1' } }
    - { body: c }

- name: completionEager confirms before the later steps
  routes: *memory
  steps:
    - idempotentConsumer: { header: id, idempotentRepository: seen, completionEager: true, steps: *new }
    - validate: *good
  send: *repeats

- name: a failure keeps its key when told to, and repeats may pass
  routes: *memory
  steps:
    - idempotentConsumer:
        header: id
        idempotentRepository: '#seen'
        removeOnFailure: false
        skipDuplicate: false
        steps: [log: '${body} [${exchangeProperty.CamelDuplicateMessage}]', validate: *good]
  send: *repeats

- name: a key is added at the end when not eager
  routes: *memory
  steps: [idempotentConsumer: { header: id, idempotentRepository: seen, eager: false, steps: *new }, validate: *good]
  send: *repeats

- name: each part of a split settles its own key
  routes: *memory
  steps:
    - split:
        simple: ${body}
        steps: [idempotentConsumer: { simple: '${body}', idempotentRepository: seen, steps: *new }, validate: *good]
  send: [body: [a, bad, a], body: [a, bad]]

- name: aggregate by size and key
  steps:
    - aggregate:
        correlationExpression: { header: k }
        aggregationStrategy: &bodies '#class:org.apache.camel.processor.aggregate.GroupedBodyAggregationStrategy'
        completionSize: 2
        steps: &group
          - split: { simple: '${body}', steps: [log: 'member ${body}'] }
          - log: ${header.n} ${exchangeProperty.CamelAggregatedSize} ${exchangeProperty.CamelAggregatedCompletedBy} ${exchangeProperty.CamelAggregatedCorrelationKey}
  send:
    - { body: a, headers: { k: 1, n: first } }
    - { body: b, headers: { k: 2 } }
    - { body: c, headers: { k: 1, n: last } }
    - { body: d }
  until: { logs: 3 }

- name: aggregate by timeout
  steps:
    - aggregate:
        correlationExpression: { constant: all }
        aggregationStrategy: *bodies
        completionTimeout: 400
        completionTimeoutCheckerInterval: 50
        steps: *group
  send: [body: a, body: b]
  until: { logs: 3 }

- name: aggregate until the newest message says so, then close the key
  steps:
    - aggregate:
        correlationExpression: { constant: all }
        aggregationStrategy: *bodies
        completionPredicate: { simple: "${body} == 'end'" }
        eagerCheckCompletion: true
        closeCorrelationKeyOnCompletion: 10
        steps: *group
  send: [body: a, body: end, body: late]
  until: { logs: 3 }

- name: the completion predicate sees the aggregate
  steps:
    - aggregate:
        correlationExpression: { constant: all }
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.UseLatestAggregationStrategy'
        completionPredicate: { simple: '${exchangeProperty.CamelAggregatedSize} == 2' }
        steps: *group
  send: [body: a, body: b, body: c]
  until: { logs: 2 }

- name: a size from the message, bad keys ignored, and a failing output
  steps:
    - aggregate:
        correlationExpression: { header: k }
        ignoreInvalidCorrelationKeys: true
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.StringAggregationStrategy'
        completionSizeExpression: { header: size }
        steps: [log: '${body}', validate: { constant: 'false' }]
  send: [{ body: a, headers: { k: 1, size: 2 } }, body: none, { body: b, headers: { k: 1, size: '2' } }]
  until: { logs: 1 }

- name: grouped messages
  steps:
    - aggregate:
        correlationExpression: { constant: all }
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.GroupedMessageAggregationStrategy'
        completionSize: 2
        steps: &members
          - log: ${body.size()} [${header.n}]
          - split: { simple: '${body}', steps: [log: '${body} ${header.n}'] }
  send: [{ body: a, headers: { n: 1 } }, { body: b, headers: { n: 2 } }]
  until: { logs: 3 }

- name: grouped exchanges
  steps:
    - aggregate:
        correlationExpression: { constant: all }
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.GroupedExchangeAggregationStrategy'
        completionSize: 2
        steps: *members
  send: [{ body: a, headers: { n: 1 } }, { body: b, headers: { n: 2 } }]
  until: { logs: 3 }
  differs:
    reason: Splitting grouped exchanges gives each one's body and headers, as with grouped messages. Camel gives a Java object.
    gives: { logs/1: INFO a 1, logs/2: INFO b 2 }

- name: a group as text
  steps:
    - aggregate:
        { correlationExpression: { constant: all }, aggregationStrategy: *bodies, completionSize: 1, steps: [log: '${body}'] }
  send: { body: a }
  until: { logs: 1 }
  differs:
    reason: As text, a list of grouped bodies shows its members, as any list does. Camel shows only how many there are.
    gives: { logs/0: 'INFO [a]' }

- name: aggregate needs a way to complete
  steps: [aggregate: { correlationExpression: { constant: all }, aggregationStrategy: *bodies, steps: *group }]

- name: a breaker falls back, and opens
  steps:
    - circuitBreaker:
        resilience4jConfiguration: &touchy { minimumNumberOfCalls: 2, slidingWindowSize: 2 }
        steps: &guarded
          - log: trying ${body}
          - setHeader: { name: tried, constant: 'yes' }
          - validate: *good
        onFallback: { steps: [log: 'fallback ${body} [${header.tried}]', setBody: { constant: fallback }] }
    - log: &verdict ${exchangeProperty.CamelCircuitBreakerSuccessfulExecution} ${exchangeProperty.CamelCircuitBreakerResponseFromFallback} ${exchangeProperty.CamelCircuitBreakerResponseShortCircuited}
  send: &opening [body: a, body: bad, body: b]

- name: a breaker with no fallback
  steps: [circuitBreaker: { resilience4jConfiguration: *touchy, steps: *guarded }, log: *verdict]
  send: *opening

- name: an open breaker throws when told to
  steps:
    - circuitBreaker:
        resilience4jConfiguration:
          { minimumNumberOfCalls: 2, slidingWindowSize: 2, throwExceptionWhenHalfOpenOrOpenState: true }
        steps: *guarded
  send: *opening

- name: a breaker times out
  steps:
    - circuitBreaker:
        resilience4jConfiguration: { timeoutEnabled: true, timeoutDuration: 50 }
        steps: [delay: { constant: 2000, asyncDelayed: false }]
        onFallback: { steps: [setBody: { constant: late }] }

- name: onException does not reach inside a breaker
  routes:
    - onException: { exception: [java.lang.Exception], handled: { constant: 'true' }, steps: [log: handler] }
  steps: [circuitBreaker: { steps: *guarded, onFallback: { steps: [log: fallback] } }, log: after]
  send: { body: bad }
