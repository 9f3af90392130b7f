import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import { migrations } from '../../src/storage/migrations/index.js';
import { ADMIN_SETTINGS, adminOf, ANA } from '../admin/admin-client.js';
import { effectsAt, stepEffectsAt } from '../chaos/effects.js';
import { stopAtEnd } from '../support/cleanup.js';
import { temporaryFolder } from '../support/folders.js';
import { post } from '../support/order-router.js';
import { query, startPostgres } from '../support/postgres.js';
import { startRoutes } from '../support/routes.js';
import { until } from '../support/until.js';
import { KINDS } from './kinds/index.js';
import { openKinds } from './open-kinds.js';
import { restore, withLogsMoved } from './restore.js';
import * as story from './story.js';

// The plugin must get the sources that this test runs, and not the build.
jest.mock('arriero', () => jest.requireActual('../../src/index.js'));

const { ORDERS, EXECUTIONS, SLEEPER, notices } = story;
const MOMENTS = ['creada', 'embarcada', 'entregada'];

const RECORDS = Object.values(story.RECORDS);

const byVersion = new Intl.Collator('en', { numeric: true }).compare;
const RELEASED = readdirSync(story.RELEASES).sort(byVersion);

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => void (postgres = await startPostgres()));

describe.each(RELEASED)('what release %s stored', (release) => {
  const read = (name: string) => readFileSync(join(story.RELEASES, release, name), 'utf8');

  test('was made by migrations that nobody has edited since: add another instead', async () => {
    expect(await story.migrationDigests()).toMatchObject(JSON.parse(read('migrations.json')));
  });

  test('opens whole, and its work is finished with each effect once', async () => {
    const [DATABASE_URL, erpUrl] = [await postgres.createDatabase(), await postgres.createDatabase()];
    const sql = (text: string) => query(DATABASE_URL, text);
    const column = async (text: string) => (await sql(text)).map((row) => Object.values(row)[0]);
    const shiftMs = await restore(DATABASE_URL, read('ledger.sql'));
    await query(erpUrl, read('erp.sql'));
    expect(await column('SELECT DISTINCT estado FROM operacion')).toHaveLength(8);
    const [staged] = await sql(
      "SELECT archivo AS name, convert_from(contenido, 'UTF8') AS content FROM edi_envio WHERE preparado IS NOT NULL AND entregado IS NULL",
    );
    const records = await Promise.all(RECORDS.map(sql));

    const data = temporaryFolder(withLogsMoved(JSON.parse(read('destinations.json')), shiftMs));
    const database = new URL(erpUrl).pathname.slice(1);
    const sandbox = new Sandbox(data, { server: postgres.url, database, acknowledge: true });
    const awaited = sandbox.partner
      .effects()
      .filter(({ name }) => name.includes(`-${ORDERS.unacknowledged}-`));
    stopAtEnd(() => sandbox.stop());
    story.acknowledge(sandbox, awaited);
    const environment = { ...(await sandbox.start()), ...ADMIN_SETTINGS, DATABASE_URL, SWEEP_MS: '100' };
    const router = await startRoutes({}, { paths: story.PATHS, admin: true, environment });
    const admin = adminOf(router);
    const send = async ({ door, text }) => (await post(router.url, door, text)).body.resultado;
    expect(await column('SELECT name FROM migracion ORDER BY id')).toEqual(
      migrations.map(({ name }) => name),
    );
    expect((await admin.get(`/api/decisions?action=skip&orden=${ORDERS.skipped}`)).items).toMatchObject([
      { momento: 'creada', canal: 'api' },
    ]);

    // Release 0.1.0 did not keep what it sent, so a replay has nothing to compare with.
    const dryRun = { dryRun: true, channel: 'erp', orden: ORDERS.rejected };
    const { counts } = (await admin.post('/api/operations/replay', dryRun)).body;
    expect(counts).toMatchObject(release === '0.1.0' ? { unknown: 3 } : { same: 3 });

    // What was under way goes on by itself, and what waited for a person or a sender still waits.
    const unfinished = () =>
      column(`SELECT concat_ws(' ', orden, canal, estado) FROM operacion WHERE momento = 'creada'
              AND estado <> CASE canal WHEN 'edi' THEN 'confirmada' ELSE 'aceptada' END ORDER BY 1`);
    await until(async () =>
      expect(await unfinished()).toEqual([
        `${ORDERS.rejected} api rechazada`,
        `${ORDERS.spent} api conciliacion_pendiente`,
        `${ORDERS.skipped} api omitida`,
        `${ORDERS.queued} erp pendiente`,
      ]),
    );
    expect(await admin.get(`${EXECUTIONS}/${SLEEPER}`)).toMatchObject({ status: 'RUNNING', at: ['Pause'] });
    const open = (await admin.get('/api/conflicts')).items;
    expect(open).toMatchObject([{ llave: `orden-${ORDERS.spent}-entregada` }]);
    expect(await send(notices(ORDERS.rejected).resent)).toBe('repetido');
    expect(await send(notices(ORDERS.spent).contradicted)).toBe('conflicto');

    await admin.post(`/api/conflicts/${open[0].id}/resolve`, { ...ANA, decision: 'keep' });
    await admin.post('/api/operations/retry', { ...ANA, state: 'rechazada,conciliacion_pendiente' });
    await admin.post('/api/channels/erp/resume');
    await sql('UPDATE paso SET vence = now()');
    for (const { created, shipped, delivered } of Object.values(ORDERS).map(notices)) {
      for (const notice of [created, shipped, delivered])
        expect(await send(notice)).toMatch(/recibida|repetido/);
    }
    const left = `SELECT orden, momento, canal, estado, motivo FROM operacion
                  WHERE estado NOT IN ('omitida', CASE canal WHEN 'edi' THEN 'confirmada' ELSE 'aceptada' END)`;
    await until(async () => expect(await sql(left)).toEqual([]));
    await until(async () => expect((await admin.get(`${EXECUTIONS}/${SLEEPER}`)).status).toBe('SUCCEEDED'));
    await router.stop();

    const effects = await effectsAt(sandbox);
    const got = {};
    for (const { orden, destination, momento } of effects)
      (got[`${orden} ${destination}`] ??= []).push(momento);
    const owed = Object.values(ORDERS).flatMap((orden) =>
      ['api', 'erp', ...(story.WITH_EDI.includes(orden) ? ['edi'] : [])].map((destination) => [
        `${orden} ${destination}`,
        orden === ORDERS.corrected ? [...MOMENTS, 'entregada'] : MOMENTS,
      ]),
    );
    expect(got).toEqual({ ...Object.fromEntries(owed), [`${ORDERS.skipped} api`]: MOMENTS.slice(1) });
    const controls = effects.flatMap(({ unique = [] }) => unique);
    expect(new Set(controls).size).toBe(controls.length);
    expect(sandbox.partner.effects()).toContainEqual(expect.objectContaining(staged));
    expect(readdirSync(sandbox.partner.entrada)).toEqual([]);
    expect(stepEffectsAt(sandbox).map(({ step }) => step)).toEqual(['cobrado', 'enviado']);

    for (const [index, rows] of records.entries()) {
      expect(rows).not.toEqual([]);
      expect(await sql(RECORDS[index])).toEqual(expect.arrayContaining(rows));
    }
  });

  const kinds = KINDS.filter(({ since }) => byVersion(since, release) <= 0);
  if (kinds.length === 0) return;

  describe('of each later kind', () => {
    let opened: Awaited<ReturnType<typeof openKinds>>;
    beforeAll(async () => void (opened = await openKinds(await postgres.createDatabase(), kinds, read)));
    afterAll(() => opened.router.stop());

    test.each(kinds.map((kind) => [kind.behaviour, kind] as const))('%s', (_behaviour, kind) =>
      kind.finish(opened.scene),
    );

    test('its records are unchanged after all that work', async () => {
      for (const [text, rows] of opened.records) {
        expect([text, rows]).not.toEqual([text, []]);
        expect(await opened.scene.sql(text)).toEqual(expect.arrayContaining(rows));
      }
    });
  });
});

test("the newest release's dumps have a row in every table that the migrations make", async () => {
  const statements = Object.values(await story.migrationStatements()).join('\n');
  const tables = [...statements.matchAll(/CREATE TABLE (?:IF NOT EXISTS )?(\w+)/g)].map(([, name]) => name);
  const dumps = ['ledger.sql', 'kinds.sql'].map((name) =>
    readFileSync(join(story.RELEASES, RELEASED.at(-1)!, name), 'utf8'),
  );
  expect(tables).toEqual(expect.arrayContaining(['orden', 'pieza']));
  expect(
    tables.filter((name) => !dumps.some((dump) => dump.includes(`INSERT INTO public.${name} `))),
  ).toEqual([]);
});
