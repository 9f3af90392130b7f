import { Timekeeper } from '../../../src/components/schedule/timekeeper.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';

afterEach(() => jest.restoreAllMocks());

it.each([
  ['cron:c?schedule=0+7+*+*+1-6&timeZone=America/Mexico_City'],
  ['quartz:g/c?cron=0+0+7+?+*+MON-SAT&trigger.timeZone=America/Mexico_City'],
])('runs %s by the clock, on Saturday and not on Sunday', async (uri) => {
  let now = Date.parse('2026-02-06T00:00Z');
  jest.spyOn(Timekeeper.prototype, 'now').mockImplementation(() => now);
  jest.spyOn(Timekeeper.prototype, 'waitUntil').mockImplementation(async (time, signal) => {
    if (time > Date.parse('2026-02-10T00:00Z'))
      await new Promise((end) => signal.addEventListener('abort', end));
    now = time;
  });
  const step = "log: 'due ${date-with-timezone:header.scheduledFireTime:UTC:dd-HH}'";
  const { logs, stop } = await startRoutes(`- from: { uri: '${uri}', steps: [${step}] }`);
  await until(() =>
    expect(logs.flatMap((line) => /due (\S+)/.exec(line)?.[1] ?? [])).toEqual(['06-13', '07-13', '09-13']),
  );
  await stop();
});

it('goes on by the real clock after a run fails', async () => {
  const { logs, stop } = await startRoutes(
    `- from: { uri: 'cron:c?schedule=*+*+*+*+*+?', steps: [setBody: { jsonpath: $.a }] }`,
  );
  await until(() => logs.filter((line) => line.includes('ERROR')).length > 1);
  await stop();
});

it.each([
  ['cron:c?schedule=0+0+7+*+*+?+2020', 'never due again'],
  ['timer:t?time=2030-02-30+07:00:00', 'must be a real time'],
  ['timer:t?time=1+Jan&pattern=d+MMM', 'cannot hold "MMM"'],
])('says at load what is wrong with %s', async (uri, reason) => {
  expect(await faultsOf(`- from: { uri: '${uri}', steps: [log: x] }`)).toEqual([
    expect.stringContaining(reason),
  ]);
});

describe('the scheduler', () => {
  const IDLE = "setProperty: { name: CamelSchedulerPolledMessages, constant: 'false' }";
  const FAILS = 'setBody: { jsonpath: $.a }';

  it.each([
    ['delay=1h&greedy=true&repeatCount=3', 'log: busy', 3],
    ['delay=1h&greedy=true', IDLE, 1],
    ['delay=1&timeUnit=HOURS', 'log: busy', 1],
    ['delay=1&backoffIdleThreshold=2&backoffMultiplier=9999999', IDLE, 2],
    ['delay=1&backoffErrorThreshold=3&backoffMultiplier=9999999', FAILS, 3],
  ])('with %s and %s runs %i times', async (options, step, expected) => {
    const { logs, stop } = await startRoutes(`
- from: { uri: 'scheduler:s?initialDelay=0&${options}', steps: [log: tick, ${step}] }
- from: { uri: 'timer:witness?delay=100&repeatCount=1', steps: [log: later] }`);
    const count = (word: string) => logs.filter((line) => line.includes(`INFO ${word}`)).length;
    await until(() => count('later') > 0 && count('tick') >= expected);
    await stop();
    expect(count('tick')).toBe(expected);
  });
});
