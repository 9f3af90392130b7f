import { runCli, startCli } from '../../support/cli.js';
import { query, startPostgres } from '../../support/postgres.js';
import { until } from '../../support/until.js';
import { NAMES, startBoundaries } from '../boundaries.js';
import { projectWith } from './harness.js';

const DOORS = `
- from:
    uri: inbound:/start?verify=none
    steps:
      - setVariable: { name: llave, jsonpath: $.name }
      - toD: workflow:\${variable.request[query][workflow]}
      - setBody: { simple: '\${variable.visto}' }
- from:
    uri: inbound:/reject?verify=none
    steps: [{ bean: careless }]`;

const PLUGIN = `
import { defineWorkflow } from 'arriero';
const { DESTINATION, FIRST_STEP = 'Charge' } = process.env;
const call = (path, input) => async ({ idempotencyKey }) => {
  const headers = { 'Idempotency-Key': idempotencyKey };
  return (await fetch(DESTINATION + '/' + path, { method: 'POST', headers, body: JSON.stringify(input) })).json();
};
const order = defineWorkflow({
  name: 'order',
  async run(input, step) {
    await step.do(FIRST_STEP, call('Charge', input));
    await step.sleep('Pause', input.pause ?? 1);
    await step.send('Ship', DESTINATION + '/Ship', input);
    return step.do('Notify', call('Notify', input));
  },
});
const careless = defineWorkflow({
  name: 'careless',
  async run(_input, step) {
    Promise.reject(new Error('Nobody awaits this'));
    await step.do('Forget', () => void Promise.reject(new Error('Nor this')));
  },
});
const stalled = defineWorkflow({ name: 'stalled', run: () => new Promise(() => {}) });
const beans = { careless: { run: () => void Promise.reject(new Error('Not from a workflow')) } };
export default { workflows: [order, careless, stalled], beans };`;

const cwd = projectWith({ 'routes/doors.camel.yaml': DOORS, 'plugin.mjs': PLUGIN });
let boundaries: Awaited<ReturnType<typeof startBoundaries>>;
let env: { DATABASE_URL: string; DESTINATION: string };
let router: Awaited<ReturnType<typeof startCli>>;

const sql = (text: string, ...values: string[]) => query(env.DATABASE_URL, text, values);
const run = () => startCli(['run', '--plugin', 'plugin.mjs'], { cwd, env });
async function start(workflow: string, input: object) {
  const request = { method: 'POST', body: JSON.stringify(input) };
  const response = await fetch(`${router.url}/start?workflow=${workflow}`, request);
  return response.ok ? response.text() : response.status;
}
const reaches = (name: string, snapshot: object) =>
  until(async () =>
    expect(await sql('SELECT memoria FROM ejecucion WHERE nombre = $1', name)).toMatchObject([
      { memoria: snapshot },
    ]),
  );

beforeAll(async () => {
  const DATABASE_URL = await (await startPostgres()).createDatabase();
  boundaries = await startBoundaries(DATABASE_URL, ['TaskScheduled', 'WaitStarted']);
  env = { DATABASE_URL, DESTINATION: boundaries.url };
  router = await run();
});

test('a kill at every boundary repeats only the unfinished calls, with their keys', async () => {
  await boundaries.killAtEach((name) => start('order', { name }), router);

  router = await run();
  // It is started here so that its ten seconds pass beside the other tests.
  await start('stalled', { name: 'stalled' });
  await boundaries.startAgain((name) => start('order', { name }));
  for (const name of NAMES) await reaches(name, { status: 'SUCCEEDED', output: { name } });
  boundaries.expectOnlyUnfinishedCallsRepeated();
  expect(await sql("SELECT FROM paso WHERE flujo = 'order'")).toEqual([]);
});

test('`workflow check` names the steps that would diverge, calls nothing and writes nothing', async () => {
  await start('order', { name: 'sleeper', pause: '14d' });
  await reaches('sleeper', { at: ['Pause'] });
  const stored = () => sql("SELECT e::text FROM ejecucion e WHERE flujo = 'order' ORDER BY id");
  const [before, calls] = [await stored(), boundaries.calls.length];
  const check = (FIRST_STEP: string) =>
    runCli(['workflow', 'check', 'order', '--plugin', 'plugin.mjs'], { cwd, env: { ...env, FIRST_STEP } });

  expect(await check('Charge')).toMatchObject({ code: 0, output: 'order: 1 replayed, 0 would diverge\n' });
  const { code, output } = await check('Bill');
  expect(output).toMatch(/1 would diverge\n {2}sleeper \(RUNNING\): .*do\("Charge"\).*do\("Bill"\)/);
  expect([code, await stored(), boundaries.calls.length]).toEqual([1, before, calls]);
});

test('a function that never settles fails for a person', () =>
  reaches('stalled', { status: 'FAILED', failure: { error: 'Stalled' } }));

test("a workflow's unhandled rejection is a WARN, and any other still ends the process", async () => {
  await start('careless', { name: 'careless' });
  await reaches('careless', { status: 'SUCCEEDED' });
  await until(() => /WARN.*had not awaited it.*Nobody awaits this/.test(router.output));

  await fetch(`${router.url}/reject`, { method: 'POST' }).catch(() => undefined);
  expect(await router.exit).toBe(1);
  expect(router.stderr).toContain('Not from a workflow');
});
