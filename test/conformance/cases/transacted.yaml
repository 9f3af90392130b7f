- name: a failure undoes the steps before and after transacted
  sql: &table CREATE TABLE t (n int PRIMARY KEY)
  steps:
    - to: sql:INSERT INTO t VALUES (:#a)?dataSource=#estado
    - transacted: {}
    - to: sql:INSERT INTO t VALUES (:#b)?dataSource=#estado
  send: [headers: { a: 1, b: 2 }, headers: { a: 3, b: 3 }]
  rows: &all [SELECT n FROM t ORDER BY n]

- name: without transacted each statement commits
  sql: *table
  steps:
    - &insert { to: 'sql:INSERT INTO t VALUES (:#${body})?dataSource=#estado' }
    - &fail { throwException: { exceptionType: java.lang.IllegalStateException, message: no } }
  send: { body: 1 }
  rows: *all

- name: split parts share the transaction
  sql: *table
  steps:
    - transacted: {}
    - split: { simple: '${body}', steps: [*insert] }
  send: [body: [1, 2], body: [3, 1, 4]]
  rows: *all

- name: a direct call shares the transaction
  sql: *table
  routes: [from: { uri: 'direct:insert', steps: [*insert] }]
  steps: [transacted: {}, to: 'direct:insert', *fail]
  send: { body: 1 }
  rows: *all

- name: a transacted route joins the transaction of its caller
  sql: *table
  routes: &inner [from: { uri: 'direct:insert', steps: [transacted: {}, *insert] }]
  steps: [transacted: {}, to: 'direct:insert', *fail]
  send: { body: 1 }
  rows: *all

- name: a transacted route commits before its plain caller fails
  sql: *table
  routes: *inner
  steps: [to: 'direct:insert', *fail]
  send: { body: 1 }
  rows: *all

- name: a caller catches the failure of a transacted route
  sql: *table
  routes: [from: { uri: 'direct:insert', steps: [transacted: {}, *insert, *fail] }]
  steps:
    - doTry:
        steps: [to: 'direct:insert']
        doCatch: &catch [{ exception: [java.lang.Exception], steps: [setBody: { constant: caught }] }]
  send: { body: 1 }
  rows: *all

- name: a caught exception lets the transaction commit
  sql: *table
  steps: [transacted: {}, *insert, doTry: { steps: [*fail], doCatch: *catch }]
  send: { body: 1 }
  rows: *all

- name: stop commits
  sql: *table
  steps: [transacted: {}, *insert, stop: {}, *fail]
  send: { body: 1 }
  rows: *all

- name: the transaction sees its own rows
  sql: *table
  steps: [transacted: {}, *insert, to: 'sql:SELECT count(*) FROM t?dataSource=#estado&outputType=SelectOne']
  send: { body: 1 }

- name: transacted may hold the steps itself
  sql: *table
  steps: [transacted: { steps: [*insert, *fail] }]
  send: { body: 1 }
  rows: *all

- name: catching the failure of a route that joined does not save the transaction
  sql: *table
  routes: [from: { uri: 'direct:insert', steps: [transacted: {}, *insert, *fail] }]
  steps: [transacted: {}, doTry: { steps: [to: 'direct:insert'], doCatch: *catch }]
  send: { body: 1 }
  rows: *all

- name: a caught SQL error still spoils the transaction
  sql: *table
  steps: [transacted: {}, *insert, doTry: { steps: [*insert], doCatch: *catch }]
  send: { body: 1 }
  rows: *all
  differs:
    reason: Camel reports success although PostgreSQL stored nothing. Arriero fails the message.
    gives: { replies/0/exception: { class: org.springframework.transaction.UnexpectedRollbackException } }

- name: REQUIRES_NEW commits apart from its caller
  sql: *table
  routes:
    - beans:
        - name: apart
          type: org.apache.camel.spring.spi.SpringTransactionPolicy
          properties: { transactionManager: '#bean:transactionManager', propagationBehaviorName: PROPAGATION_REQUIRES_NEW }
        - name: required
          type: org.apache.camel.spring.spi.SpringTransactionPolicy
          properties: { transactionManager: '#bean:transactionManager' }
    - from: { uri: 'direct:insert', steps: [transacted: { ref: apart }, *insert] }
  steps: [transacted: { ref: required }, *insert, setBody: { simple: '${header.next}' }, to: 'direct:insert', *fail]
  send: { body: 1, headers: { next: 2 } }
  rows: *all

- name: transacted twice in a route is one transaction
  sql: *table
  steps: [transacted: {}, *insert, transacted: {}, *insert]
  send: { body: 1 }
  rows: *all
