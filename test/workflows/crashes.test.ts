import { startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { query, startPostgres } from '../support/postgres.js';
import { startRedis } from '../support/redis.js';
import { NAMES, startBoundaries, STEPS, TASKS } from './boundaries.js';
import { chain, startReplica, task } from './harness.js';

const DOOR = `
- from:
    uri: inbound:/start?verify=none
    steps:
      - setVariable: { name: llave, jsonpath: $.name }
      - to: workflow:order
      - setBody: { simple: '\${variable.visto}' }`;

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  postgres = await startPostgres();
});

test.each(['PostgreSQL', 'Redis'])(
  'a kill at every boundary repeats only the unfinished calls, with their keys (queue on %s)',
  async (backend) => {
    const DATABASE_URL = await postgres.createDatabase();
    const boundaries = await startBoundaries(DATABASE_URL, ['StateEntered']);
    const [Charge, Ship, Notify] = TASKS.map((state) => task(`${boundaries.url}/${state}`));
    const definition = chain({
      Charge: Charge!,
      Pause: { Type: 'Wait', Seconds: 1 },
      Ship: Ship!,
      Notify: Notify!,
    });
    const files = { 'door.camel.yaml': DOOR, 'order.asl.json': definition };
    const env = { DATABASE_URL, REDIS_URL: backend === 'Redis' ? (await startRedis()).url : undefined };
    const start = async (door: string, name: string) => {
      const response = await fetch(`${door}/start`, { method: 'POST', body: JSON.stringify({ name }) });
      return response.ok ? response.text() : response.status;
    };

    const doomed = await startCli(['run', temporaryFolder(files)], { env });
    await boundaries.killAtEach((name) => start(doomed.url, name), doomed);

    const heir = await startReplica(files, { environment: env });
    await boundaries.startAgain((name) => start(heir.url, name));
    for (const name of NAMES) {
      const { history } = await heir.reaches('order', name, { status: 'SUCCEEDED', output: { name } });
      const statesOf = (wanted: string) =>
        history.filter(({ type }) => type === wanted).map(({ state }) => state);
      expect([statesOf('StateEntered'), statesOf('TaskSucceeded')]).toEqual([STEPS, TASKS]);
    }
    boundaries.expectOnlyUnfinishedCallsRepeated();
    expect(await query(DATABASE_URL, 'TABLE paso')).toEqual([]);
    await heir.stop();
  },
);
