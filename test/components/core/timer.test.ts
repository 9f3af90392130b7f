import { readStartTime } from '../../../src/components/core/start-time.js';
import { startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';

const timer = (options: string, step = "log: 'tick ${exchangeProperty.CamelTimerCounter}'") =>
  `- from: { uri: 'timer:t?includeMetadata=true&${options}', steps: [${step}] }\n`;
const ticks = (logs: string[]) => logs.flatMap((line) => /tick (\d+)/.exec(line)?.[1] ?? []);
// A slower timer beside the one under test shows that time has passed.
const witness = timer('delay=100&repeatCount=1', 'log: later');

it.each([
  ['delay=0&period=1&repeatCount=3', ['1', '2', '3']],
  ['delay=0&period=0', ['1']],
  ['delay=-1&repeatCount=2', ['1', '2']],
  ['delay=30d', []],
  ['delay=0&time=2999-01-01T00:00:00', []],
])('with %s ticks %j', async (options, expected) => {
  const { logs } = await startRoutes(timer(options) + witness);
  await until(() => logs.some((line) => line.includes('later')) && ticks(logs).length >= expected.length);
  expect(ticks(logs)).toEqual(expected);
});

it('reports a tick that fails, and goes on', async () => {
  const { logs } = await startRoutes(timer('delay=0&period=1&repeatCount=2', 'setBody: { jsonpath: $.a }'));
  await until(() => expect(logs.filter((line) => /ERROR.*not JSON/.test(line))).toHaveLength(2));
});

it('ticks no more once stopped', async () => {
  const { logs, stop } = await startRoutes(timer('delay=0&period=1'));
  await until(() => ticks(logs).length > 1);
  await stop();
  const count = ticks(logs).length;
  const other = await startRoutes(witness);
  await until(() => other.logs.some((line) => line.includes('later')));
  expect(ticks(logs)).toHaveLength(count);
});

it.each([
  ['2030-01-31 07:00:00', undefined, '2030-01-31T07:00Z'],
  ['2030-01-31T07:00:00-06:00', undefined, '2030-01-31T13:00Z'],
  ['31/1/2030 7.05', 'dd/MM/yyyy HH.mm', '2030-01-31T07:05Z'],
])('reads the start time %s', (time, pattern, expected) => {
  expect(readStartTime(time, pattern)).toBe(Date.parse(expected));
});
