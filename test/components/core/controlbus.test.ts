import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Router } from '../../../src/engine/runtime/router.js';
import { temporaryFolder } from '../../support/folders.js';
import { faultsOf, startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';

const control = (id: string, action: string) => `controlbus:route?routeId=${id}&action=${action}`;
const count = (logs: string[], text: string) => logs.filter((line) => line.includes(text)).length;

test('a route that stops itself ends its message, takes no other, and goes on when it is started', async () => {
  const inbox = temporaryFolder({ a: 'a', b: 'b' });
  const { send, logs, app } = await startRoutes(`
- route:
    id: poll
    from:
      uri: 'file:${inbox}?initialDelay=0&delay=10&delete=true'
      steps: [to: '${control('current', 'stop')}', log: 'took \${body}']
`);
  await until(() => count(logs, 'INFO Stopped poll (file://') === 1);
  expect([count(logs, 'took a'), count(logs, 'took b'), app.get(Router).routes]).toEqual([1, 0, []]);
  await send(control('poll', 'start'));
  await until(() => count(logs, 'INFO Stopped poll') === 2);
  expect([count(logs, 'took a'), count(logs, 'took b')]).toEqual([1, 1]);
});

test('a scanned file goes on from the same line', async () => {
  const file = join(temporaryFolder({ lines: 'one\n' }), 'lines');
  const { send, logs } = await startRoutes(`
- route:
    id: scan
    from: { uri: 'stream:file?fileName=${file}&scanStream=true&scanStreamDelay=10', steps: [log: 'read \${body}'] }
`);
  await until(() => count(logs, 'read one') === 1);
  await send(control('scan', 'stop'));
  writeFileSync(file, 'two\n', { flag: 'a' });
  await send(control('scan', 'start'));
  await until(() => count(logs, 'read two') === 1);
  expect(count(logs, 'read one')).toBe(1);
});

test('the only door answers 503 while it is stopped, and its port closes with the router', async () => {
  const { send, url, stop } = await startRoutes(
    "- route: { id: door, from: { uri: 'inbound:/in', steps: [log: x] } }",
  );
  await send(control('door', 'stop'));
  expect((await fetch(`${url}/in`, { method: 'POST' })).status).toBe(503);
  await stop();
  await expect(fetch(`${url}/in`)).rejects.toThrow('fetch failed');
});

test('a call to a stopped route waits for its start', async () => {
  const { send } = await startRoutes(
    '- route: { id: late, autoStartup: false, from: { uri: direct:late, steps: [setBody: { constant: ran }] } }',
  );
  const call = send('direct:late?timeout=1h');
  expect((await send(control('late', 'status'))).body).toBe('Stopped');
  await send(control('late', 'resume'));
  expect((await call).body).toBe('ran');
});

test('a shutdown cuts a restart short, and nothing starts after it', async () => {
  const { send, logs, stop } = await startRoutes(
    "- route: { id: t, from: { uri: 'timer:t?delay=1h', steps: [log: x] } }",
  );
  await send(`${control('t', 'restart')}&restartDelay=1h&async=true`);
  await until(() => count(logs, 'INFO Stopped t') === 1);
  await stop();
  await until(
    () => count(logs, 'WARN ControlBus task failed [restart route t]: the router is stopping') === 1,
  );
  expect(count(logs, 'INFO Started t')).toBe(1);
});

test.each([
  [control('chanel', 'stop'), /warning: No route has the id "chanel"/],
  [control('channel', 'stop'), /cannot stop or start route channel/],
  ['controlbus:language:simple', /A message is never run as an expression/],
])('the load reports %s', async (uri, expected) => {
  const routes = `- route: { id: channel, from: { uri: 'channel:c', steps: [to: '${uri}'] } }`;
  expect(await faultsOf(routes)).toContainEqual(expect.stringMatching(expected));
});

test('a quartz interval that has had its runs has no more after a restart', async () => {
  const { send, logs } = await startRoutes(`
- route:
    id: twice
    from: { uri: 'quartz:q?trigger.repeatInterval=1&trigger.repeatCount=1&triggerStartDelay=0', steps: [log: fired] }
- route: { id: clock, autoStartup: false, from: { uri: 'timer:t?delay=0&period=5&repeatCount=10', steps: [log: ticked] } }
`);
  await until(() => count(logs, 'fired') === 2);
  await send(`${control('twice', 'restart')}&restartDelay=0`);
  await send(control('clock', 'start'));
  await until(() => count(logs, 'ticked') === 10);
  expect(count(logs, 'fired')).toBe(2);
});
