import { join } from 'node:path';
import { startPostgres } from '../support/postgres.js';
import { readCases, topicsIn } from './cases.js';
import { comparable, outcomeOf, readRecordings, withDifference } from './outcome.js';
import { replay } from './replay.js';

const folder = join(process.cwd(), 'test', 'conformance');
let databaseUrl = '';

beforeAll(async () => {
  databaseUrl = (await startPostgres()).url;
});

describe.each(topicsIn(folder))('%s:', (topic) => {
  const cases = readCases(folder, topic);
  const recordings = readRecordings(folder, topic);

  test(`the recordings are of these very cases, or else run test/conformance/record.sh ${topic}`, () => {
    const recorded = Object.entries(recordings).map(([name, { hash }]) => [name, hash]);
    expect(Object.fromEntries(recorded)).toEqual(
      Object.fromEntries(cases.map(({ name, hash }) => [name, hash])),
    );
  });

  // Not `test.each`, which would read a name's `%` and `$` as formats.
  for (const each of cases) {
    test(each.name, async () => {
      const { hash, ...recorded } = recordings[each.name] ?? { hash: 'none' };
      expect(hash).toBe(each.hash);
      const camel = comparable(recorded);
      const expected = each.differs ? comparable(withDifference(recorded, each.differs)) : camel;
      if (each.differs) expect(expected).not.toEqual(camel);

      const { observation, directory } = await replay(each.scenario, databaseUrl);
      const outcome = outcomeOf(each, observation, directory);
      try {
        expect(comparable(outcome)).toEqual(expected);
      } catch (error) {
        const failures = [
          observation.refused,
          ...(observation.replies ?? []).map((reply) => reply.exception),
        ];
        (error as Error).message += failures
          .flatMap((one) => (one ? `\n\nArriero said: ${one.java?.[0]}` : []))
          .join('');
        throw error;
      }
    });
  }
});
