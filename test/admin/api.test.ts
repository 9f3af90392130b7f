import { startPostgres } from '../support/postgres.js';
import { startRoutes } from '../support/routes.js';
import { until } from '../support/until.js';
import { ADMIN_SETTINGS, adminOf, ANA } from './admin-client.js';

const ROUTES = `
- beans:
    - name: ledger
      type: arriero.Ledger
      properties: { moments: [creada, escaneo, entregada], ignore: [enviado] }
- route: { id: store, from: { uri: 'direct:store', steps: [{ to: 'ledger:store' }] } }
- route: { id: plain, from: { uri: 'channel:plain', steps: [{ setBody: { constant: ok } }] } }
- route: { id: strict, from: { uri: 'channel:strict?awaitAck=true', steps: [{ setBody: { constant: ok } }] } }
`;

let postgres, router, admin;
beforeAll(async () => {
  postgres = await startPostgres();
  // The sweep is too slow to matter, so what a decision releases has to be announced.
  const environment = { ...ADMIN_SETTINGS, DATABASE_URL: postgres.url, SWEEP_MS: '600000' };
  router = await startRoutes(ROUTES, { admin: true, environment });
  admin = adminOf(router);
});

const store = (orden, momento, body = '{}', canales = 'plain') =>
  router.send('direct:store', { body, variables: { orden, momento, canales } });
const reaches = (orden, states) =>
  until(async () => {
    const { operaciones } = await admin.get(`/api/orders/${encodeURIComponent(orden)}`);
    expect(operaciones.map(({ estado }) => estado)).toEqual(states);
    return operaciones;
  });

test('shows an open conflict with both versions, every digit, and the paths that differ', async () => {
  await store('1', 'creada', '{"n":9007199254740992,"enviado":1}');
  await store('1', 'creada', '{"n":9007199254740993,"enviado":2}');
  const { text, body } = await admin.call('/api/conflicts');
  expect(body).toMatchObject({ items: [{ llave: 'orden-1-creada', campos: ['n'] }], next: null });
  expect(text).toContain('"cuerpo_guardado":{"n":9007199254740992,');
  expect(text).toContain('"cuerpo":{"n":9007199254740993,');

  await admin.post(`/api/conflicts/${body.items[0].id}/resolve`, { ...ANA, decision: 'replace' });
  expect((await admin.get('/api/conflicts')).items).toEqual([]);
  expect((await admin.get('/api/conflicts?state=resolved')).items).toHaveLength(1);
  expect(await reaches('1', ['aceptada'])).toMatchObject([{ revision: 2 }]);
});

test('takes percent-encoded names in paths', async () => {
  const orden = `MX/ñ ${'9'.repeat(150)}`;
  await store(orden, 'creada');
  await store(orden, 'entregada');
  await reaches(orden, ['aceptada', 'estacionada']);
  const reply = await admin.post(`/api/orders/${encodeURIComponent(orden)}/moments/escaneo%2F17/skip`);
  expect(reply.body).toMatchObject({ orden, decisiones: [{ objeto: 'momento/escaneo/17' }] });
  await reaches(orden, ['aceptada', 'aceptada']);
});

test('skips an accepted operation whose acknowledgement never comes', async () => {
  await store('2', 'creada', '{}', 'strict');
  await store('2', 'escaneo/1');
  const [waiting] = await reaches('2', ['aceptada', 'estacionada']);
  await admin.post(`/api/operations/${waiting.id}/skip`);
  await reaches('2', ['omitida', 'aceptada']);
  await admin.post(`/api/operations/${waiting.id}/retry`, { ...ANA, again: true });
  expect((await reaches('2', ['aceptada', 'aceptada']))[0]).toMatchObject({ ronda: 2, intentos: 2 });
});

test('pages through filtered operations, newest first, with none twice', async () => {
  for (const orden of ['a', 'b', 'c', 'd']) await store(orden, 'creada', '{}', 'absent,plain');
  await store('e', 'entregada', '{}', 'absent');
  const path = '/api/operations?state=pendiente&channel=absent&limit=2';
  const first = await admin.get(path);
  expect(first.items).toMatchObject([{ orden: 'd' }, { orden: 'c' }]);
  expect(await admin.get(`${path}&cursor=${first.next}`)).toMatchObject({
    items: [{ orden: 'b' }, { orden: 'a' }],
    next: null,
  });
  expect((await admin.get('/api/operations?state=&channel=')).items[0].orden).toBe('e');
});

test.each([
  [400, '/api/operations?state=lost', undefined, '"state"'],
  [400, '/api/operations?estado=rechazada', undefined, 'estado'],
  [400, '/api/operations?cursor=99999999999999999999', undefined, '"cursor"'],
  [400, '/api/conflicts?limit=0', undefined, '"limit"'],
  [400, '/api/orders/a%00b', undefined, '"orden"'],
  [400, '/api/orders/%zz', undefined, 'percent-encoded'],
  [404, '/api/orders/none', undefined, 'no order none'],
  [404, '/api/nothing', undefined, '/api/nothing'],
  [400, '/api/operations/x/retry', JSON.stringify(ANA), '"id"'],
  [404, '/api/operations/999/retry', JSON.stringify(ANA), 'no operation 999'],
  [404, '/api/conflicts/999/resolve', JSON.stringify({ ...ANA, decision: 'keep' }), 'no conflict 999'],
  [404, '/api/channels/none/pause', '', 'no channel none'],
  [400, '/api/conflicts/1/resolve', JSON.stringify({ ...ANA, decision: 'both' }), '"decision"'],
  [400, '/api/operations/1/skip', '', 'who decides'],
  [400, '/api/operations/1/skip', '{"by":"a\\u0000","reason":"r"}', 'NUL'],
  [400, '/api/operations/1/skip', '{"by":', 'not JSON'],
])('answers %i with the cause to %s %s', async (status, path, body, cause) => {
  const reply = await admin.call(path, { method: body === undefined ? 'GET' : 'POST', body });
  expect(reply).toMatchObject({ status, body: { status, detail: expect.stringContaining(cause) } });
  expect(reply.headers.get('Content-Type')).toMatch(/^application\/problem\+json/);
});

test('answers 503 and is unready, though alive, while the database is away', async () => {
  expect(await admin.call('/readyz')).toMatchObject({
    status: 200,
    body: { dependencies: { database: 'up' } },
  });
  await postgres.crash();
  for (const reply of [await admin.call('/api/orders/1'), await admin.post('/api/channels/plain/pause')])
    expect([reply.status, reply.headers.get('Retry-After')]).toEqual([503, '2']);
  expect(await admin.call('/readyz')).toMatchObject({
    status: 503,
    body: { dependencies: { database: 'down' } },
  });
  expect((await admin.call('/healthz')).status).toBe(200);
  await postgres.restart();
  await until(async () => (await admin.call('/api/orders/1')).status === 200);
  await router.stop();
});
