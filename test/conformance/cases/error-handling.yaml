- name: onException without handled runs its steps and still fails
  routes:
    - onException: { exception: &any [java.lang.Exception], steps: &note [log: 'clause ${exception.message} ${body}'] }
    - &failing
      route:
        id: main
        from:
          uri: direct:start
          steps:
            - setBody: { constant: changed }
            - setHeader: { name: h, constant: changed }
            - &fail { throwException: { exceptionType: java.lang.IllegalStateException, message: state } }
            - log: after
  send: &original { body: original, headers: { h: original } }

- name: handled ends the route well
  routes:
    - &handled { onException: { exception: *any, handled: &yes { constant: 'true' }, steps: *note } }
    - *failing

- name: continued resumes after the failed step
  routes:
    - &continued { onException: { exception: *any, continued: *yes, steps: *note } }
    - *failing

- name: handled with no steps
  routes:
    - onException: { exception: *any, handled: *yes }
    - *failing

- name: continued with no steps
  routes:
    - onException: { exception: *any, continued: *yes }
  steps:
    - *fail
    - log: 'after ${exception.message}'

- name: handled is a predicate, asked before the steps
  routes:
    - onException: { exception: *any, handled: { simple: '${body} == 1' }, steps: [setBody: { constant: '1' }] }
  steps:
    - *fail
  send: [body: 1, body: 2]

- name: handled and continued together
  routes:
    - onException: { exception: *any, handled: *yes, continued: *yes, steps: *note }
    - *failing

- name: the nearest class wins
  routes:
    - onException: { exception: *any, handled: *yes, steps: [log: any] }
    - onException: { exception: [java.lang.RuntimeException], handled: *yes, steps: [log: runtime] }
    - onException: { exception: [java.io.IOException], handled: *yes, steps: [log: io] }
    - *failing

- name: of two clauses for one class
  routes:
    - onException: { exception: *any, handled: *yes, steps: [log: first] }
    - onException: { exception: *any, handled: *yes, steps: [log: second] }
    - *failing

- name: of two clauses for the very class
  routes:
    - onException: { exception: [java.lang.IllegalStateException], handled: *yes, steps: [log: first] }
    - onException: { exception: [java.lang.IllegalStateException], handled: *yes, steps: [log: second] }
    - *failing

- name: no clause matches
  routes:
    - onException: { exception: [java.io.IOException], handled: *yes, steps: [log: io] }
    - *failing

- name: onWhen narrows a clause
  routes:
    - onException: { exception: *any, onWhen: { simple: '${body} == 1' }, handled: *yes, steps: [log: narrow] }
    - onException: { exception: *any, handled: *yes, steps: [log: wide] }
  steps:
    - *fail
  send: [body: 1, body: 2]

- name: onWhen after a wide clause
  routes:
    - onException: { exception: *any, handled: *yes, steps: [log: wide] }
    - onException: { exception: *any, onWhen: { simple: '${body} == 1' }, handled: *yes, steps: [log: narrow] }
  steps:
    - *fail
  send: [body: 1, body: 2]

- name: onWhen sees the exception
  routes:
    - onException: { exception: *any, onWhen: { simple: '${exception.message} == "state"' }, handled: *yes, steps: [log: narrow] }
    - *failing

- name: the innermost cause is matched first
  routes:
    - onException: { exception: [org.apache.camel.RuntimeCamelException], handled: *yes, steps: [log: outer] }
    - onException: { exception: [java.lang.IndexOutOfBoundsException], handled: *yes, steps: [log: inner] }
  steps:
    - setBody: { simple: '${body.substring(9)}' }
  send: { body: abc }

- name: a wide match of the cause against the very class of the wrapper
  routes:
    - onException: { exception: *any, handled: *yes, steps: [log: any] }
    - onException: { exception: [org.apache.camel.language.bean.RuntimeBeanExpressionException], handled: *yes, steps: [log: wrapper] }
  steps:
    - setBody: { simple: '${body.substring(9)}' }
  send: { body: abc }

- name: a failure in a clause is not handled again
  routes:
    - onException: { exception: [java.lang.IllegalStateException], handled: *yes, steps: [log: clause, throwException: { exceptionType: java.io.IOException, message: io }, log: never] }
    - onException: { exception: [java.io.IOException], handled: *yes, steps: [log: io] }
    - *failing

- name: a failure in a route that a clause calls
  routes:
    - onException: { exception: [java.lang.IllegalStateException], handled: *yes, steps: [log: clause, to: 'direct:sub', log: later] }
    - onException: { exception: [java.io.IOException], handled: *yes, steps: [log: io] }
    - *failing
    - route: { id: sub, from: { uri: 'direct:sub', steps: [throwException: { exceptionType: java.io.IOException, message: io }] } }

- name: a clause calls a route that fails in the same way
  routes:
    - onException: { exception: *any, handled: *yes, steps: [log: clause, to: 'direct:sub', log: later] }
    - *failing
    - route: { id: sub, from: { uri: 'direct:sub', steps: [*fail] } }

- name: stop in a clause
  routes:
    - onException: { exception: *any, steps: [log: clause, stop: {}, log: never] }
    - *failing

- name: stop in a continued clause
  routes:
    - onException: { exception: *any, continued: *yes, steps: [log: clause, stop: {}] }
    - *failing

- name: useOriginalMessage
  routes:
    - onException: { exception: *any, useOriginalMessage: true, handled: *yes, steps: *note }
    - *failing
  send: *original

- name: useOriginalBody
  routes:
    - onException: { exception: *any, useOriginalBody: true, handled: *yes, steps: *note }
    - *failing
  send: *original
  differs:
    reason: Camel fails before the clause runs, unless something else turns on the keeping of originals. Arriero restores the body.
    gives: { replies/0/body: original, replies/0/exception: $absent, logs: [INFO clause state original] }

- name: the original is that of the first route
  routes:
    - onException: { exception: *any, useOriginalMessage: true, handled: *yes, steps: *note }
    - route: { id: sub, from: { uri: 'direct:sub', steps: [*fail] } }
  steps:
    - setBody: { constant: changed }
    - to: direct:sub
  send: *original

- name: the original of a split part
  routes:
    - onException: { exception: *any, useOriginalMessage: true, handled: *yes, steps: *note }
  steps:
    - split: { simple: '${body}', steps: [setBody: { constant: changed }, *fail] }
  send: { body: 'a,b' }

- name: redelivery repeats only the failed step
  routes:
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 }, steps: [log: '${header.CamelRedeliveryCounter}/${header.CamelRedeliveryMaxCounter} ${header.CamelRedelivered}'] }
    - route: { id: sub, from: { uri: 'direct:sub', steps: [log: once, *fail] } }
  steps:
    - log: before
    - to: direct:sub

- name: the headers of redelivery after handled
  routes:
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 }, handled: *yes, steps: [log: '${header.CamelRedeliveryCounter}/${header.CamelRedeliveryMaxCounter} ${header.CamelRedelivered}'] }
    - *failing

- name: the headers of redelivery after continued
  routes:
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 }, continued: *yes, steps: [log: '${header.CamelRedeliveryCounter}/${header.CamelRedeliveryMaxCounter} ${header.CamelRedelivered}'] }
    - *failing

- name: the headers of redelivery with none
  routes:
    - onException: { exception: *any, steps: [log: '${header.CamelRedeliveryCounter}/${header.CamelRedeliveryMaxCounter} ${header.CamelRedelivered}'] }
    - *failing

- name: a route with no error handler is repeated whole, from the same message
  routes:
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 3, redeliveryDelay: 0 } }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: '${header.CamelRedeliveryCounter}/${header.CamelRedeliveryMaxCounter} ${header.CamelRedelivered}', setBody: { simple: '${body}x' }, setVariable: { name: v, simple: '${variable.v}x' }, filter: { simple: '${header.CamelRedeliveryCounter} != 2', steps: [*fail] }] } }
  steps:
    - to: direct:sub
    - log: after
  send: { body: a }

- name: retryWhile decides in place of the maximum
  routes:
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 0, redeliveryDelay: 0 }, retryWhile: { simple: '${header.CamelRedeliveryCounter} < 3' }, steps: [log: '${header.CamelRedeliveryCounter}/${header.CamelRedeliveryMaxCounter} ${header.CamelRedelivered}'] }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: try, *fail] } }
  steps:
    - to: direct:sub

- name: a delay pattern
  routes:
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 2, delayPattern: '0:1;2:5' } }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: try, *fail] } }
  steps:
    - to: direct:sub

- name: the default error handler redelivers
  routes:
    - errorHandler: { defaultErrorHandler: { redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 } } }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: try, *fail] } }
  steps:
    - to: direct:sub

- name: a clause with steps and no policy under a handler that redelivers
  routes:
    - errorHandler: { defaultErrorHandler: { redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 } } }
    - *handled
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: try, *fail] } }
  steps:
    - to: direct:sub

- name: a clause with no steps and no policy under a handler that redelivers
  routes:
    - errorHandler: { defaultErrorHandler: { redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 } } }
    - onException: { exception: *any, handled: *yes }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: try, *fail] } }
  steps:
    - to: direct:sub

- name: a clause with part of a policy under a handler that redelivers
  routes:
    - errorHandler: { defaultErrorHandler: { redeliveryPolicy: { maximumRedeliveries: 2, redeliveryDelay: 0 } } }
    - onException: { exception: *any, redeliveryPolicy: { redeliveryDelay: 1 }, handled: *yes, steps: [log: clause] }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [log: try, *fail] } }
  steps:
    - to: direct:sub

- name: a dead letter channel
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing
  send: *original

- name: a dead letter channel with redelivery and the original
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead', useOriginalMessage: true, redeliveryPolicy: { maximumRedeliveries: 1, redeliveryDelay: 0 } } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing
  send: *original

- name: a dead letter channel that fails
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - route: { id: dead, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:dead', steps: [log: dead, throwException: { exceptionType: java.io.IOException, message: io }] } }
    - *failing

- name: a dead letter channel that fails under itself
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: dead, throwException: { exceptionType: java.io.IOException, message: io }] } }
    - *failing

- name: a dead letter channel that passes its failure on
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead', deadLetterHandleNewException: false } }
    - route: { id: dead, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:dead', steps: [log: dead, throwException: { exceptionType: java.io.IOException, message: io }] } }
    - *failing

- name: a clause with steps replaces the dead letter channel
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - onException: { exception: *any, steps: *note }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing

- name: a clause with no steps keeps the dead letter channel
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - onException: { exception: *any, redeliveryPolicy: { maximumRedeliveries: 1, redeliveryDelay: 0 } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing

- name: a continued clause with no steps under a dead letter channel
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - onException: { exception: *any, continued: *yes }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing

- name: handled false under a dead letter channel
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - onException: { exception: *any, handled: { constant: 'false' }, steps: *note }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing

- name: a clause that fails under a dead letter channel
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - onException: { exception: *any, steps: [throwException: { exceptionType: java.io.IOException, message: io }] }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing

- name: a dead letter channel in a route
  routes:
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - route: { id: start, errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }, from: { uri: 'direct:start', steps: [*fail] } }

- name: an error handler by reference
  routes:
    - errorHandler: { deadLetterChannel: { id: letters, deadLetterUri: 'direct:dead' } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - route: { id: start, errorHandlerRef: letters, from: { uri: 'direct:start', steps: [*fail] } }

- name: an error handler as a bean
  routes:
    - beans: [{ name: letters, type: org.apache.camel.builder.DeadLetterChannelBuilder, properties: { deadLetterUri: 'direct:dead' } }]
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - route: { id: start, errorHandlerRef: letters, from: { uri: 'direct:start', steps: [*fail] } }

- name: no error handler turns the clauses off
  routes:
    - *handled
    - route: { id: start, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:start', steps: [*fail] } }

- name: handled in a called route ends the caller too
  routes:
    - *handled
    - route: { id: sub, from: { uri: 'direct:sub', steps: [*fail] } }
  steps:
    - to: direct:sub
    - log: after

- name: continued in a called route
  routes:
    - *continued
    - route: { id: sub, from: { uri: 'direct:sub', steps: [*fail, log: rest] } }
  steps:
    - to: direct:sub
    - log: after

- name: continued inside a filter
  routes:
    - *continued
  steps:
    - filter: { constant: 'true', steps: [*fail, log: rest] }
    - log: after

- name: a predicate that fails
  routes:
    - *continued
  steps:
    - filter: { simple: '${body.substring(9)} == 1', steps: [log: inside] }
    - log: after
  send: { body: abc }
  ignore: [logs/0]

- name: a called route with the default handler keeps its failure from the caller
  routes:
    - routeConfiguration: { id: mine, onException: [{ onException: { exception: *any, handled: *yes, steps: [log: caller] } }] }
    - route: { id: sub, from: { uri: 'direct:sub', steps: [*fail] } }
    - route: { id: start, routeConfigurationId: mine, from: { uri: 'direct:start', steps: [to: 'direct:sub'] } }

- name: a called route with no handler leaves its failure to the caller
  routes:
    - routeConfiguration: { id: mine, onException: [{ onException: { exception: *any, handled: *yes, steps: [log: caller] } }] }
    - route: { id: sub, errorHandler: { noErrorHandler: {} }, from: { uri: 'direct:sub', steps: [*fail] } }
    - route: { id: start, routeConfigurationId: mine, from: { uri: 'direct:start', steps: [to: 'direct:sub'] } }

- name: a configuration with no id covers the routes that name none
  routes:
    - routeConfiguration: { onException: [{ onException: { exception: *any, handled: *yes, steps: [log: all] } }] }
    - routeConfiguration: { id: mine, onException: [{ onException: { exception: *any, handled: *yes, steps: [log: mine] } }] }
    - *failing
    - route: { id: sub, routeConfigurationId: mine, from: { uri: 'direct:sub', steps: [*fail] } }
  send: [{}, to: 'direct:sub']

- name: a route that names a configuration loses the one with no id
  routes:
    - routeConfiguration: { onException: [{ onException: { exception: *any, handled: *yes, steps: [log: all] } }] }
    - routeConfiguration: { id: mine, onException: [{ onException: { exception: [java.io.IOException], handled: *yes, steps: [log: mine] } }] }
    - route: { id: start, routeConfigurationId: mine, from: { uri: 'direct:start', steps: [*fail] } }

- name: configurations by list and wildcard
  routes:
    - routeConfiguration: { id: one, onException: [{ onException: { exception: [java.io.IOException], handled: *yes, steps: [log: io] } }] }
    - routeConfiguration: { id: two, onException: [{ onException: { exception: *any, handled: *yes, steps: [log: two] } }] }
    - route: { id: start, routeConfigurationId: 'one,tw*', from: { uri: 'direct:start', steps: [*fail] } }

- name: a configuration that does not exist
  routes:
    - route: { id: start, routeConfigurationId: nothing, from: { uri: 'direct:start', steps: [log: ran] } }

- name: a configuration with an error handler
  routes:
    - routeConfiguration: { errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
    - *failing

- name: a clause of the file against one of a configuration
  routes:
    - routeConfiguration: { onException: [{ onException: { exception: *any, handled: *yes, steps: [log: configured] } }] }
    - onException: { exception: *any, handled: *yes, steps: [log: file] }
    - *failing

- name: a clause after a route
  routes:
    - *failing
    - *handled
  differs:
    reason: Camel refuses an onException that follows a route. Arriero applies it to all the routes of its file.
    gives: { .: { replies: [{ body: changed, headers: { h: changed } }], logs: [INFO clause state changed] } }

- name: a clause among the steps
  routes:
    - route: { id: sub, from: { uri: 'direct:sub', steps: [log: other] } }
  steps:
    - onException: { exception: *any, handled: *yes, steps: [log: own] }
    - *fail

- name: clauses are off inside doTry
  routes:
    - *handled
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: *any, steps: [log: caught] }] }
    - log: after

- name: clauses are off in a route called from doTry
  routes:
    - *handled
    - route: { id: sub, from: { uri: 'direct:sub', steps: [*fail] } }
  steps:
    - doTry: { steps: [to: 'direct:sub'], doCatch: [{ exception: *any, steps: [log: caught] }] }
    - log: after

- name: a split inside doTry
  routes:
    - *handled
  steps:
    - doTry: { steps: [split: { simple: '${body}', steps: [*fail] }], doCatch: [{ exception: *any, steps: [log: caught] }] }
    - log: after
  send: { body: 'a,b' }

- name: a failure that doTry does not catch
  routes:
    - *handled
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: [java.io.IOException], steps: [log: caught] }] }
    - log: after

- name: a failure in doCatch
  routes:
    - *handled
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: *any, steps: [throwException: { exceptionType: java.io.IOException, message: io }] }] }
    - log: after

- name: a failure in a route that doCatch calls
  routes:
    - *handled
    - route: { id: sub, from: { uri: 'direct:sub', steps: [throwException: { exceptionType: java.io.IOException, message: io }] } }
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: *any, steps: [to: 'direct:sub'] }] }
    - log: after

- name: clauses are on again after doTry
  routes:
    - *handled
  steps:
    - doTry: { steps: [*fail], doCatch: [{ exception: *any, steps: [log: caught] }] }
    - throwException: { exceptionType: java.io.IOException, message: io }

- name: handled in a split part
  routes:
    - *handled
  steps:
    - split: { simple: '${body}', steps: [filter: { simple: '${body} == "b"', steps: [*fail] }, log: 'part ${body}'] }
    - log: after
  send: { body: 'a,b,c' }

- name: handled in the last split part
  routes:
    - *handled
  steps:
    - split: { simple: '${body}', steps: [filter: { simple: '${body} == "b"', steps: [*fail] }, log: 'part ${body}'] }
    - log: after
  send: { body: 'a,b' }

- name: handled in a split part with stopOnException
  routes:
    - *handled
  steps:
    - split: { simple: '${body}', stopOnException: true, steps: [filter: { simple: '${body} == "b"', steps: [*fail] }, log: 'part ${body}'] }
    - log: after
  send: { body: 'a,b,c' }

- name: continued in a split part
  routes:
    - *continued
  steps:
    - split: { simple: '${body}', steps: [filter: { simple: '${body} == "b"', steps: [*fail] }, log: 'part ${body}'] }
    - log: after
  send: { body: 'a,b,c' }

- name: not handled in a split part
  routes:
    - onException: { exception: *any, steps: *note }
  steps:
    - split: { simple: '${body}', steps: [filter: { simple: '${body} == "b"', steps: [*fail] }, log: 'part ${body}'] }
    - log: after
  send: { body: 'a,b,c' }

- name: a dead letter from a split part
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
  steps:
    - split: { simple: '${body}', steps: [filter: { simple: '${body} == "b"', steps: [*fail] }, log: 'part ${body}'] }
    - log: after
  send: { body: 'a,b,c' }

- name: handled in a transaction
  routes:
    - *handled
  steps:
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (1)
    - *fail
  sql: CREATE TABLE t (n int)
  rows: [SELECT n FROM t]

- name: not handled in a transaction
  routes:
    - onException: { exception: *any, steps: *note }
  steps:
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (1)
    - *fail
  sql: CREATE TABLE t (n int)
  rows: [SELECT n FROM t]

- name: continued in a transaction
  routes:
    - *continued
  steps:
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (1)
    - *fail
    - to: sql:INSERT INTO t VALUES (2)
  sql: CREATE TABLE t (n int)
  rows: [SELECT n FROM t]

- name: markRollbackOnly in a clause
  routes:
    - onException: { exception: *any, handled: *yes, steps: [log: clause, rollback: { markRollbackOnly: true }] }
  steps:
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (1)
    - *fail
  sql: CREATE TABLE t (n int)
  rows: [SELECT n FROM t]

- name: rollback
  routes:
    - route: { id: sub, from: { uri: 'direct:sub', steps: [log: other] } }
  steps:
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (1)
    - rollback: { message: undo }
    - log: after
  sql: CREATE TABLE t (n int)
  rows: [SELECT n FROM t]

- name: a dead letter channel and a transaction
  routes:
    - errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }
    - route: { id: dead, from: { uri: 'direct:dead', steps: [log: 'dead ${body} ${exception.message} ${exchangeProperty.CamelFailureRouteId}'] } }
  steps:
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (1)
    - *fail
  sql: CREATE TABLE t (n int)
  rows: [SELECT n FROM t]

- name: a handled failure over HTTP
  routes:
    - onException: { exception: *any, handled: *yes, steps: [setBody: { constant: sorry }] }
    - from: { uri: 'platform-http:/x', steps: [*fail] }
  send: { http: GET /x }

- name: onCompletion
  routes:
    - onCompletion: { steps: [log: 'done ${body} ${exception.message}', setBody: { constant: late }] }
  steps:
    - filter: { simple: '${body} == 2', steps: [*fail] }
    - log: after
  send: [body: 1, body: 2]

- name: onCompletion by outcome
  routes:
    - onCompletion: { onCompleteOnly: true, steps: [log: well] }
    - onCompletion: { onFailureOnly: true, steps: [log: badly] }
  steps:
    - filter: { simple: '${body} == 2', steps: [*fail] }
  send: [body: 1, body: 2]

- name: onCompletion after a handled failure
  routes:
    - *handled
    - onCompletion: { onCompleteOnly: true, steps: [log: well] }
    - onCompletion: { onFailureOnly: true, steps: [log: badly] }
  steps:
    - filter: { simple: '${body} == 2', steps: [*fail] }
  send: [body: 1, body: 2]

- name: onCompletion with a called route
  routes:
    - onCompletion: { steps: [log: done] }
    - route: { id: sub, from: { uri: 'direct:sub', steps: [log: sub] } }
  steps:
    - to: direct:sub
    - log: after

- name: onCompletion with onWhen and a failure of its own
  routes:
    - onCompletion: { onWhen: { simple: '${body} == 1' }, steps: [log: done, *fail] }
  steps:
    - log: ran
  send: [body: 1, body: 2]

- name: a precondition
  routes:
    - route: { id: start, precondition: '${properties:n} == 1', from: { uri: 'direct:start', steps: [log: one] } }
    - route: { precondition: "'{{n}}' == '2'", from: { uri: 'direct:start', steps: [log: two] } }
  properties: { n: 1 }

- name: options that every endpoint takes
  routes:
    - route: { id: sub, nodePrefixId: p, logMask: false, shutdownRoute: Default, from: { uri: 'direct:sub', steps: [log: sub] } }
  steps:
    - to: direct:sub?lazyStartProducer=true&bridgeErrorHandler=true&exchangePattern=InOnly

- name: a clause of another file
  files: { other.camel.yaml: "- onException: { exception: [java.lang.Exception], steps: [log: other] }" }
  steps: [*fail]

- name: an error handler of another file
  files: { other.camel.yaml: "- errorHandler: { deadLetterChannel: { deadLetterUri: 'direct:dead' } }" }
  routes: [from: { uri: 'direct:dead', steps: [log: dead] }]
  steps: [*fail]

- name: a configuration of another file
  files:
    other.camel.yaml: "- routeConfiguration: { onException: [onException: { exception: [java.lang.Exception], steps: [log: other] }] }"
  steps: [*fail]
