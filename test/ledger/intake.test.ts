import pg from 'pg';
import { startPostgres } from '../support/postgres.js';
import { faultsOf } from '../support/routes.js';
import { until } from '../support/until.js';
import { startLedger } from './harness.js';

let postgres, ledger;
beforeAll(async () => {
  postgres = await startPostgres();
  ledger = await startLedger(postgres, { moments: ['one', 'two'], ignore: ['sent', 'meta.trace'] }, [
    'a',
    'b',
  ]);
});

describe('recognising', () => {
  test('writes nothing', async () => {
    expect(await ledger.recognise('R1', 'one')).toMatchObject({ visto: 'nuevo', llave: 'orden-R1-one' });
    expect(await ledger.sql(`SELECT FROM orden WHERE orden = 'R1'`)).toEqual([]);
  });

  test.each([
    ['{"n":1.0,"meta":{"by":"x"}}', 'repetido'],
    ['{"meta":{"trace":9,"by":"x"},"n":1,"sent":2}', 'repetido'],
    ['{"n":1,"meta":{"by":"y"}}', 'conflicto'],
    ['{"n":1,"meta":{"by":"x","sent":1}}', 'conflicto'],
    ['7', 'conflicto'],
    ['[1]', 'conflicto'],
  ])('calls %s %s', async (body, visto) => {
    await ledger.store('R2', 'one', '{"n":1,"meta":{"by":"x","trace":1}}');
    expect(await ledger.recognise('R2', 'one', body)).toMatchObject({ visto });
  });

  test('outdates no stored fingerprint when the ignore list changes', async () => {
    await ledger.store('R3', 'one', { n: 1, sent: 1, other: 1 });
    const changed = await startLedger(postgres, { ignore: ['other'] }, [], {
      DATABASE_URL: ledger.DATABASE_URL,
    });
    expect((await changed.recognise('R3', 'one', { n: 1, sent: 1, other: 1 })).visto).toBe('repetido');
    expect((await changed.recognise('R3', 'one', { n: 1, sent: 1, other: 2 })).visto).toBe('repetido');
    expect((await changed.recognise('R3', 'one', { n: 1, sent: 2, other: 1 })).visto).toBe('conflicto');
    await changed.stop();
  });
});

describe('storing', () => {
  test('keeps one conflict row for each content, counts its resends, and overwrites nothing', async () => {
    await ledger.store('C1', 'one', { n: 1, lines: [{ q: 1 }] });
    const first = await ledger.store('C1', 'one', { n: 2, lines: [{ q: 2 }], sent: 1 });
    const resent = await ledger.store('C1', 'one', '{"n":2.0,"lines":[{"q":2}],"sent":2}');
    const other = await ledger.store('C1', 'one', { n: 1, lines: [{ q: 1 }], extra: null });
    expect(first.conflicto).toEqual({ id: expect.any(Number), campos: ['n', 'lines[0].q'], veces: 1 });
    expect(resent.conflicto).toEqual({ ...first.conflicto, veces: 2 });
    expect(other.conflicto).toMatchObject({ campos: ['extra'], veces: 1 });
    expect(await ledger.sql(`SELECT cuerpo FROM momento WHERE orden = 'C1'`)).toEqual([
      { cuerpo: { n: 1, lines: [{ q: 1 }] } },
    ]);
    await until(() =>
      expect(ledger.logs.filter((line) => line.includes('event conflicto orden-C1-one'))).toHaveLength(2),
    );
  });

  test("fixes the order's channels by the first new moment that gives them", async () => {
    expect((await ledger.store('K1', 'two')).canales).toBe('');
    expect((await ledger.store('K1', 'two', {}, { canales: 'b' })).canales).toBe('');
    expect((await ledger.store('K1', 'one', {}, { canales: ['a'] })).canales).toBe('a');
    expect((await ledger.store('K1', 'one/2', {}, { canales: 'a,b' })).canales).toBe('a');
    await ledger.reaches('K1', { 'a one': 'aceptada', 'a one/2': 'aceptada', 'a two': 'aceptada' });
  });

  test("gives the order's bodies by moment, with their exact digits", async () => {
    await ledger.store('B1', 'one', '{"n":9007199254740993}');
    await ledger.store('B1', 'two', { n: 2 });
    const { body } = await ledger.send('ledger:order', { variables: { orden: 'B1' } });
    expect([String(body.one.n), body.two.n]).toEqual(['9007199254740993', 2]);
  });

  test.each([
    ['an unlisted kind', ['E1', 'twoo'], /Unknown moment "twoo".*"two"/],
    ['no order', [undefined, 'one'], /"orden" is empty/],
    ['a line break in the order', ['E\n1', 'one'], /printable/],
    ['a time that is none', ['E1', 'one', {}, { ocurrido: '03/02/2026' }], /ISO 8601/],
    ['a channel that is no name', ['E1', 'one', {}, { canales: 'a b' }], /"canales"/],
  ])('refuses %s', async (_name, message, reason) => {
    await expect(ledger.store(...message)).rejects.toThrow(reason);
  });

  test.each([
    '2026-02-03T09:00:00-06:00',
    '2026-02-03 15:00',
    '2026-02-03t15:00:00z',
    '2026-02-03T16:00+01',
    1770130800,
    1770130800000,
  ])('reads the time %s', async (ocurrido) => {
    await ledger.store(`T${ocurrido}`, 'one', {}, { ocurrido });
    const [row] = await ledger.sql('SELECT ocurrido FROM momento WHERE orden = $1', [`T${ocurrido}`]);
    expect(row.ocurrido.toISOString()).toBe('2026-02-03T15:00:00.000Z');
  });

  test('shares commits between messages that arrive together', async () => {
    await Promise.all(Array.from({ length: 200 }, (_, n) => ledger.store(`G${n}`, 'one')));
    const [{ commits }] = await ledger.sql(
      `SELECT count(DISTINCT xmin::text)::int AS commits FROM momento WHERE orden LIKE 'G%'`,
    );
    expect(commits).toBeLessThan(10);
  });

  test('stores the rest of a batch when the database refuses one message or another holds its order', async () => {
    await ledger.sql(`ALTER TABLE momento ADD CHECK (orden <> 'Xbad'); INSERT INTO orden VALUES ('Xheld')`);
    const holder = new pg.Client(ledger.DATABASE_URL);
    await holder.connect();
    await holder.query(`BEGIN; SELECT FROM orden WHERE orden = 'Xheld' FOR UPDATE`);
    const results = await Promise.allSettled(
      ['X1', 'Xbad', 'Xheld', 'X2'].map((orden) => ledger.store(orden, 'one')),
    );
    await holder.end();
    expect(results.map((result) => result.value?.visto ?? result.reason.blame ?? result.reason.code)).toEqual(
      ['nuevo', '23514', 'unavailable', 'nuevo'],
    );
  });
});

test.each([
  ['{ moments: { a: [b], b: [a] } }', '', /wait for each other: a → b → a/],
  ['{ moments: [a, b] }', '?moments=c', /Unknown moment "c"/],
])('a ledger %s with a channel %s is refused at load', async (properties, options, reason) => {
  const faults = await faultsOf(`
- beans: [{ name: ledger, type: arriero.Ledger, properties: ${properties} }]
- from: { uri: "channel:x${options}", steps: [log: sent] }`);
  expect(faults).toEqual([expect.stringMatching(reason)]);
});
