- name: SelectOne with no row gives null
  sql: &items |
    CREATE TABLE item (id int PRIMARY KEY, name text, price numeric(8,2));
    INSERT INTO item VALUES (1, 'café', 129.50), (2, 'té', NULL), (3, NULL, 10);
  steps: &one
    - toD: sql:SELECT ${header.columns} FROM item WHERE id <= :#max ORDER BY id DESC?dataSource=#estado&outputType=SelectOne
  send: { body: before, headers: { columns: name, max: 0 } }

- name: SelectOne with one column gives the bare value
  sql: *items
  steps: *one
  send: { body: before, headers: { columns: name, max: 1 } }

- name: SelectOne with one NULL column counts no row
  sql: *items
  steps: *one
  send: { body: before, headers: { columns: 'NULL::text', max: 1 } }

- name: SelectOne with several columns gives a map
  sql: *items
  steps: *one
  send: { body: before, headers: { columns: 'id, name, NULL AS nothing', max: 1 } }

- name: SelectOne with several rows fails
  sql: *items
  steps: *one
  send:
    - { body: before, headers: { columns: name, max: 2 } }
    - { body: before, headers: { columns: 'id, name', max: 2 } }

- name: SelectOne into a variable leaves the message alone
  sql: *items
  steps:
    - to:
        uri: sql:SELECT id, name FROM item WHERE id = :#id
        parameters: { dataSource: '#estado', outputType: SelectOne }
        variableReceive: row
  send:
    - { body: before, headers: { id: 1 } }
    - { body: before, headers: { id: 9 } }
    - { body: before, headers: { id: 9 }, variables: { row: stale } }

- name: outputHeader takes the result
  sql: *items
  steps:
    - to: sql:SELECT name FROM item WHERE id = :#id?dataSource=#estado&outputType=SelectOne&outputHeader=found
  send:
    - { body: before, headers: { id: 1 } }
    - { body: before, headers: { id: 9, found: stale } }

- name: noop discards the result
  sql: *items
  steps: [to: 'sql:SELECT * FROM item?dataSource=#estado&noop=true']
  send: { body: before }

- name: a query gives a list of rows, empty when none match
  sql: *items
  steps: [to: 'sql:SELECT * FROM item WHERE id <= :#max ORDER BY id?dataSource=#estado']
  send: [headers: { max: 2 }, headers: { max: 0 }]

- name: the only data source is found without being named
  sql: *items
  steps: [to: 'sql:SELECT count(*) FROM item']

- name: an update leaves the body and counts its rows
  sql: *items
  steps: [to: "sql:UPDATE item SET name = 'x' WHERE id > :#min?dataSource=#estado"]
  send: [{ body: before, headers: { min: 1 } }, { body: before, headers: { min: 9 } }]
  rows: ['SELECT id, name FROM item ORDER BY id']

- name: an update into a variable stores the unchanged body
  sql: *items
  steps: [to: { uri: 'sql:DELETE FROM item?dataSource=#estado', variableReceive: result }]
  send: { body: before }

- name: RETURNING counts as a query
  sql: *items
  steps:
    - to: sql:INSERT INTO item (id) VALUES (:#id) ON CONFLICT DO NOTHING RETURNING id?dataSource=#estado&outputType=SelectOne
  send: [{ body: before, headers: { id: 4 } }, { body: before, headers: { id: 4 } }]

- name: a named parameter is sought in the body, then headers, then variables
  sql: ''
  steps: [to: 'sql:SELECT :#x::text?dataSource=#estado&outputType=SelectOne']
  send:
    - { body: { x: body }, headers: { x: header }, variables: { x: variable } }
    - { body: { y: body }, headers: { X: header }, variables: { x: variable } }
    - { variables: { x: variable } }
    - { body: { x: null }, headers: { x: header } }
    - { headers: { x: null } }
    - {}

# Camel first asks PostgreSQL how many parameters there are, which fails where their types are open. parametersCount skips that.
- name: a parameter is bound with its type
  sql: ''
  steps:
    - to: sql:SELECT pg_typeof(:#${body})::text AS type, (:#${body})::text AS text?dataSource=#estado&outputType=SelectOne&parametersCount=2
  send: [body: '5', body: 5, body: 12345678901, body: 2.5, body: true]

- name: text is not an integer without a cast
  sql: *items
  steps: [to: 'sql:SELECT name FROM item WHERE id = :#id?dataSource=#estado&outputType=SelectOne']
  send: [headers: { id: '1' }, headers: { id: 1 }, headers: { id: null }]

- name: text is not jsonb without a cast, and a number fits a text column
  sql: CREATE TABLE doc (body jsonb, label text)
  routes:
    - from: { uri: 'direct:bare', steps: [to: 'sql:INSERT INTO doc (body) VALUES (:#${body})?dataSource=#estado'] }
    - from: { uri: 'direct:cast', steps: [to: 'sql:INSERT INTO doc VALUES (:#${body}::jsonb, :#label)?dataSource=#estado'] }
  send:
    - { to: 'direct:bare', body: '{"a":1}' }
    - { to: 'direct:bare', body: null }
    - { to: 'direct:cast', body: '{"b":1.0,"a":2}', headers: { label: 7 } }
    - { to: 'direct:cast', body: 'not json', headers: { label: x } }
  rows: [SELECT * FROM doc]

- name: a value with quotes stays a value
  sql: *items
  steps: [to: 'sql:INSERT INTO item (id, name) VALUES (4, :#${body})?dataSource=#estado']
  send: { body: "O'Brien'); -- :#x ${body} ?" }
  rows: [SELECT name FROM item WHERE id = 4]

- name: in expands a list or a comma string
  sql: *items
  steps: [to: 'sql:SELECT id FROM item WHERE name IN (:#in:names) ORDER BY id?dataSource=#estado']
  send: [headers: { names: [café, té] }, headers: { names: 'café,nada' }, headers: { names: [] }]

- name: bare markers take the body in order
  sql: ''
  steps: [to: 'sql:SELECT #::text AS a, #::text AS b?dataSource=#estado&outputType=SelectOne']
  send: [body: [x, 2], body: 'x,y', body: [x]]

- name: one bare marker takes the whole text
  sql: ''
  steps: [to: 'sql:SELECT #::text?dataSource=#estado&outputType=SelectOne']
  send: { body: 'x,y' }

- name: a plus in the URI stays, and an encoded one is decoded
  sql: ''
  steps: [to: "sql:SELECT 'a+b' AS plus, 1 %2B 1 AS encoded?dataSource=#estado&outputType=SelectOne"]

- name: a query in parameters may be folded over lines
  sql: ''
  steps:
    - to:
        uri: sql
        parameters:
          dataSource: '#estado'
          outputType: SelectOne
          query: |
            SELECT 'a+b' AS plus,
                   :#${header.x} || 'y' AS joined
  send: { headers: { x: x } }

- name: a query from a file loses its comment lines
  sql: ''
  files: { query.sql: "-- :#absent is only a comment\nSELECT 1 + :#n\n" }
  steps: [to: 'sql:classpath:query.sql?dataSource=#estado&outputType=SelectOne']
  send: { headers: { n: 2 } }

- name: the body can be the statement
  sql: *items
  steps: [to: 'sql:ignored?dataSource=#estado&useMessageBodyForSql=true']
  send: { body: 'SELECT name FROM item WHERE id = :?id', headers: { id: 1 } }

- name: a broken constraint is caught by Spring's class names
  sql: *items
  steps:
    - doTry:
        steps: [toD: 'sql:${body}?dataSource=#estado']
        doCatch:
          - { exception: [org.springframework.dao.DuplicateKeyException], steps: [setBody: { constant: duplicate }] }
          - { exception: [org.springframework.dao.DataIntegrityViolationException], steps: [setBody: { constant: integrity }] }
          - { exception: [java.sql.SQLException], steps: [setBody: { simple: '${exception.class.simpleName}' }] }
  send:
    - body: INSERT INTO item (id) VALUES (1)
    - body: INSERT INTO item (id) VALUES (NULL)
    - body: SELECT * FROM absent

- name: row
  sql: ''
  files:
    row.sql: |
      SELECT 1::int2 AS small, 2::int8 AS big, 9007199254740993::int8 AS huge, 129.50::numeric(8,2) AS price, 2::float8 AS real,
             true AS flag, '{"b":1.0,"a":2}'::jsonb AS doc, DATE '2026-02-03' AS day, TIMESTAMP '2026-02-03 09:00:00' AS local,
             TIMESTAMPTZ '2026-02-03 09:00:00.25-06' AS instant, '\x6869'::bytea AS bytes, ARRAY[1,2] AS list,
             'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid AS uuid, 'x'::char(3) AS padded, 'y' AS "MixedCase"
  steps: [to: 'sql:classpath:row.sql?dataSource=#estado&outputType=SelectOne']
  expressions:
    - ${body[small]}
    - ${body[big]}
    - is ${body[huge]}
    - ${body[price]}
    - text: is ${body[price]}
      differs: { reason: 'A number is its value, so that mappings can compute with it; it keeps no trailing zeros.', gives: { value: is 129.5 } }
    - text: is ${body[real]}
      differs: { reason: 'A number is its value, so that mappings can compute with it; it keeps no trailing zeros.', gives: { value: is 2 } }
    - ${body[flag]}
    - ${body[doc]}
    - is ${body[day]}
    - is ${body[local]}
    - is ${body[instant]}
    - ${body[bytes]}
    - is ${body[list]}
    - ${body[uuid]}
    - ${body[padded]}
    - ${body[mixedcase]}
    - ${body[SMALL]}
  predicates:
    - ${body[price]} == 129.5
    - ${body[price]} > 100
    - ${body[big]} == '2'
