import { readAddress } from '../../../src/components/sql/postgres/address.js';
import { Router } from '../../../src/engine/runtime/router.js';
import { blamedIn } from '../../../src/message/errors.js';
import { ExactNumber } from '../../../src/message/exact-number.js';
import { Exchange } from '../../../src/message/exchange.js';
import { query, startPostgres } from '../../support/postgres.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';

const ROUTES = `
- beans:
    - name: db
      type: com.zaxxer.hikari.HikariDataSource
      properties: { jdbcUrl: "{{url}}", maximumPoolSize: 1, minimumIdle: 1 }
    - name: manager
      type: org.springframework.jdbc.datasource.DataSourceTransactionManager
      properties: { dataSource: "#bean:db" }
    - name: required
      type: org.apache.camel.spring.spi.SpringTransactionPolicy
      properties: { transactionManager: "#bean:manager" }
- from:
    uri: direct:caught
    steps:
      - transacted: required
      - to: sql:INSERT INTO t VALUES (100)
      - doTry:
          steps: [to: "sql:SELECT 1/0"]
          doCatch: [{ exception: [java.sql.SQLException], steps: [log: caught] }]
- from:
    uri: direct:parallel
    steps:
      - transacted: required
      - split: { simple: "\${body}", parallelProcessing: true, steps: [to: "sql:INSERT INTO t VALUES (#)"] }
`;

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let routes: Awaited<ReturnType<typeof startRoutes>>;

const one = async (sql: string, body: unknown = null) =>
  (await routes.send(`sql:${sql}?outputType=SelectOne`, { body })).body;
const stored = async () => (await query(postgres.url, 'SELECT n FROM t ORDER BY n')).map(({ n }) => n);
const blameOf = (work: Promise<unknown>) =>
  work.then(
    () => 'no failure',
    (error) => blamedIn(error)?.blame,
  );
const sleepers = async () =>
  (await query(postgres.url, `SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)).length;

beforeAll(async () => {
  postgres = await startPostgres();
  await query(postgres.url, 'CREATE TABLE t (n int PRIMARY KEY)');
  routes = await startRoutes(ROUTES, {
    properties: { url: postgres.url },
    environment: { DATABASE_URL: postgres.url },
  });
});
beforeEach(() => query(postgres.url, 'TRUNCATE t'));

describe('values', () => {
  it.each([
    ['5', 'character varying'],
    [5, 'integer'],
    [2 ** 40, 'bigint'],
    [2.5, 'double precision'],
    [0.1 + 0.2, 'numeric'],
    [true, 'boolean'],
    [Buffer.from([0, 255]), 'bytea'],
    [new ExactNumber('9007199254740993'), 'bigint'],
    [new ExactNumber('123456789012345678901234567890.123'), 'numeric'],
  ])('binds %p as %s and reads it back', async (value, type) => {
    expect(await one('SELECT pg_typeof(:#${body})::text AS type, :#${body} AS value', value)).toEqual({
      type,
      value,
    });
  });

  it('binds a map as JSON, beside operators that look like markers', async () => {
    expect(await one("SELECT :#${body}::jsonb #>> '{a,#}'", { a: { '#': 'found' } })).toBe('found');
  });

  it('keeps a column named __proto__ as data', async () => {
    expect(Object.keys((await one('SELECT 1 AS __proto__, 2 AS b')) as object)).toEqual(['__proto__', 'b']);
  });

  it('refuses Simple in SQL that a message carries', async () => {
    const sending = routes.send('sql:body?useMessageBodyForSql=true', { body: 'SELECT :?${env.HOME}' });
    await expect(sending).rejects.toThrow('cannot hold ${…}');
  });

  it('ignores CamelSqlQuery when told to', async () => {
    const headers = { CamelSqlQuery: 'SELECT 2 AS n' };
    expect((await routes.send('sql:SELECT 1 AS n?allowQueryFromHeader=false', { headers })).body).toEqual([
      { n: 1 },
    ]);
  });
});

describe('connections', () => {
  it('prepares a statement once, and again when its table changes', async () => {
    await query(postgres.url, 'CREATE TABLE grows AS SELECT 1 AS a');
    await one('TABLE grows');
    await one('TABLE grows');
    expect(await one("SELECT count(*) FROM pg_prepared_statements WHERE statement = 'TABLE grows'")).toBe(1);
    await query(postgres.url, 'ALTER TABLE grows ADD b int DEFAULT 2');
    expect(await one('TABLE grows')).toEqual({ a: 1, b: 2 });
  });

  it("does not hand a route's own BEGIN to the next message", async () => {
    await one('BEGIN');
    await one('INSERT INTO t VALUES (1)');
    expect(await stored()).toEqual([1]);
  });

  it('stops the statement on the server when the exchange is aborted, and frees those waiting', async () => {
    const deadline = new AbortController();
    const send = (uri: string) =>
      blameOf(routes.app.get(Router).send(uri, Object.assign(new Exchange(), { signal: deadline.signal })));
    const running = send('sql:INSERT INTO t SELECT 1 FROM pg_sleep(50)');
    await until(async () => (await sleepers()) === 1);
    const waiting = send('sql:INSERT INTO t VALUES (2)');
    deadline.abort(new Error('late'));
    expect([await running, await waiting]).toEqual(['unavailable', 'unavailable']);
    await until(async () => (await sleepers()) === 0);
    expect(await one('SELECT count(*) FROM t')).toBe(0);
  });

  it("offers the ledger's tables as #estado", async () => {
    expect((await routes.send('sql:SELECT count(*) FROM momento?dataSource=#estado')).body).toEqual([
      { count: 0 },
    ]);
  });
});

describe('transactions', () => {
  it('fail when a caught error has made PostgreSQL roll back', async () => {
    await expect(routes.send('direct:caught')).rejects.toThrow('Nothing was committed');
    expect(await stored()).toEqual([]);
  });

  it('take parallel parts on one connection, all or none', async () => {
    await routes.send('direct:parallel', { body: [1, 2, 3] });
    expect(await blameOf(routes.send('direct:parallel', { body: [4, 1, 5] }))).toBe('refused');
    expect(await stored()).toEqual([1, 2, 3]);
  });
});

describe('a batch', () => {
  const numbers = (length: number) => Array.from({ length }, (_, n) => n);
  const batch = (sql: string, body: unknown[]) => routes.send(`sql:${sql}?batch=true`, { body });

  it('stores more rows than one round trip takes, and counts them', async () => {
    const { headers } = await batch('INSERT INTO t VALUES (#)', numbers(1_201));
    expect(headers.get('CamelSqlUpdateCount')).toBe(1_201);
    expect(await stored()).toEqual(numbers(1_201));
  });

  it('runs its rows in order, and each sees those before it', async () => {
    await batch('INSERT INTO t SELECT coalesce(max(n), 0) * 10 + # FROM t', [1, 2, 3]);
    expect(await stored()).toEqual([1, 12, 123]);
  });

  it('fails with the first bad row, keeps none, and leaves its connection fit', async () => {
    await expect(batch('INSERT INTO t VALUES (#)', [...numbers(700), 7, [null], 2 ** 40])).rejects.toThrow(
      'duplicate key',
    );
    expect(await stored()).toEqual([]);
    await expect(batch('INSERT INTO t VALUES (#)', [1, [null]])).rejects.toThrow('not-null');
    await batch('INSERT INTO t VALUES (#)', [1, 2]);
    expect(await stored()).toEqual([1, 2]);
  });

  describe('of many rows', () => {
    const ROWS = numbers(40);
    /** Rows of one statement share their command's number. */
    const statementsIn = (table: string) => one(`SELECT count(DISTINCT cmin::text) FROM ${table}`);
    let tables = 0;
    async function tableWith(definition: string) {
      const table = `many${++tables}`;
      await query(postgres.url, `CREATE TABLE ${definition}`.replaceAll('@', table));
      return table;
    }

    it.each([
      'INSERT INTO @ VALUES (#)',
      "insert into public.@(n, note) values (CAST(# AS numeric(9)), upper('it''s (so)'))",
      'INSERT INTO "@" ("n") VALUES (coalesce(#, 0)) ON CONFLICT (n) DO NOTHING;',
    ])('is one statement when nothing could tell: %s', async (sql) => {
      const table = await tableWith(
        '@ (n int PRIMARY KEY, note text, id serial); CREATE TABLE @_child (n int REFERENCES @)',
      );
      const { headers } = await batch(sql.replace('@', table), ROWS);
      expect(headers.get('CamelSqlUpdateCount')).toBe(40);
      expect(await one(`SELECT sum(n) FROM ${table}`)).toBe(780);
      expect(await statementsIn(table)).toBe(1);
    });

    it('counts only the rows that were not there', async () => {
      const sql = 'INSERT INTO t VALUES (#) ON CONFLICT DO NOTHING';
      expect((await batch(sql, [...ROWS, ...ROWS])).headers.get('CamelSqlUpdateCount')).toBe(40);
    });

    it('takes more values than one statement can', async () => {
      const columns = numbers(200);
      const table = await tableWith(`@ (${columns.map((n) => `c${n} int`).join()})`);
      await batch(`INSERT INTO ${table} VALUES (${columns.map(() => '#').join()})`, Array(400).fill(columns));
      expect(await one(`SELECT sum(c199) FROM ${table}`)).toBe(400 * 199);
    });

    const COUNT = `CREATE FUNCTION @_count() RETURNS int STABLE LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT count(*) FROM @); END'`;
    it.each([
      ['a subquery', '', 'INSERT INTO @ VALUES (#, (SELECT count(*) FROM @))'],
      ["a user's function", COUNT, 'INSERT INTO @ VALUES (#, @_count())'],
      ['a default', `${COUNT}; ALTER TABLE @ ALTER seen SET DEFAULT @_count()`, 'INSERT INTO @ VALUES (#)'],
      [
        'a trigger',
        `CREATE FUNCTION @_mark() RETURNS trigger LANGUAGE plpgsql
           AS 'BEGIN UPDATE @ SET seen = (SELECT count(*) - 1 FROM @) WHERE n = NEW.n; RETURN NULL; END';
         CREATE TRIGGER mark AFTER INSERT ON @ FOR EACH ROW EXECUTE FUNCTION @_mark()`,
        'INSERT INTO @ VALUES (#)',
      ],
    ])('shows %s just the rows before each', async (_what, setUp, sql) => {
      const table = await tableWith(`@ (n int, seen int); ${setUp}`);
      await batch(sql.replaceAll('@', table), ROWS);
      expect(await one(`SELECT count(*) FROM ${table} WHERE seen = n`)).toBe(40);
    });

    it('may update one row again and again', async () => {
      const table = await tableWith('@ (id int PRIMARY KEY, n int)');
      await batch(`INSERT INTO ${table} VALUES (1, #) ON CONFLICT (id) DO UPDATE SET n = excluded.n`, ROWS);
      expect(await one(`SELECT n FROM ${table}`)).toBe(39);
    });

    it('is refused when a row refers to a later one', async () => {
      const table = await tableWith('@ (n int PRIMARY KEY, last int DEFAULT 39 REFERENCES @)');
      await expect(batch(`INSERT INTO ${table} VALUES (#)`, ROWS)).rejects.toThrow('foreign key');
    });
  });

  it('works once the table that it lacked is there', async () => {
    await expect(batch('INSERT INTO later VALUES (#)', [1, 2, 3])).rejects.toThrow('"later" does not exist');
    await query(postgres.url, 'CREATE TABLE later (n int)');
    await batch('INSERT INTO later VALUES (#)', [1, 2, 3]);
    expect(await one('SELECT count(*) FROM later')).toBe(3);
  });

  it('runs nothing after a failure, not even behind a ROLLBACK', async () => {
    const sql = 'INSERT INTO t VALUES (1/0); ROLLBACK; INSERT INTO t VALUES (5)';
    await expect(one(sql)).rejects.toThrow('division by zero');
    expect(await stored()).toEqual([]);
  });

  it('is stopped on the server when the exchange is aborted', async () => {
    const deadline = new AbortController();
    const exchange = Object.assign(new Exchange(), { signal: deadline.signal, body: [1, 2, 3] });
    const uri = 'sql:INSERT INTO t SELECT # FROM pg_sleep(50)?batch=true';
    const running = blameOf(routes.app.get(Router).send(uri, exchange));
    await until(async () => (await sleepers()) === 1);
    deadline.abort(new Error('late'));
    expect(await running).toBe('unavailable');
    await until(async () => (await sleepers()) === 0);
    expect(await one('SELECT count(*) FROM t')).toBe(0);
  });
});

describe('blame', () => {
  it.each([
    ['INSERT INTO t VALUES (1), (1)', 'refused'],
    ["SELECT 'x'::int", 'refused'],
    ["DO $$ BEGIN RAISE 'no'; END $$", 'refused'],
    ['TABLE absent', undefined],
    ['SELECT pg_terminate_backend(pg_backend_pid())', 'unavailable'],
  ])('of %s is %s', async (sql, blame) => {
    expect(await blameOf(one(sql))).toBe(blame);
    expect(await one('SELECT 1')).toBe(1);
  });

  it('is unavailable while the server is away, which does not keep a router from starting', async () => {
    const interrupted = blameOf(one('SELECT pg_sleep(50)'));
    await until(async () => (await sleepers()) === 1);
    await postgres.crash();
    expect(await interrupted).toBe('unavailable');
    const late = await startRoutes(ROUTES, { properties: { url: postgres.url } });
    await expect(late.send('sql:SELECT 1')).rejects.toMatchObject({
      name: 'CannotGetJdbcConnectionException',
      blame: 'unavailable',
      cause: { name: 'PSQLException' },
    });
    await postgres.restart();
    expect((await late.send('sql:SELECT 1 AS n')).body).toEqual([{ n: 1 }]);
  });
});

describe('data sources', () => {
  it.each([
    [
      'org.postgresql.ds.PGSimpleDataSource',
      (url: URL) => ({
        serverName: url.hostname,
        portNumber: url.port,
        databaseName: 'postgres',
        user: url.username,
      }),
    ],
    [
      'org.apache.commons.dbcp2.BasicDataSource',
      (url: URL) => ({ url: `jdbc:postgresql://${url.host}/postgres`, username: url.username }),
    ],
  ])('connect as %s', async (type, propertiesOf) => {
    const url = new URL(postgres.url);
    const beans = [{ name: 'db', type, properties: { ...propertiesOf(url), password: url.password } }];
    const { send } = await startRoutes(
      `- beans: ${JSON.stringify(beans)}\n- from: { uri: "direct:a", steps: [to: "sql:SELECT user"] }`,
    );
    expect((await send('direct:a')).body).toEqual([{ user: 'arriero' }]);
  });

  it("read JDBC's properties", () => {
    const { url, infersText } = readAddress(
      'jdbc:postgresql://h/d?currentSchema=a&stringtype=unspecified&ssl=true',
      { password: 'p&%' },
    );
    expect(Object.fromEntries(new URL(url).searchParams)).toEqual({
      options: '-c search_path=a',
      sslmode: 'verify-full',
      password: 'p&%',
    });
    expect(infersText).toBe(true);
  });

  it('refuse another database without repeating its password', async () => {
    const faults = await faultsOf(ROUTES, { properties: { url: 'jdbc:db2://u:hunter2@h/d' } });
    expect(faults[0]).toMatch(/^test.camel.yaml:3:\d+: The data source's URL must be PostgreSQL's/);
    expect(faults.join()).not.toContain('hunter2');
  });
});

it("keeps a session in UTC whatever the server's own zone, unless the connection names one", async () => {
  const clockIn = async (parameters: string) => {
    const properties = { jdbcUrl: postgres.url + parameters };
    const beans = [{ name: 'db', type: 'com.zaxxer.hikari.HikariDataSource', properties }];
    const { send } = await startRoutes(JSON.stringify([{ beans }]));
    return (
      await send('sql:SELECT CAST(:#t AS timestamp)?outputType=SelectOne', { body: { t: new Date(0) } })
    ).body;
  };
  await query(postgres.url, "ALTER SYSTEM SET TimeZone = 'America/Mexico_City'");
  try {
    await query(postgres.url, 'SELECT pg_reload_conf()');
    await until(
      async () => (await query(postgres.url, 'SHOW TimeZone'))[0].TimeZone === 'America/Mexico_City',
    );
    expect(await clockIn('')).toBe('1970-01-01 00:00:00.0');
    expect(await clockIn('?options=-c%20TimeZone%3DAsia/Tokyo')).toBe('1970-01-01 09:00:00.0');
  } finally {
    await query(postgres.url, 'ALTER SYSTEM RESET TimeZone');
    await query(postgres.url, 'SELECT pg_reload_conf()');
  }
});
