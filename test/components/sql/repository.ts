import { startRoutes } from '../../support/routes.js';

const ROUTES = `
- beans:
    - name: seen
      type: org.apache.camel.processor.idempotent.jdbc.JdbcMessageIdRepository
      properties: { processorName: orders }
- from:
    uri: direct:once
    steps:
      - idempotentConsumer:
          simple: \${body}
          idempotentRepository: seen
          steps:
            - validate: { simple: '\${header.fail} == null' }
            - setHeader: { name: ran, constant: yes }
- from: { uri: direct:transacted, steps: [transacted: {}, to: direct:once] }
`;

/** The same tests for each database. `source` gives the beans entry of its one data source. */
export function behavesAsRepository(source: () => string, query: (sql: string) => Promise<unknown>) {
  describe.each(['direct:once', 'direct:transacted'])('JdbcMessageIdRepository from %s', (uri) => {
    const replica = async () => {
      const { send } = await startRoutes(source() + ROUTES);
      return async (key: string, headers = {}) =>
        (await send(uri, { body: uri + key, headers })).headers.has('ran');
    };
    let first: Awaited<ReturnType<typeof replica>>;
    let second: typeof first;
    beforeAll(async () => {
      [first, second] = [await replica(), await replica()];
    });

    it('lets one of twenty copies through, on two replicas', async () => {
      // Many keys, since on MariaDB the copies of only a few deadlock.
      for (const key of ['a', ...Array.from({ length: 80 }, (_, index) => `key ${index}`)]) {
        const copies = Array.from({ length: 20 }, (_, index) => (index % 2 ? first : second)(key));
        expect((await Promise.all(copies)).filter(Boolean)).toHaveLength(1);
      }
      expect([await first('a'), await first('A')]).toEqual([false, true]);
    });

    it('forgets a key whose message failed', async () => {
      await expect(first('b', { fail: 1 })).rejects.toThrow();
      expect([await second('b'), await first('b')]).toEqual([true, false]);
    });

    it('lets the claim of a dead replica lapse', async () => {
      await query(
        `INSERT INTO CAMEL_MESSAGEPROCESSED VALUES ('orders:in-progress', '${uri}c', '2020-01-01')`,
      );
      expect(await first('c')).toBe(true);
    });
  });
}
