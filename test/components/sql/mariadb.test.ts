import { Router } from '../../../src/engine/runtime/router.js';
import { blamedIn } from '../../../src/message/errors.js';
import { ExactNumber } from '../../../src/message/exact-number.js';
import { Exchange } from '../../../src/message/exchange.js';
import { startMariaDb } from '../../support/mariadb.js';
import { describeOutside } from '../../support/outside.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';
import { behavesAsRepository } from './repository.js';

const bean = (type: string, properties: object) =>
  `- beans: ${JSON.stringify([{ name: 'db', type, properties }])}\n`;
const ROUTES = `
- from:
    uri: direct:all
    steps:
      - transacted: {}
      - split: { simple: "\${body}", steps: [to: "sql:INSERT INTO t (n) VALUES (#)"] }
- from:
    uri: direct:cross
    steps:
      - transacted: {}
      - to: sql:UPDATE t SET name = 'x' WHERE n = :#first
      - to: seda:gate?waitForTaskToComplete=Always
      - doTry:
          steps: [to: "sql:UPDATE t SET name = 'x' WHERE n = :#second"]
          doCatch: [{ exception: [java.sql.SQLException], steps: [log: caught] }]
      - to: sql:INSERT INTO t (n) VALUES (:#mark)
- from: { uri: direct:open, steps: [poll: seda:gate] }
`;

let server: Awaited<ReturnType<typeof startMariaDb>>;
let routes: Awaited<ReturnType<typeof startRoutes>>;
const source = () => bean('org.mariadb.jdbc.MariaDbDataSource', { url: server.url });
const one = async (sql: string, body: unknown = null) =>
  (await routes.send(`sql:${sql}?outputType=SelectOne`, { body })).body;
const stored = async () => (await server.query('SELECT n FROM t ORDER BY n')).map(({ n }) => n);

describeOutside('a MariaDB data source', () => {
  beforeAll(async () => {
    server = await startMariaDb();
    await server.query(`
    CREATE TABLE t (id int AUTO_INCREMENT PRIMARY KEY, n int UNIQUE, name varchar(5), ok boolean DEFAULT true);
    CREATE PROCEDURE twice(x int) SELECT x * 2 AS answer;
    CREATE PROCEDURE keep(x int) INSERT INTO t (n) VALUES (x);
    CREATE PROCEDURE refuse() SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no stock'`);
    routes = await startRoutes(source() + ROUTES);
  });
  beforeEach(() => server.query('TRUNCATE t'));

  it.each([["Muñoz'); DROP TABLE t; -- \\ ? 🐴"], [7], [1.5], [null], [new ExactNumber('9007199254740993')]])(
    'gives back the bound value %p',
    async (value) => {
      expect(await one('SELECT :#v', { v: value })).toEqual(value);
    },
  );

  it('finds no marker in quotes, backticks or comments', async () => {
    expect(await one("SELECT 'it\\'s :#a' AS `#;`, /* # */ 1--:#v AS n", { v: 2 })).toEqual({
      '#;': "it's :#a",
      n: 3,
    });
  });

  it('reads columns as JDBC does', async () => {
    await one('CALL keep(:#n)', { n: 4 });
    expect(
      await one("SELECT n, ok, count(*) c, CAST('2026-01-02 03:04:05' AS datetime) d FROM t LIMIT :#n", {
        n: 1,
      }),
    ).toEqual({ n: 4, ok: true, c: 1, d: '2026-01-02 03:04:05.0' });
  });

  it("gives a procedure's rows", async () => {
    expect(await one('CALL twice(#)', 21)).toBe(42);
  });

  it('gives the key of each inserted row', async () => {
    const { headers } = await routes.send('sql:INSERT INTO t (n) VALUES (5), (6)', {
      headers: { CamelSqlRetrieveGeneratedKeys: true },
    });
    expect(headers.get('CamelSqlGeneratedKeyRows')).toEqual([{ insert_id: 1 }, { insert_id: 2 }]);
    expect(headers.get('CamelSqlUpdateCount')).toBe(2);
  });

  it('commits all of a transaction or none', async () => {
    await routes.send('direct:all', { body: [1, 2] });
    await expect(routes.send('direct:all', { body: [3, 1] })).rejects.toThrow('Duplicate');
    expect(await stored()).toEqual([1, 2]);
  });

  it('commits nothing more of a transaction that lost a deadlock, though its route caught the error', async () => {
    await server.query('INSERT INTO t (n) VALUES (1), (2)');
    const both = Promise.allSettled([
      routes.send('direct:cross', { headers: { first: 1, second: 2, mark: 10 } }),
      routes.send('direct:cross', { headers: { first: 2, second: 1, mark: 20 } }),
    ]);
    await until(async () => {
      const dirty =
        'SET TRANSACTION ISOLATION LEVEL READ UNCOMMITTED; SELECT n FROM t WHERE name IS NOT NULL';
      expect((await server.query(dirty))[1]).toHaveLength(2);
    });
    await routes.send('direct:open');
    await routes.send('direct:open');
    expect((await both).map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(await stored()).toHaveLength(3);
  });

  it.each([
    ['INSERT INTO t (n) VALUES (1), (1)', 'DuplicateKeyException', 'refused'],
    ["INSERT INTO t (name) VALUES ('too long')", 'DataIntegrityViolationException', 'refused'],
    ['CALL refuse()', 'UncategorizedSQLException', 'refused'],
    ['SELECT nothing FROM t', 'BadSqlGrammarException', undefined],
    ['KILL CONNECTION_ID()', 'DataAccessResourceFailureException', 'unavailable'],
  ])('names and blames the failure of %s, and goes on', async (sql, name, blame) => {
    await expect(one(sql)).rejects.toMatchObject({ name, blame });
    expect(await one('SELECT 1')).toBe(1);
  });

  it('ends a statement on the server when its message is given up', async () => {
    const sleepers = async () =>
      (await server.query("SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep'")).length;
    const deadline = new AbortController();
    const exchange = Object.assign(new Exchange(), { signal: deadline.signal });
    const blame = routes.app
      .get(Router)
      .send('sql:SELECT SLEEP(60)', exchange)
      .catch((error) => blamedIn(error)?.blame);
    await until(async () => (await sleepers()) === 1);
    deadline.abort();
    expect(await blame).toBe('unavailable');
    await until(async () => (await sleepers()) === 0, 4000);
  });

  it.each([
    ['com.mysql.cj.jdbc.MysqlDataSource', 'url'],
    ['com.zaxxer.hikari.HikariDataSource', 'jdbcUrl'],
    ['org.apache.commons.dbcp2.BasicDataSource', 'url'],
  ])('polls and marks rows through %s', async (type, option) => {
    await server.query('INSERT INTO t (n) VALUES (1), (2)');
    const url = `${server.url.replace('mariadb', 'mysql')}&useSSL=false&serverTimezone=UTC`;
    const from = 'sql:SELECT n FROM t?initialDelay=0&onConsume=DELETE FROM t WHERE n = :#n';
    const { logs, stop } = await startRoutes(
      `${bean(type, { [option]: url })}- from: { uri: '${from}', steps: [log: 'row \${body[N]}'] }`,
    );
    await until(async () => (await stored()).length === 0);
    await stop();
    expect(logs.flatMap((line) => /row (\d)/.exec(line)?.[1] ?? [])).toEqual(['1', '2']);
  });

  it('refuses a URL property that it lacks, without showing the password', async () => {
    const faults = await faultsOf(
      bean('com.mysql.cj.jdbc.MysqlDataSource', { url: `${server.url}&useSSl=true` }) + ROUTES,
    );
    expect(faults.join()).toMatch(/"useSSl" is not supported/);
    expect(faults.join()).not.toContain('practice');
  });

  behavesAsRepository(source, (sql) => server.query(sql));

  it("reads a date as the same instant, whatever the zone of the server's machine", async () => {
    expect(await one('SELECT CAST(UNIX_TIMESTAMP(:#t) AS SIGNED)', { t: new Date(86_400_000) })).toBe(86_400);
  });

  it('blames a server that is away', async () => {
    await server.stop();
    await expect(one('SELECT 1')).rejects.toMatchObject({ blame: 'unavailable' });
  });
});
