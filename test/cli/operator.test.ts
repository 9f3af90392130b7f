import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { userInfo } from 'node:os';
import { runCli } from '../support/cli.js';
import { post, startSurroundings } from '../support/order-router.js';
import { startPostgres } from '../support/postgres.js';
import { until } from '../support/until.js';

const LONG = '12345678901234567890.123456789';
const order = (orden: string, more = {}) => ({
  orden,
  tienda: 'T-100',
  creada: '2026-02-03T09:00:00-06:00',
  cliente: { nombre: 'Cliente de Prueba', correo: 'cliente@example.com' },
  renglones: [{ renglon: 1, sku: 'CAFE-250', descripcion: 'Café molido', cantidad: 2, precio: 129.5 }],
  ...more,
});

let site: Awaited<ReturnType<typeof startSurroundings>>;
let url: string;
let adminUrl: URL;

/** With the address from ADMIN_PORT, and the token from the data folder. */
const arriero = (words: string, env = {}) =>
  runCli(words.split(' '), { env: { ADMIN_PORT: adminUrl.port, ARRIERO_DATA: site.data, ...env } });

beforeAll(async () => {
  site = await startSurroundings(await startPostgres());
  const router = await site.startReplica({ admin: true, environment: { ADMIN_PORT: '0' } });
  url = router.url;
  adminUrl = new URL(/Admin listening.*?(http:\/\/[^\s"]+)/.exec(router.logs.join('\n'))![1]!);
  await post(url, '/ordenes', order('4001'));
  await site.delivered('4001', 2);
  const other = order('4001', {
    nota: '\u009b2J\u202e',
    peso: 0,
    cliente: { nombre: 'Otro Cliente', correo: 'cliente@example.com' },
  });
  await post(url, '/ordenes', JSON.stringify(other).replace('"peso":0', `"peso":${LONG}`));
});

describe('a conflict', () => {
  it('comes first in the status', async () => {
    const { stdout } = await arriero('status');
    expect(stdout).toMatch(/^Needs a person:\n +open conflicts: 1 +arriero conflicts\n/);
    expect(stdout).toMatch(/^ erp +\| sending/m);
  });

  it('is listed as JSON with every digit', async () => {
    const { stdout } = await arriero('conflicts --json');
    expect(JSON.parse(stdout).items).toMatchObject([{ id: 1, cuerpo: { nota: '\u009b2J\u202e' } }]);
    expect(stdout).toContain(`"peso": ${LONG}`);
    expect(stdout).not.toMatch(/[\u009b\u202e]/);
  });

  it('shows masked and escaped, with commands that reveal it and decide it', async () => {
    const { stdout } = await arriero('conflicts 1');
    expect(stdout).toMatch(new RegExp(`peso +\\| \\(absent\\) +\\| ${LONG}`));
    expect(stdout).toContain('\\u009b2J\\u202e');
    expect(stdout).not.toContain('Otro Cliente');
    const offered = (word: string) =>
      new RegExp(`arriero (.*${word} .*)`).exec(stdout)![1]!.replaceAll('"', '');

    expect((await arriero(offered('--reveal'))).stdout).toContain('Otro Cliente');
    expect(await arriero(offered('replace'))).toMatchObject({ code: 0 });
    await site.delivered('4001', 2);
    const timeline = (await arriero('order 4001')).stdout;
    expect(timeline).toMatch(/received[^]*conflict 1: replace[^]*attempt 2 \(revision 2\): aceptada/);
    expect(timeline).toContain(`by ${userInfo().username}`);
    expect(await arriero(offered('keep'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already'),
    });
  });
});

describe('operations', () => {
  const skipped = async () =>
    (await site.sql("SELECT orden || canal AS o FROM operacion WHERE estado = 'omitida' ORDER BY 1")).map(
      ({ o }) => o,
    );
  const bulk = 'operations skip --channel erp --state pendiente --since 1h --reason retired';

  beforeAll(async () => {
    expect((await arriero('channel erp pause')).stdout).toMatch(/erp +\| paused/);
    for (const orden of ['5001', '5002']) await post(url, '/ordenes', order(orden));
  });

  it('are not changed in bulk unasked, nor under a filter that would be ignored', async () => {
    expect(await arriero(bulk)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/skip 2 operations.*--yes/),
    });
    expect(await arriero(`${bulk} --yes --limit 1`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--limit'),
    });
    expect(await skipped()).toEqual([]);
  });

  it('are skipped in bulk with progress, and retried by id past a refusal', async () => {
    const { code, stdout, stderr } = await arriero(`${bulk} --yes --json`);
    expect([code, JSON.parse(stdout), stderr]).toEqual([
      0,
      { done: 2, refused: 0, refusals: [] },
      '2 of 2\n',
    ]);
    expect(await skipped()).toEqual(['5001erp', '5002erp']);

    const [, id] = /^ (\d+) +\| 5001/m.exec(
      (await arriero('operations --state omitida --orden 5001')).stdout,
    )!;
    expect(await arriero(`operations retry 999999 ${id} --reason mistake --by ana`)).toMatchObject({
      code: 1,
      stdout: 'Retrying 1 operation; 1 refused:\n  There is no operation 999999.\n',
    });
    expect(await skipped()).toEqual(['5002erp']);
  });
});

it('stops waiting for a moment', async () => {
  expect((await arriero('order 4001 skip embarcada --reason lost')).stdout).toContain(
    'No longer waited for: embarcada',
  );
});

it('lists the intake log', async () => {
  await until(async () => (await site.sql("SELECT FROM recepcion WHERE resultado = 'conflict'")).length > 0);
  expect((await arriero('intake --result conflict')).stdout).toMatch(
    /\/ordenes +\| conflict +\| 409[^]*\(1 row\)/,
  );
});

it('exits 1 when a triggered route fails, and counts the failure', async () => {
  expect(await arriero('routes trigger receive-shipment --body {}')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Route receive-shipment failed: '),
  });
  expect((await arriero('routes')).stdout).toMatch(/direct:receive-shipment +\| yes +\| 1 +\| 1 /);
});

describe('when it cannot work', () => {
  it('says where a wrong token came from, and does not print it', async () => {
    const { code, stderr } = await arriero('status', { ADMIN_TOKEN: 'not-the-one' });
    expect([code, stderr]).toEqual([1, expect.stringContaining('refused the token in ADMIN_TOKEN')]);
    expect(stderr).not.toContain('not-the-one');
  });

  it('says how to start a router that is down', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const closed = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await once(server.close(), 'close');
    expect(await arriero(`status --url ${closed}`)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`No router answers at ${closed} .*arriero run`),
    });
  });

  it.each([
    'conflicts resolve 1 keep',
    'operations skip --reason all --yes',
    'operations --since 2026-02-30',
    'operations --state lost',
  ])('exits 2 for %s', async (words) => {
    expect(await arriero(words)).toMatchObject({ code: 2, stdout: '' });
  });
});
