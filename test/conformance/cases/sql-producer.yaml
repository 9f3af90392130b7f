- name: the CamelSqlQuery header
  sql: ''
  steps: [to: "sql:SELECT 'written'?dataSource=#estado&outputType=SelectOne"]
  send: { headers: { CamelSqlQuery: "SELECT 'header'" } }

- name: a batch of maps counts every row, and is all or none
  sql: &table CREATE TABLE t (n int PRIMARY KEY, name text)
  steps: [to: 'sql:INSERT INTO t VALUES (:#n, :#name)?dataSource=#estado&batch=true']
  send:
    - { body: [{ n: 1, name: a }, { n: 2 }], headers: { name: header } }
    - { body: [{ n: 3, name: c }, { n: 1, name: again }] }
    - { body: [] }
  rows: &all [SELECT * FROM t ORDER BY n]

- name: a batch of lists fills bare markers
  sql: *table
  steps: [to: 'sql:INSERT INTO t VALUES (#, #)?dataSource=#estado&batch=true']
  send: { body: [[1, a], [2, b]] }
  rows: *all

- name: a statement in the body takes CamelSqlParameters
  sql: *table
  steps: [to: 'sql:ignored?dataSource=#estado&useMessageBodyForSql=true']
  send:
    - { body: 'INSERT INTO t VALUES (?, ?)', headers: { CamelSqlParameters: [1, a] } }
    - { body: 'INSERT INTO t VALUES (:?n, :?name)', headers: { CamelSqlParameters: { n: 2, name: b } } }
  rows: *all

- name: several statements give the first result
  sql: *table
  steps: [to: "sql:INSERT INTO t VALUES (:#n, 'a'); SELECT 5?dataSource=#estado"]
  send: { body: before, headers: { n: 1 } }
  rows: *all

- name: a row binds its uuid and its time back without a cast
  sql: |
    CREATE TABLE t (id uuid, at timestamptz, day date);
    INSERT INTO t VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2026-02-03 09:00:00.123456-06', '2026-02-03')
  steps:
    - to: sql:SELECT * FROM t?dataSource=#estado&outputType=SelectOne
    - to: sql:SELECT count(*) FROM t WHERE id = :#id AND at = :#at AND day = :#day?dataSource=#estado&outputType=SelectOne

- name: a RAISE and a division by zero
  sql: CREATE FUNCTION refuse() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$
  steps: [toD: 'sql:${body}?dataSource=#estado']
  send: [body: SELECT refuse(), body: SELECT 1/0]
