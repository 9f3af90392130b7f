import { setImmediate as turn } from 'node:timers/promises';
import { Poller, type PollerOptions } from '../../../src/components/triggers/poller.js';
import { LineLog } from '../../../src/engine/line-log.js';
import { Settings } from '../../../src/engine/settings.js';
import { until } from '../../support/until.js';

function startPoller(poll: PollerOptions['poll'], initialDelay = 0) {
  const lines: string[] = [];
  const log = new LineLog(new Settings({}), (line) => lines.push(line.replace(/^\S+ /, '').trim()));
  const poller = new Poller({ initialDelay, delay: 0, subject: 'inbox', log, poll });
  poller.start();
  return { poller, lines };
}

it('logs a streak of failures once, and its end', async () => {
  const failures = ['away', 'away', 'away', undefined, undefined, 'away'];
  const { poller, lines } = startPoller(async () => {
    const failure = failures.shift();
    if (failure) throw new Error(failure);
  });
  await until(() => lines.length >= 4);
  await poller.stop();
  const streak = [
    'WARN Polling inbox failed, and will be tried again: away',
    'INFO Polling inbox works again',
  ];
  expect(lines).toEqual([...streak, ...streak]);
});

it('starts no poll during another, and stops when that one has ended', async () => {
  const polls: { stopping: AbortSignal; end: () => void }[] = [];
  const { poller } = startPoller(
    ({ signal: stopping }) => new Promise((end) => polls.push({ stopping, end })),
  );
  await until(() => polls.length > 0);
  const stopped = jest.fn();
  const stopping = poller.stop().then(stopped);
  await turn();
  expect([polls[0].stopping.aborted, stopped.mock.calls.length]).toEqual([true, 0]);
  polls[0].end();
  await stopping;
  expect(polls).toHaveLength(1);
});

it('waits out a delay longer than a timer can hold, and stops at once meanwhile', async () => {
  const [distant, near] = [jest.fn(async () => undefined), jest.fn(async () => undefined)];
  const pollers = [startPoller(distant, 2 ** 31 + 1), startPoller(near)];
  await until(() => near.mock.calls.length >= 5);
  for (const { poller } of pollers) await poller.stop();
  expect(distant).not.toHaveBeenCalled();
});
