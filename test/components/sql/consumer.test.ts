import { query, startPostgres } from '../../support/postgres.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';
import { behavesAsRepository } from './repository.js';

let url: string;
const source = () =>
  `- beans: [{ name: db, type: org.postgresql.ds.PGSimpleDataSource, properties: { url: '${url}' } }]\n`;
const states = async () => (await query(url, 'SELECT state FROM t ORDER BY n')).map(({ state }) => state);
const NEW_ROWS =
  "sql:SELECT id, n FROM t WHERE state = 'new' ORDER BY n?initialDelay=0&delay=10" +
  "&onConsume=UPDATE t SET state = 'done' WHERE id = :#id&onConsumeFailed=UPDATE t SET state = 'bad' WHERE id = :#id";

beforeAll(async () => {
  ({ url } = await startPostgres());
  await query(url, "CREATE TABLE t (id uuid DEFAULT gen_random_uuid(), n int, state text DEFAULT 'new')");
});
beforeEach(() => query(url, 'TRUNCATE t; INSERT INTO t (n) VALUES (1), (2)'));

it('leaves a row for the next poll when its destination is full', async () => {
  const { logs, stop } = await startRoutes(
    `${source()}- from: { uri: "${NEW_ROWS}", steps: [to: 'seda:full?size=1'] }`,
  );
  await until(() => logs.filter((line) => line.includes('Queue full')).length > 1);
  await stop();
  expect(await states()).toEqual(['done', 'new']);
});

it('lends a row to poll, and marks it by how the exchange ends', async () => {
  const { send } = await startRoutes(`${source()}- from:
    uri: direct:next
    steps: [poll: { uri: "${NEW_ROWS}", timeout: 0 }, validate: { simple: '\${header.fail} == null' }]`);
  expect((await send('direct:next')).body).toMatchObject({ n: 1 });
  await expect(send('direct:next', { headers: { fail: 1 } })).rejects.toThrow();
  expect((await send('direct:next')).body).toBeNull();
  expect(await states()).toEqual(['done', 'bad']);
});

it('waits between the tries of a poll step in its timeUnit', async () => {
  await query(url, 'CREATE SEQUENCE tries');
  const uri = "sql:SELECT n FROM nextval('tries') n WHERE n < 0?delay=1&timeUnit=HOURS";
  const { send } = await startRoutes(
    `${source()}- from: { uri: direct:next, steps: [poll: { uri: "${uri}", timeout: 500 }] }`,
  );
  expect((await send('direct:next')).body).toBeNull();
  const [{ tries }] = await query(url, 'SELECT last_value::int AS tries FROM tries');
  expect(tries).toBeLessThan(10);
});

it.each([
  ['deadLetterUri', 'log:dead'],
  ['maxAttempts', '2'],
  ['initialCursor', '0'],
])('warns that %s does nothing without a cursor', async (name, value) => {
  const file = `${source()}- from: { uri: "${NEW_ROWS}&${name}=${value}", steps: [log: row] }`;
  expect(await faultsOf(file)).toEqual([
    expect.stringContaining(`"${name}" has an effect only with "cursorColumn"`),
  ]);
});

it('gives only the generated columns that are asked for', async () => {
  const { send } = await startRoutes(
    `${source()}- from: { uri: direct:add, steps: [to: 'sql:INSERT INTO t (n) VALUES (3)'] }`,
  );
  const headers = { CamelSqlRetrieveGeneratedKeys: 'true', CamelSqlGeneratedColumns: ['state'] };
  expect((await send('direct:add', { headers })).headers.get('CamelSqlGeneratedKeyRows')).toEqual([
    { state: 'new' },
  ]);
});

behavesAsRepository(source, (sql) => query(url, sql));
