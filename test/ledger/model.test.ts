import fc from 'fast-check';
import { startPostgres } from '../support/postgres.js';
import { until } from '../support/until.js';
import { startLedger } from './harness.js';

const FOLLOWS = { a: [], b: ['a'], c: ['b'], x: ['a'] };
const OWED = { all: ['a', 'b', 'c', 'x'], some: ['a', 'c'] };
const everyEarlier = (kind) => FOLLOWS[kind].flatMap((first) => [first, ...everyEarlier(first)]);

const message = fc.record({
  momento: fc.constantFrom('a', 'a', 'b', 'b', 'c', 'x'),
  content: fc.constantFrom(1, 1, 1, 2, 3),
  spelling: fc.constantFrom('{"n":N}', '{"n":N.0}', '{"sent":7, "n":N}'),
  canales: fc.constantFrom(undefined, 'all', 'all,some', 'some'),
});
const scenario = fc.record({
  messages: fc.array(message, { minLength: 1, maxLength: 14 }),
  /** How often a moment's delivery fails before its answer, and which moment is refused. */
  failures: fc.nat(2),
  refused: fc.constantFrom(undefined, undefined, 'a', 'b', 'x'),
});

/** The ledger as a few maps: the first content wins, and a moment leaves once what it follows was accepted. */
function model({ messages, refused }) {
  const stored = new Map();
  const conflicts = new Set();
  let channels;
  const verdicts = messages.map(({ momento, content, canales }) => {
    if (stored.get(momento) === content) return 'repetido';
    if (stored.has(momento)) return conflicts.add(`${momento} ${content}`) && 'conflicto';
    stored.set(momento, content);
    channels ??= canales;
    return 'nuevo';
  });
  const states = {};
  for (const canal of channels?.split(',') ?? []) {
    for (const kind of OWED[canal].filter((owed) => stored.has(owed))) {
      const earlier = everyEarlier(kind).filter((first) => OWED[canal].includes(first));
      const isFree = earlier.every((first) => states[`${canal} ${first}`] === 'aceptada');
      states[`${canal} ${kind}`] = !isFree ? 'estacionada' : kind === refused ? 'rechazada' : 'aceptada';
    }
  }
  return { verdicts, stored, conflicts, states };
}

test('the ledger, on two replicas, does what a simple model of it does', async () => {
  const postgres = await startPostgres();
  const rules = { moments: FOLLOWS, ignore: ['sent'] };
  const channels = ['all?breakerFailures=0', 'some?moments=a,c&breakerFailures=0'];
  const first = await startLedger(postgres, rules, channels);
  const second = await startLedger(postgres, rules, channels, { DATABASE_URL: first.DATABASE_URL });
  const scenarios = new Map();
  const calls = [];
  first.destination.answer = second.destination.answer = (call) => {
    const { failures, refused } = scenarios.get(call.orden);
    const tries = calls.filter(
      (c) => c.orden === call.orden && c.canal === call.canal && c.momento === call.momento,
    );
    const status = tries.length < failures ? 500 : call.momento === refused ? 400 : 200;
    calls.push({ ...call, status });
    return status;
  };

  async function check(each) {
    const orden = `O${scenarios.size}`;
    scenarios.set(orden, each);
    const expected = model(each);
    const verdicts = [];
    for (const [index, { momento, content, spelling, canales }] of each.messages.entries()) {
      const replica = index % 2 ? first : second;
      verdicts.push((await replica.store(orden, momento, spelling.replace('N', content), { canales })).visto);
    }
    expect(verdicts).toEqual(expected.verdicts);
    await first.reaches(orden, expected.states);
    expect(await first.sql('SELECT FROM conflicto WHERE orden = $1', [orden])).toHaveLength(
      expected.conflicts.size,
    );

    const accepted = [];
    for (const { canal, momento, body, status } of calls.filter((call) => call.orden === orden)) {
      expect(JSON.parse(body).n).toBe(expected.stored.get(momento));
      const earlier = everyEarlier(momento).filter((kind) => OWED[canal].includes(kind));
      expect(accepted).toEqual(expect.arrayContaining(earlier.map((kind) => `${canal} ${kind}`)));
      if (status === 200) accepted.push(`${canal} ${momento}`);
    }
    expect(accepted.sort()).toEqual(
      Object.keys(expected.states)
        .filter((name) => expected.states[name] === 'aceptada')
        .sort(),
    );
  }

  // Several orders at once, so that they share batches.
  await fc.assert(
    fc.asyncProperty(
      fc.array(scenario, { minLength: 8, maxLength: 8 }),
      async (all) => void (await Promise.all(all.map(check))),
    ),
    { seed: 4001, numRuns: 8, endOnFailure: true },
  );
  await until(() => calls.length > 100);
});
