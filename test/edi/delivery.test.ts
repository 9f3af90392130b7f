import { linkSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Router } from '../../src/engine/runtime/router.js';
import { ATTEMPT_PROPERTY, type Attempt } from '../../src/ledger/attempt.js';
import { Exchange } from '../../src/message/exchange.js';
import { noteLanguage } from '../../src/message/vocabulary.js';
import { Database } from '../../src/storage/database.js';
import { query, startPostgres } from '../support/postgres.js';
import { faultsOf, startRoutes } from '../support/routes.js';
import { startPartnerSite } from './partner-site.js';

const partner = (name: string, more = '') => `
    - name: ${name}
      type: arriero.Partner
      properties: { sender: "ZZ:ARRIERO", receiver: "ZZ:${name.toUpperCase()}", url: "{{env:SFTP_URL}}",
                    keyFile: "{{env:SFTP_KEY_FILE}}", hostKey: "{{env:SFTP_HOST_KEY}}", ${more} }`;

const ROUTES = `
- beans: ${partner('socio')} ${partner('directo', 'upload: direct')} ${partner('ultimo', 'firstControl: 999999999')}
    ${partner('otro', 'firstControl: 500, usage: P, requestTa1: true, elementSeparator: "|", groupReceiver: COMPRAS, lineBreaks: true')}
- from: { uri: "direct:all", steps: [{ to: "edi:socio" }, { to: "edi:directo" }, { to: "edi:otro" }, { to: "edi:ultimo" }] }
`;

const set = (note = 'hola') => [
  ['ST', '864'],
  ['MSG', note],
];
const LARGE = [['ST', '864'], ...Array.from({ length: 4000 }, () => ['MSG', 'A'.repeat(250)])];

let site: Awaited<ReturnType<typeof startPartnerSite>>;
let routes: Awaited<ReturnType<typeof startRoutes>>;
let url: string;
let operation = 0;
let latest = 0;

beforeAll(async () => {
  site = await startPartnerSite();
  ({ url } = await startPostgres());
  routes = await startRoutes(ROUTES, { environment: { ...site.environment, DATABASE_URL: url } });
});
beforeEach(async () => {
  operation++;
  latest = 0;
  for (const name of readdirSync(site.folder)) rmSync(join(site.folder, name));
  await query(url, 'TRUNCATE edi_envio, edi_contador');
});

type Hooks = Record<number, () => unknown>;

/** The operation's next attempt, which fences the others. Hooks run around its first, second… checkpoint. */
function nextAttempt({ round = 1, orden = '4001', before = {} as Hooks, after = {} as Hooks } = {}): Attempt {
  const number = ++latest;
  let checkpoints = 0;
  return {
    ...{
      operation: String(operation),
      canal: 'edi',
      orden,
      momento: 'creada',
      revision: round,
      round,
      number,
    },
    async checkpoint(work) {
      const index = ++checkpoints;
      await before[index]?.();
      if (number !== latest) throw new Error('fenced');
      const result = await routes.app.get(Database).transaction(work);
      await after[index]?.();
      return result;
    },
  };
}
const [RENDERED, STAGED, DELIVERED] = [1, 2, 3];
const die = () => Promise.reject(new Error('died'));

function send(attempt: Attempt, body: unknown = set(), uri = 'edi:socio', variables = {}) {
  const exchange = new Exchange({ body, variables });
  exchange.properties.set(ATTEMPT_PROPERTY, attempt);
  return routes.app.get(Router).send(uri, exchange);
}
const FIRST = '864-4001-000000001.edi';
const SECOND = '864-4001-000000002.edi';
const collected = () => site.collect().map(({ name, segments }) => `${name} ${segments.join('~')}`);

test('delivers the file, and records what an acknowledgement will be matched by', async () => {
  const { body, variables } = await send(nextAttempt());
  expect([body, Object.fromEntries(variables)]).toEqual([set(), { archivo: FIRST, control: 1 }]);
  expect(site.names()).toEqual([FIRST]);
  expect(await query(url, 'SELECT * FROM edi_envio')).toMatchObject([
    {
      socio: 'socio',
      grupo: 'TX',
      control: 1,
      control_conjunto: '0001',
      operacion: String(operation),
      ronda: 1,
      contenido: Buffer.from(site.read(FIRST)),
      entregado: expect.anything(),
    },
  ]);
});

describe.each([['before'], ['after']])('a worker that dies %s', (when) => {
  test.each(Object.entries({ RENDERED, STAGED, DELIVERED }))(
    'the checkpoint %s costs no file and adds none',
    async (_name, checkpoint) => {
      await expect(send(nextAttempt({ [when]: { [checkpoint]: die } }))).rejects.toThrow('died');
      const early = collected();
      await send(nextAttempt());
      expect([...early, ...collected()]).toEqual([`${FIRST} MSG*HOLA`]);
      expect(site.names()).toEqual([]);
    },
  );
});

test('a retry sends the bytes first rendered, even if the mapping now gives others', async () => {
  await expect(send(nextAttempt({ after: { [RENDERED]: die } }), set('10:15'))).rejects.toThrow('died');
  await send(nextAttempt(), set('10:16'));
  expect(collected()).toEqual([`${FIRST} MSG*10:15`]);
});

test('a cut in mid-upload leaves no part under the final name, and the retry clears the part', async () => {
  const size = (name: string) => statSync(join(site.folder, name)).size;
  site.cutWhen(() => site.names().some((name) => size(name) > 0));
  await expect(send(nextAttempt(), LARGE)).rejects.toMatchObject({ blame: 'unavailable' });
  expect(site.names()).toEqual([`.${FIRST}.1.tmp`]);
  const part = size(site.names()[0]);

  await send(nextAttempt(), LARGE);
  expect(site.names()).toEqual([FIRST]);
  expect(size(FIRST)).toBeGreaterThan(part);
  expect(site.collect()[0].segments).toHaveLength(4000);
});

test('a cut after the rename makes no second file, though the partner took the first', async () => {
  site.cutWhen(() => site.names().join() === FIRST);
  await expect(send(nextAttempt())).rejects.toMatchObject({ blame: 'unavailable' });
  expect(collected()).toEqual([`${FIRST} MSG*HOLA`]);
  await send(nextAttempt());
  expect(site.names()).toEqual([]);
});

test.each<[string, 'before' | 'after', number]>([
  ['uploading', 'after', RENDERED],
  ['staging', 'before', STAGED],
  ['renaming', 'after', STAGED],
])('a worker frozen before %s adds nothing when it wakes', async (_step, when, checkpoint) => {
  const files: string[] = [];
  const overtake = async () => {
    await send(nextAttempt());
    files.push(...collected());
  };
  await expect(send(nextAttempt({ [when]: { [checkpoint]: overtake } }))).rejects.toThrow('fenced');
  expect([files, site.names()]).toEqual([[`${FIRST} MSG*HOLA`], []]);
});

test('a new round takes a new number, and the old round cannot arrive after it', async () => {
  const correct = () => send(nextAttempt({ round: 2 }), set('corregido'));
  await expect(send(nextAttempt({ after: { [STAGED]: correct } }))).rejects.toThrow('fenced');
  expect(site.names()).toEqual([SECOND]);
  expect(collected()).toEqual([`${SECOND} MSG*CORREGIDO`]);
});

test('a missing folder is not taken for a finished rename, and is not made', async () => {
  await expect(send(nextAttempt({ after: { [STAGED]: die } }))).rejects.toThrow('died');
  renameSync(site.folder, `${site.folder}-away`);
  await expect(send(nextAttempt())).rejects.toThrow('no such file or folder');
  await expect(routes.send('edi:socio', { body: set() })).rejects.toThrow('"socio" has no folder');
  renameSync(`${site.folder}-away`, site.folder);
  await send(nextAttempt());
  expect(site.names()).toEqual([FIRST]);
});

test('finishes a rename that left both names', async () => {
  await expect(send(nextAttempt({ after: { [STAGED]: die } }))).rejects.toThrow('died');
  linkSync(join(site.folder, site.names()[0]), join(site.folder, FIRST));
  await send(nextAttempt());
  expect(site.names()).toEqual([FIRST]);
});

test("does not overwrite someone else's file of the same name", async () => {
  writeFileSync(join(site.folder, FIRST), 'theirs');
  await expect(send(nextAttempt())).rejects.toThrow('Move any other file of that name away');
  expect(site.read(FIRST)).toBe('theirs');
});

test('warns when the server takes an upload under its temporary name', async () => {
  await send(nextAttempt({ after: { [STAGED]: () => rmSync(join(site.folder, site.names()[0])) } }));
  expect(routes.logs.at(-1)).toContain('WARN An X12 upload was gone before its rename');
});

describe('several sends in one attempt', () => {
  test('are each delivered once, to their own partner, over a retry', async () => {
    const sendAll = async (attempt: Attempt) => {
      await send(attempt, set('uno'));
      await send(attempt, set('uno'));
      await send(attempt, set('dos'), 'edi:otro');
    };
    await expect(sendAll(nextAttempt({ before: { [DELIVERED + STAGED]: die } }))).rejects.toThrow('died');
    const early = site.collect();
    await sendAll(nextAttempt());
    expect([...early.map(({ name }) => name), ...site.names()]).toEqual([
      FIRST,
      SECOND,
      '864-4001-000000500.edi',
    ]);
  });

  test('are told apart by their key when their order changes', async () => {
    const part = (attempt: Attempt, n: string) => send(attempt, set(n), 'edi:socio?key=${variable.n}', { n });
    await part(nextAttempt(), 'b');
    const retry = nextAttempt();
    await part(retry, 'a');
    await part(retry, 'b');
    expect(collected()).toEqual([`${FIRST} MSG*B`, `${SECOND} MSG*A`]);
  });

  test('count a redelivered step as the same send, and another set as another', async () => {
    const attempt = nextAttempt({ before: { [DELIVERED]: die } });
    await expect(send(attempt, set('uno'))).rejects.toThrow('died');
    await send(attempt, set('dos'));
    await send(attempt, set('uno'));
    expect(collected()).toEqual([`${FIRST} MSG*UNO`, `${SECOND} MSG*DOS`]);
  });
});

test('direct upload writes the final name, and a retry in doubt repeats the same bytes', async () => {
  await expect(send(nextAttempt({ before: { 2: die } }), set(), 'edi:directo')).rejects.toThrow('died');
  const first = site.collect();
  await send(nextAttempt(), set(), 'edi:directo');
  expect(site.collect()).toEqual(first);
  await send(nextAttempt(), set(), 'edi:directo');
  expect([first.map(({ name }) => name), site.names()]).toEqual([[FIRST], []]);
});

test("writes each partner's own envelope", async () => {
  await send(nextAttempt(), set(), 'edi:otro?functionalId=XX');
  const [isa, gs] = site.read('864-4001-000000500.edi').split('\n');
  expect(isa).toMatch(/^ISA\|.*\|ZZ\|OTRO {11}\|.*\|000000500\|1\|P\|>~$/);
  expect(gs).toMatch(/^GS\|XX\|ARRIERO\|COMPRAS\|\d{8}\|\d{4}\|500\|X\|004010~$/);
});

test('keeps any order inside the folder', async () => {
  await send(nextAttempt({ orden: `../ñ\n${'x'.repeat(300)}` }));
  expect(site.names()).toEqual([`864-..___${'x'.repeat(59)}-000000001.edi`]);
});

test('outside a channel, each send takes the next number, and a refused set takes none', async () => {
  const bad = routes.send('edi:socio', {
    body: [
      ['ST', '856'],
      ['PRF', 'a~b'],
    ],
  });
  await expect(bad).rejects.toMatchObject({ blame: 'invalid' });
  await Promise.all(
    Array.from({ length: 20 }, () => routes.send('edi:socio', { body: JSON.stringify(set()) })),
  );
  expect(site.names()).toEqual(
    Array.from({ length: 20 }, (_, n) => `864-${String(n + 1).padStart(9, '0')}.edi`),
  );
});

test('outside a channel, a file is named after the id that a ledger in English was given', async () => {
  const exchange = new Exchange({ body: set(), variables: { id: 'A7' } });
  noteLanguage(exchange, 'en');
  await routes.app.get(Router).send('edi:socio', exchange);
  expect(site.names()).toEqual([expect.stringMatching(/^864-A7-\d{9}\.edi$/)]);
});

test('warns of an option that belongs to the other direction', async () => {
  const file = `
- beans: ${partner('socio')}
- from: { uri: "edi:socio?last=true&move=done", steps: [to: "edi:socio?move=done&last=true"] }`;
  const faults = await faultsOf(file, { environment: { ...site.environment, DATABASE_URL: url } });
  expect(faults).toEqual([
    expect.stringContaining('"move" has no effect in a "to" of edi'),
    expect.stringContaining('"last" has no effect in a "from" of edi'),
  ]);
});

test('never starts the numbers over', async () => {
  await routes.send('edi:ultimo', { body: set() });
  await expect(routes.send('edi:ultimo', { body: set() })).rejects.toThrow('are used up');
  expect(site.names()).toEqual(['864-999999999.edi']);
});
