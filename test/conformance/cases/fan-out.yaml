- name: multicast gives each step a copy, and the last reply goes on
  steps:
    - multicast:
        steps:
          - pipeline:
              steps:
                - setHeader: { name: first, constant: a }
                - setBody: { simple: '${body}-a' }
          - log: ${body} [${header.first}] ${exchangeProperty.CamelMulticastIndex} ${exchangeProperty.CamelMulticastComplete}
          - step:
              steps:
                - setVariable: { name: v, constant: b }
                - setProperty: { name: p, constant: b }
                - setBody: { simple: '${body}-b' }
    - log: after [${exchangeProperty.CamelMulticastIndex}]
  send: { body: x }

- name: multicast carries on past a failure, which then goes on
  steps:
    - multicast:
        steps: &failing
          - setBody: { constant: first }
          - throwException: { exceptionType: java.lang.IllegalStateException, message: no }
          - log: third
    - log: after
  send: { body: x }

- name: multicast stops on a failure when told to
  steps: [multicast: { stopOnException: true, steps: *failing }]
  send: { body: x }

- name: a stop in an early branch ends only that branch
  steps: [multicast: { steps: [stop: {}, log: second] }, log: after]

- name: a stop in the last branch
  steps: [multicast: { steps: [log: first, stop: {}] }, log: after]

- name: a handled failure in an early branch
  routes: &handling
    - onException:
        exception: [java.lang.IllegalStateException]
        handled: { constant: 'true' }
        steps: [setBody: { constant: handled }]
  steps: [multicast: { steps: *failing }, log: after]
  send: { body: x }

- name: a handled failure stops the multicast when told to
  routes: *handling
  steps: [multicast: { stopOnException: true, steps: *failing }, log: after]
  send: { body: x }

- name: grouped bodies, in parallel, keep the order of the branches
  steps:
    - multicast:
        parallelProcessing: true
        aggregationStrategy: &bodies '#class:org.apache.camel.processor.aggregate.GroupedBodyAggregationStrategy'
        steps:
          - pipeline:
              steps: [delay: { constant: 30 }, setHeader: { name: h, constant: a }, setBody: { constant: a }]
          - pipeline: { steps: [setHeader: { name: h, constant: b }, setBody: { constant: b }] }

- name: the original goes on under UseOriginal
  steps:
    - multicast:
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.UseOriginalAggregationStrategy'
        steps: [setBody: { constant: a }, setBody: { constant: b }]
  send: { body: x }

- name: split gathers its parts
  steps:
    - split: { simple: '${body}', aggregationStrategy: *bodies, steps: &mark [setBody: { simple: '<${body}>' }] }
    - log: after [${exchangeProperty.CamelSplitIndex}]
  send: [body: [a, b], body: [a], body: []]

- name: split joins text
  routes:
    - beans:
        - name: joined
          type: org.apache.camel.processor.aggregate.StringAggregationStrategy
          properties: { delimiter: ';' }
  steps: [split: { simple: '${body}', aggregationStrategy: '#joined', steps: *mark }]
  send: { body: [a, 2] }

- name: split keeps the latest part
  steps:
    - split:
        simple: ${body}
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.UseLatestAggregationStrategy'
        steps: *mark
  send: { body: [a, b] }

- name: a later part fails under a grouping strategy
  steps:
    - split: { simple: '${body}', aggregationStrategy: *bodies, steps: [validate: { simple: "${body} == 'a'" }] }
  send: { body: [a, b] }
  differs:
    reason: A part that fails always fails the message. Under most aggregation strategies Camel drops the failure and reports success. Use doTry in the part to go on.
    gives: { replies/0/exception: { class: org.apache.camel.support.processor.PredicateValidationException } }

- name: recipientList reads text or a list
  routes: &services
    - from: { uri: 'direct:a', steps: [log: 'a ${body}', setHeader: { name: a, constant: a }, setBody: { constant: A }] }
    - from:
        uri: direct:b
        steps: [log: 'b ${body}', setVariable: { name: b, constant: b }, setBody: { constant: B }]
    - from: { uri: 'direct:bad', steps: [throwException: { exceptionType: java.lang.IllegalStateException, message: no }] }
  steps: [recipientList: { header: to }]
  send:
    - { body: x, headers: { to: 'direct:a, direct:b' } }
    - { body: x, headers: { to: ['direct:b', 'direct:a'] } }
    - { body: x }
    - { body: x, headers: { to: '' } }
    - { body: x, headers: { to: 'direct:bad,direct:a' } }
    - { body: x, headers: { to: 'direct:a,nowhere:b' } }

- name: recipientList skips invalid endpoints and gathers replies
  routes: *services
  steps:
    - recipientList:
        constant: direct:a;nowhere:b;direct:b
        delimiter: ;
        ignoreInvalidEndpoints: true
        aggregationStrategy: *bodies
  send: { body: x }

- name: enrich takes the reply
  routes: *services
  steps: [enrich: { simple: 'direct:${body}' }]
  send: [{ body: a, headers: { h: kept } }, body: b, body: bad]

- name: enrich into a variable
  routes: *services
  steps: [enrich: { constant: 'direct:a', variableSend: out, variableReceive: in }]
  send: { body: x, variables: { out: sent } }

- name: enrich keeps the original
  routes: *services
  steps:
    - enrich:
        constant: direct:a
        aggregationStrategy: '#class:org.apache.camel.processor.aggregate.UseOriginalAggregationStrategy'
  send: { body: x }

- name: enrich with grouped bodies
  routes: *services
  steps: [enrich: { constant: 'direct:a', aggregationStrategy: *bodies }]
  send: { body: x }

- name: wireTap leaves the message alone
  routes: *services
  steps: [wireTap: { uri: 'direct:${body}' }]
  send: [body: bad, body: a]
  until: { logs: 1 }

- name: pollEnrich takes a file
  files: { in/a.txt: hello }
  steps:
    - pollEnrich: { simple: 'file:{{dir}}/in?fileName=${header.h}&noop=true&initialDelay=0', timeout: 2000 }
    - log: '[${body}] ${header.h} ${header.CamelFileName}'
    - removeHeaders: { pattern: 'Camel*' }
    - convertBodyTo: String
  send: [{ body: x, headers: { h: a.txt }, variables: { v: mine } }, { body: x, headers: { h: none.txt } }]

- name: poll takes a file into a variable
  files: { in/a.txt: hello }
  steps:
    - poll: { uri: 'file:{{dir}}/in?noop=true&initialDelay=0', variableReceive: got }
    - log: ${body} ${variable.got}
  send: { body: x }
  ignore: [replies/*/variables]

- name: stepId is that of the innermost step, and none outside
  steps:
    - step:
        id: outer
        steps:
          - log: a [${stepId}]
          - step: { id: inner, steps: [log: 'b [${stepId}]'] }
          - log: c [${stepId}]
    - log: d [${stepId}]

- name: stepId ends when a failure leaves its step
  steps:
    - doTry:
        steps:
          - step:
              id: failing
              steps: [throwException: { exceptionType: java.io.IOException, message: no }]
        doCatch:
          - exception: [java.io.IOException]
            steps: [log: 'caught [${stepId}]']
