import pg from 'pg';
import { ADMIN_SETTINGS, adminOf, ANA } from '../admin/admin-client.js';
import { startPostgres } from '../support/postgres.js';
import { until } from '../support/until.js';
import { startLedger } from './harness.js';

const TWO = { moments: ['creada', 'embarcada'] };
const THREE = { moments: ['creada', 'embarcada', 'entregada'] };
const TO_A = { canales: 'a' };

let postgres;
beforeAll(async () => (postgres = await startPostgres()));

/** A later order that arrives shows that the workers have looked at everything before it. */
async function afterASweep(ledger, orden, canal = 'a', momento = 'creada') {
  await ledger.store(orden, momento, {}, { canales: canal });
  await ledger.reaches(orden, { [`${canal} ${momento}`]: 'aceptada' });
}

describe('an old and a new replica', () => {
  let old, fresh;
  beforeAll(async () => {
    old = await startLedger(postgres, TWO);
    fresh = await old.beside(THREE);
  });
  afterAll(() => Promise.all([old.stop(), fresh.stop()]));

  test('hold a kind that only the new one knows until its prerequisites are through', async () => {
    await fresh.store('1', 'entregada');
    await old.store('1', 'creada', {}, TO_A);
    await old.reaches('1', { 'a creada': 'aceptada', 'a entregada': 'estacionada' });
    await old.store('1', 'embarcada');
    await until(() => expect(old.sent('1')).toEqual(['creada', 'embarcada', 'entregada']));
  });

  test('ask the sender to come back when the old one gets that kind', async () => {
    for (const call of [old.store, old.recognise])
      await expect(call('2', 'entregada')).rejects.toMatchObject({ blame: 'unavailable' });
  });

  test('both refuse a kind that neither knows', async () => {
    for (const replica of [old, fresh])
      await expect(replica.store('3', 'entregado')).rejects.toMatchObject({ blame: 'invalid' });
  });
});

test('an old replica that is left alone delivers a newer kind in its place', async () => {
  const fresh = await startLedger(postgres, THREE);
  await fresh.store('1', 'entregada', {}, TO_A);
  await fresh.stop();
  const old = await fresh.beside(TWO);
  await old.store('1', 'creada');
  await old.reaches('1', { 'a creada': 'aceptada', 'a entregada': 'estacionada' });
  await old.store('1', 'embarcada');
  await until(() => expect(old.sent('1')).toEqual(['creada', 'embarcada', 'entregada']));
  await old.stop();
});

test('a moment that was overtaken under other rules goes to a person, not to the destination', async () => {
  const old = await startLedger(postgres, { moments: ['creada', 'entregada'] });
  await old.store('1', 'creada', {}, TO_A);
  await old.store('1', 'entregada');
  await until(() => expect(old.sent('1')).toHaveLength(2));
  await old.stop();

  const fresh = await old.beside(THREE);
  await fresh.store('1', 'embarcada');
  await fresh.reaches('1', {
    'a creada': 'aceptada',
    'a embarcada': 'conciliacion_pendiente',
    'a entregada': 'aceptada',
  });
  expect(fresh.sent('1')).toEqual(['creada', 'entregada']);
  await until(() =>
    expect(fresh.logs.join('\n')).toMatch(/CONCILIACION_PENDIENTE.*entregada, which must follow/),
  );
  await fresh.stop();
});

describe('a channel whose moments are widened', () => {
  let wide;
  beforeAll(async () => {
    const narrow = await startLedger(postgres, THREE, ['a?moments=creada,entregada']);
    for (const momento of THREE.moments) await narrow.store('finished', momento, {}, TO_A);
    for (const momento of TWO.moments) await narrow.store('halfway', momento, {}, TO_A);
    await until(() => expect(narrow.destination.calls).toHaveLength(3));
    await narrow.stop();
    wide = await narrow.beside(THREE, ['a']);
  });
  afterAll(() => wide.stop());

  test('is owed nothing by a repeat', async () => {
    for (const momento of THREE.moments)
      expect(await wide.store('finished', momento, {}, TO_A)).toMatchObject({ visto: 'repetido' });
    await afterASweep(wide, 'later');
    await wide.reaches('finished', { 'a creada': 'aceptada', 'a entregada': 'aceptada' });
    expect(wide.sent('finished')).toEqual(['creada', 'entregada']);
  });

  test('gets a stored moment that a new one must follow, before that one', async () => {
    await wide.store('halfway', 'entregada');
    await until(() => expect(wide.sent('halfway')).toEqual(THREE.moments));
  });
});

test('a channel whose moments are narrowed still delivers what it was owed, in sequence', async () => {
  const wide = await startLedger(postgres, THREE);
  await wide.store('1', 'embarcada', {}, TO_A);
  await wide.store('1', 'entregada');
  await wide.stop();
  const narrow = await wide.beside(THREE, ['a?moments=creada,entregada']);
  await narrow.store('1', 'creada');
  await until(() => expect(narrow.sent('1')).toEqual(THREE.moments));
  await narrow.stop();
});

describe('a channel that is renamed with a backlog', () => {
  let ledger, admin;
  const warnings = () => ledger.logs.filter((line) => /WARN.*SIN_RUTA/.test(line));
  beforeAll(async () => {
    const before = await startLedger(postgres, TWO, ['a'], { ...ADMIN_SETTINGS, RETRY_DELAY_MS: '60000' });
    before.destination.answer = () => 503;
    for (const orden of ['moved', 'skipped']) await before.store(orden, 'creada', {}, TO_A);
    await before.store('moved', 'embarcada');
    await until(() => expect(before.destination.calls).toHaveLength(2));
    await before.stop();
    before.destination.answer = () => 200;
    ledger = await before.beside(TWO, ['b']);
    admin = adminOf(ledger);
  });
  afterAll(() => ledger.stop());

  test('is warned of once, and counts as needing a person', async () => {
    await until(() => expect(warnings()).toEqual([expect.stringContaining('arriero channel a move --to')]));
    expect((await admin.get('/api/overview')).atencion).toMatchObject({ sin_ruta: 3 });
    expect(await admin.get('/api/channels/a')).toMatchObject({ sin_ruta: true, sucesor: null });
    await until(async () =>
      expect(await (await fetch(`${admin.url}/metrics`)).text()).toContain(
        'arriero_channel_without_route{channel="a"} 1',
      ),
    );
  });

  test('lets a person skip its work', async () => {
    const [{ id }] = (await admin.get('/api/orders/skipped')).operaciones;
    expect((await admin.post(`/api/operations/${id}/skip`)).status).toBe(200);
    await ledger.reaches('skipped', { 'a creada': 'omitida' });
  });

  test.each([
    ['to a name that has no route', 'a', 'c', /No running replica has a route for channel c/],
    ['from a channel that has one', 'b', 'a', /still has a route for channel b/],
  ])('refuses a move %s', async (_name, from, to, reason) => {
    const reply = await admin.post(`/api/channels/${from}/move`, { ...ANA, to });
    expect(reply).toMatchObject({ status: 409, text: expect.stringMatching(reason) });
  });

  test('lets a person move its work, which keeps its sequence and its keys', async () => {
    expect((await admin.post('/api/channels/a/move', { ...ANA, to: 'b' })).status).toBe(200);
    await ledger.reaches('moved', { 'b creada': 'aceptada', 'b embarcada': 'aceptada' });
    const calls = ledger.destination.calls.filter(({ orden }) => orden === 'moved');
    expect(calls.map(({ canal, idempotencia }) => `${canal} ${idempotencia}`)).toEqual([
      'a orden-moved-creada',
      'b orden-moved-creada',
      'b orden-moved-embarcada',
    ]);
    expect((await admin.get('/api/overview')).atencion).toMatchObject({ sin_ruta: 0 });
    expect((await admin.get('/api/decisions?limit=1')).items).toMatchObject([
      { accion: 'move', quien: 'ana' },
    ]);
  });

  test('passes on what is later owed to the old name', async () => {
    await ledger.store('late', 'creada', {}, TO_A);
    await ledger.reaches('late', { 'b creada': 'aceptada' });
    expect(warnings()).toHaveLength(1);
  });
});

test('a channel is not said to have no route because the database held up the heartbeats', async () => {
  const ledger = await startLedger(postgres, TWO, ['a'], { LEASE_MS: '3600' });
  await ledger.store('1', 'embarcada', {}, TO_A);
  const blocker = new pg.Client(ledger.DATABASE_URL);
  await blocker.connect();
  await blocker.query('BEGIN; SELECT FROM replica FOR UPDATE');
  await until(
    async () => (await ledger.sql("SELECT FROM replica WHERE vence < now() - '1 s'::interval")).length > 0,
  );
  await blocker.end();

  await ledger.store('2', 'creada', {}, { canales: 'unknown' });
  const warned = () => ledger.logs.flatMap((line) => /WARN SIN_RUTA (\w+)/.exec(line)?.[1] ?? []);
  await until(() => warned().includes('unknown'));
  expect(warned()).toEqual(['unknown']);
  await ledger.stop();
});

test('recurring moments keep their order of arrival when the clock steps back', async () => {
  const ledger = await startLedger(postgres, { moments: { creada: [], escaneo: ['creada'] } });
  await ledger.store('1', 'escaneo/first', {}, TO_A);
  // To the next statement, a row from five seconds ahead is what a clock that stepped back leaves behind.
  await ledger.sql(`
    UPDATE momento SET recibido = recibido + interval '5 s';
    UPDATE operacion SET ocurrido = ocurrido + interval '5 s'`);
  await ledger.store('1', 'escaneo/second');
  await ledger.store('1', 'creada');
  await until(() => expect(ledger.sent('1')).toEqual(['creada', 'escaneo/first', 'escaneo/second']));
  expect(ledger.destination.calls.filter(({ tardio }) => tardio)).toEqual([]);
  await ledger.stop();
});
