import { Database } from '../../src/storage/database.js';
import { startPostgres } from '../support/postgres.js';
import { startRoutes } from '../support/routes.js';
import { until } from '../support/until.js';
import { ADMIN_SETTINGS, adminOf, ANA } from './admin-client.js';
import { OUTAGE, WORKFLOW_FILES } from './workflow-files.js';

const PAY = '/api/workflows/pay/executions';
const LONG = '12345678901234567890.123456789';

let admin, database;
beforeAll(async () => {
  const environment = { ...ADMIN_SETTINGS, DATABASE_URL: (await startPostgres()).url };
  const router = await startRoutes(WORKFLOW_FILES, { admin: true, environment });
  admin = adminOf(router);
  database = router.app.get(Database);
  await database.query(OUTAGE.table);
});

const reaches = (path, standing) => until(async () => expect(await admin.get(path)).toMatchObject(standing));
const recorded = async (name) =>
  (await admin.get('/api/decisions')).items.filter(({ objeto }) => objeto === `flujo/pay/${name}`);

it('starts once for a name: the same input is a repeat, and other input a conflict', async () => {
  const start = (input) => admin.post(PAY, { name: 'a/1', input });
  expect(await start({ x: 1, y: 2 })).toMatchObject({ status: 202, body: { resultado: 'nuevo' } });
  expect(await start({ y: 2, x: 1 })).toMatchObject({ status: 202, body: { resultado: 'repetido' } });
  expect((await start({ x: 2 })).status).toBe(409);
  await reaches(`${PAY}/a%2F1`, { status: 'RUNNING', at: ['Approval'], output: null, error: null });
});

it('keeps a signal that comes before its execution, with or without a body', async () => {
  const early = await admin.call(`${PAY}/early/signals/go`, { method: 'POST' });
  expect(early).toMatchObject({ status: 202, body: { resultado: 'guardada' } });
  await admin.post(PAY, { name: 'early' });
  await reaches(`${PAY}/early`, { status: 'SUCCEEDED', output: { approval: {} } });
  expect((await admin.post(`${PAY}/early/signals/go`, {})).status).toBe(409);
});

it('masks personal data and keeps every digit, and reveals on record', async () => {
  await admin.call(PAY, { method: 'POST', body: `{"name":"m","input":{"nombre":"Zoraida","n":${LONG}}}` });
  await admin.post(`${PAY}/m/signals/go`, { correo: 'z@example.com' });
  await reaches(`${PAY}/m`, { status: 'SUCCEEDED' });
  const { text, body } = await admin.call(`${PAY}/m`);
  expect(text).not.toMatch(/Zoraida|z@example/);
  expect(text).toMatch(new RegExp(`"output":\\{[^}]*"n":${LONG}`));
  expect(body.history.find(({ type }) => type === 'SignalReceived').details.name).toBe('go');
  expect((await admin.post(`${PAY}/m/reveal`)).body.output.nombre).toBe('Zoraida');
  expect(await recorded('m')).toMatchObject([{ accion: 'reveal', quien: ANA.by }]);
});

it('retries from the failed state and stops, each once and on record', async () => {
  await database.query(OUTAGE.begin);
  await admin.post(PAY, { name: 'f' });
  await reaches(`${PAY}/f`, { status: 'FAILED', at: ['Charge'], cause: expect.stringContaining('by zero') });
  await database.query(OUTAGE.end);
  expect((await admin.post(`${PAY}/f/retry`)).body.status).toBe('RUNNING');
  expect((await admin.post(`${PAY}/f/retry`)).status).toBe(409);
  await reaches(`${PAY}/f`, { at: ['Approval'] });
  expect((await admin.post(`${PAY}/f/stop`)).body.status).toBe('ABORTED');
  expect((await admin.post(`${PAY}/f/stop`)).status).toBe(409);
  expect(await recorded('f')).toMatchObject([{ accion: 'stop', motivo: ANA.reason }, { accion: 'retry' }]);
});

it('lists by status and by page, and counts', async () => {
  const first = await admin.get(`${PAY}?status=SUCCEEDED&limit=1`);
  const second = await admin.get(`${PAY}?status=SUCCEEDED&limit=1&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(['m', 'early']);
  expect((await admin.get('/api/workflows')).items.find(({ name }) => name === 'pay')).toMatchObject({
    signals: ['go'],
    counts: { RUNNING: 1, SUCCEEDED: 2, FAILED: 0, ABORTED: 1 },
  });
  const metrics = await (await fetch(`${admin.url}/metrics`)).text();
  expect(metrics).toContain('arriero_workflow_executions{workflow="pay",status="SUCCEEDED"} 2');
});

it.each([
  ['well', { output: { ok: 1 } }, { status: 'SUCCEEDED', output: { ok: 1 } }],
  ['badly', { error: 'Denied', cause: 'No' }, { status: 'FAILED', error: 'Denied', cause: 'No' }],
])('ends a task %s by its token, once', async (name, answer, standing) => {
  const path = `/api/workflows/callback/executions`;
  await admin.post(path, { name });
  const { history } = await admin.get(`${path}/${name}`);
  const { token } = history.find(({ type }) => type === 'TaskScheduled').details.input;
  expect((await admin.post('/api/workflows/answers', { token, ...answer })).body).toMatchObject({ name });
  await reaches(`${path}/${name}`, standing);
  expect((await admin.post('/api/workflows/answers', { token, ...answer })).status).toBe(409);
});

it.each([
  ['/api/workflows/none/executions', { name: 'x' }, 404],
  [`${PAY}/none/stop`, ANA, 404],
  [`${PAY}/a%2F1/stop`, {}, 400],
  [PAY, { input: {} }, 400],
  [PAY, { name: 'x', imput: {} }, 400],
  [PAY, { name: 'x', input: '\0' }, 422],
  ['/api/workflows/answers', { token: 'cut' }, 400],
])('refuses %s with %j', async (path, body, status) => {
  expect((await admin.post(path, body)).status).toBe(status);
});
