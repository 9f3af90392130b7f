import { existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { temporaryFolder } from '../../support/folders.js';
import { startOpenSsh } from '../../support/openssh.js';
import { query, startPostgres } from '../../support/postgres.js';
import { until } from '../../support/until.js';
import { failWhen, LOG_BODY, routeFile, startReplica } from './replicas.js';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
let DATABASE_URL: string;
const running: (() => unknown)[] = [];
const QUICK = { initialDelay: 0, delay: 20 };

beforeAll(async () => void (postgres = await startPostgres()));
beforeEach(async () => void (DATABASE_URL = await postgres.createDatabase()));
afterEach(() => Promise.all(running.splice(0).map((stop) => stop())));

const sql = (text: string) => query(DATABASE_URL, text);
async function replica(file: string) {
  const started = await startReplica(file, { DATABASE_URL });
  running.push(started.stop);
  return started;
}
type Replica = Awaited<ReturnType<typeof replica>>;
const gotBy = (...replicas: Replica[]) => replicas.flatMap((each) => each.got()).sort();
async function twoMoreEmptyPolls(one: Replica) {
  await until(() => one.counts().polls > 0);
  const before = one.counts().emptyPolls;
  await until(() => one.counts().emptyPolls > before + 2);
}

describe('sql with a cursor', () => {
  const LOG_ID = [{ log: 'got ${body[id]}' }];
  const polling = (text: string, options: object, steps: object[] = LOG_ID) =>
    routeFile(`sql:${text}`, { ...QUICK, dataSource: '#estado', initialCursor: '0', ...options }, steps);

  test('two replicas read each row once, pass a poison row, and go on from there after a restart', async () => {
    await sql('CREATE TABLE sale (id bigint); INSERT INTO sale VALUES (1), (2), (9007199254740993)');
    const file = polling(
      'SELECT * FROM sale WHERE id > :#cursor ORDER BY id',
      { cursorColumn: 'id', maxAttempts: 2 },
      [...LOG_ID, failWhen('${body[id]} == 2')],
    );
    const [a, b] = [await replica(file), await replica(file)];
    await twoMoreEmptyPolls(b);
    await Promise.all([a.stop(), b.stop()]);
    expect(gotBy(a, b)).toEqual(['1', '2', '2', '9007199254740993']);
    await sql('INSERT INTO sale VALUES (9007199254740994)');
    const c = await replica(file);
    await twoMoreEmptyPolls(c);
    expect(c.got()).toEqual(['9007199254740994']);
  });

  test("a time keeps its microseconds and its ties, whatever the server's zone", async () => {
    await sql(
      `ALTER DATABASE ${new URL(DATABASE_URL).pathname.slice(1)} SET timezone = 'America/Mexico_City'`,
    );
    await sql(`CREATE TABLE sale (id int, at timestamptz); INSERT INTO sale VALUES
      (1, '2026-02-03 09:00:00.000001Z'), (2, '2026-02-03 09:00:00.000001Z'), (3, '2026-02-03 09:00:00.000002Z')`);
    const options = { cursorColumn: 'at', initialCursor: '1970-01-01', maxMessagesPerPoll: 1 };
    const one = await replica(polling('SELECT * FROM sale WHERE at > :#cursor ORDER BY at, id', options));
    await twoMoreEmptyPolls(one);
    expect(one.got()).toEqual(['1', '2', '3']);
  });

  test.each([
    ['is missed by a cursor on the id', 'id > :#cursor ORDER BY id', 'id', ['2']],
    [
      'is read by a cursor on the transaction',
      'tx > :#cursor AND tx < pg_snapshot_xmin(pg_current_snapshot()) ORDER BY tx FETCH FIRST 500 ROWS WITH TIES',
      'tx',
      ['1', '2'],
    ],
  ])('a lower id that commits late %s', async (_, condition, cursorColumn, expected) => {
    await sql('CREATE TABLE sale (id serial, tx xid8 NOT NULL DEFAULT pg_current_xact_id())');
    const one = await replica(polling(`SELECT * FROM sale WHERE ${condition}`, { cursorColumn }));
    const slow = new pg.Client(DATABASE_URL);
    await slow.connect();
    await slow.query('BEGIN; INSERT INTO sale DEFAULT VALUES');
    await sql('INSERT INTO sale DEFAULT VALUES');
    await twoMoreEmptyPolls(one);
    await slow.query('COMMIT');
    await slow.end();
    await twoMoreEmptyPolls(one);
    expect(one.got()).toEqual(expected);
  });
});

describe('files that stay in place', () => {
  async function takesEachOnce(folder: string, file: string) {
    const [a, b] = [await replica(file), await replica(file)];
    const put = (name: string) => writeFileSync(join(folder, name), name);
    ['a', 'b', 'c'].forEach(put);
    await until(() => gotBy(a, b).length >= 3);
    await a.stop();
    await twoMoreEmptyPolls(b);
    await b.stop();
    put('d');
    const c = await replica(file);
    await twoMoreEmptyPolls(c);
    expect([gotBy(a, b), c.got()]).toEqual([['a', 'b', 'c'], ['d']]);
  }

  test('in a shared folder are taken once, across replicas and restarts', async () => {
    const folder = temporaryFolder();
    const options = { ...QUICK, noop: true, durable: true, includeHiddenFiles: true };
    await takesEachOnce(folder, routeFile(`file:${folder}`, options));
  });

  test('on SFTP are too, with no option when the routes use the database anyway', async () => {
    const { url, keyFile, hostKey, folder } = await startOpenSsh();
    const options = {
      ...QUICK,
      privateKeyFile: keyFile,
      hostKey,
      readLock: 'changed',
      readLockCheckInterval: 0,
    };
    const steps = [...LOG_BODY, { to: 'sql:SELECT 1?dataSource=#estado' }];
    await takesEachOnce(folder, routeFile(url.replace(folder, `/${folder}`), options, steps));
  });

  test('in separate folders of one path are each taken', async () => {
    const [first, second] = [temporaryFolder({ 'in/a': 'first' }), temporaryFolder({ 'in/a': 'second' })];
    const file = routeFile('file:in', { initialDelay: 0, delay: '1h', noop: true, durable: true });
    // Each replica sees another folder at the same path.
    const at = join(temporaryFolder(), 'in');
    for (const [folder, body] of [
      [first, 'first'],
      [second, 'second'],
    ] as const) {
      rmSync(at, { force: true });
      symlinkSync(join(folder, 'in'), at);
      const one = await replica(file.replace('file:in', `file:${at}`));
      await until(() => one.counts().polls === 1);
      expect(one.got()).toEqual([body]);
    }
  });

  test('need no database, and get no mark, in a plain Camel file', async () => {
    const folder = temporaryFolder({ a: 'a' });
    const one = await startReplica(routeFile(`file:${folder}`, { ...QUICK, noop: true }));
    running.push(one.stop);
    await twoMoreEmptyPolls(one);
    expect([one.got(), readdirSync(folder)]).toEqual([['a'], ['a']]);
    expect(existsSync(join(one.folder, '.arriero', 'postgres'))).toBe(false);
  });
});

describe('pg-listen', () => {
  const steps = [{ log: 'got ${variable.catchUp}:${body}' }];
  const listening = (options: object) =>
    routeFile('pg-listen:Sales', { reconnectDelay: 50, catchUp: true, ...options }, steps);
  const notify = (payload: string) => sql(`SELECT pg_notify('Sales', '${payload}')`);

  test('one replica listens, and another catches up and takes over when it stops', async () => {
    const a = await replica(listening({}));
    await until(() => a.got().length === 1);
    const b = await replica(listening({}));
    await notify('piña');
    await until(() => expect(a.got()).toEqual(['true:', 'false:piña']));
    await a.stop();
    await until(() => b.got().length > 0);
    await notify('pan');
    await until(() => expect(b.got()).toEqual(['true:', 'false:pan']));
  });

  test('every replica can listen, and each catches up after the server crashes', async () => {
    const both = [
      await replica(listening({ replicas: 'all' })),
      await replica(listening({ replicas: 'all' })),
    ];
    await until(() => gotBy(...both).length === 2);
    await postgres.crash();
    await postgres.restart();
    await until(() => gotBy(...both).length === 4);
    await notify('pan');
    for (const one of both) await until(() => expect(one.got()).toEqual(['true:', 'true:', 'false:pan']));
  });

  test('drops what is over the limit, says so, and catches up', async () => {
    const one = await replica(listening({ maxPending: 1 }));
    await until(() => one.got().length === 1);
    await sql(`SELECT pg_notify('Sales', n::text) FROM generate_series(1, 200) n`);
    await until(() => expect(one.got().slice(1)).toContain('true:'));
    expect(one.logged('Dropping notifications')).not.toEqual([]);
  });
});
