- name: each row is a message, and is marked after it
  sql: &table CREATE TABLE t (n int PRIMARY KEY, state text); INSERT INTO t VALUES (1, 'new'), (2, 'new')
  routes:
    - from:
        uri: sql:SELECT n FROM t WHERE state = 'new' ORDER BY n
        parameters:
          dataSource: '#estado'
          initialDelay: 0
          delay: 10
          repeatCount: 2
          sendEmptyMessageWhenIdle: true
          onConsume: UPDATE t SET state = 'done' WHERE n = :#n
          onConsumeFailed: UPDATE t SET state = 'bad' WHERE n = :#n
          onConsumeBatchComplete: INSERT INTO t VALUES (9, 'batch')
        steps:
          - log: '${body} ${header.CamelSqlRowCount} ${exchangeProperty.CamelBatchIndex} ${exchangeProperty.CamelBatchComplete}'
          - filter:
              simple: "${body} != null && ${body[n]} == 1"
              steps: [throwException: { exceptionType: java.lang.IllegalStateException, message: no }]
          - setBody: { constant: other }
  send: []
  until: { logs: 3 }
  rows: &all [SELECT * FROM t ORDER BY n]

- name: without useIterator the list is one message
  sql: *table
  routes:
    - from:
        uri: sql:SELECT n FROM t ORDER BY n?dataSource=#estado&initialDelay=0&repeatCount=1&useIterator=false
        steps: [log: '${body} ${header.CamelSqlRowCount}']
  send: []
  until: { logs: 1 }

- name: SelectOne into a header
  sql: *table
  routes:
    - from:
        uri: sql:SELECT count(*) FROM t?dataSource=#estado&initialDelay=0&repeatCount=1&outputType=SelectOne&outputHeader=total
        steps: [log: '<${body}> ${header.total} ${header.CamelSqlRowCount}']
  send: []
  until: { logs: 1 }

- name: maxMessagesPerPoll
  sql: *table
  routes:
    - from:
        uri: sql:SELECT n FROM t ORDER BY n?dataSource=#estado&initialDelay=0&delay=10&repeatCount=2&maxMessagesPerPoll=1
        steps: [log: '${body} ${exchangeProperty.CamelBatchSize}']
  send: []
  until: { logs: 2 }

- name: generated keys
  sql: CREATE TABLE t (id serial PRIMARY KEY, name text)
  steps: [to: "sql:INSERT INTO t (name) VALUES (:#name)?dataSource=#estado"]
  send: { body: kept, headers: { name: a, CamelSqlRetrieveGeneratedKeys: true } }

- name: generated keys of a batch
  sql: CREATE TABLE t (id serial PRIMARY KEY, name text)
  steps: [to: "sql:INSERT INTO t (name) VALUES (:#name)?dataSource=#estado&batch=true"]
  send: { body: [{ name: a }, { name: b }], headers: { CamelSqlRetrieveGeneratedKeys: true } }
