import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPostmaster } from '../../src/storage/embedded/postmaster.js';
import { startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { until } from '../support/until.js';

const door = (path: string, ...steps: string[]) =>
  `- from:\n    uri: inbound:/${path}\n    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`;
const mapped = door(
  'map',
  "to: 'json-validator:schema.json'",
  "to: 'jsonata:map.jsonata?inputType=JsonString'",
);
const workflow = (result: string) =>
  `StartAt: A\nStates: { A: { Type: Pass, Result: ${result}, End: true } }`;
const ledger =
  door(
    'orders',
    'setVariable: { name: orden, jsonpath: $.id }',
    'setVariable: { name: momento, constant: creada }',
    'setVariable: { name: canales, constant: shop }',
    'delay: { constant: 30 }',
    "to: 'ledger:store'",
    "setBody: { simple: '${variable.visto}' }",
  ) +
  "- from: { uri: 'channel:shop', steps: [{ delay: { constant: 30 } }, { log: 'Delivered ${variable.orden}.' }] }\n";

let cli: Awaited<ReturnType<typeof startCli>>;
let cwd: string;

const write = (name: string, text: string) => writeFileSync(join(cwd, name), text);
const post = async (path: string, body = '{}') => {
  const reply = await fetch(`${cli.url}/${path}`, { method: 'POST', body });
  const text = await reply.text();
  return reply.ok ? text : reply.status;
};
const admin = async (path: string, body?: object) => {
  const headers = { authorization: 'Bearer a-token-for-the-tests', 'content-type': 'application/json' };
  const reply = await fetch(`${cli.adminUrl}/api/${path}`, {
    headers,
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  return reply.text();
};

/** Gives what was logged from the change to the end of its reload. */
async function after(change: () => void) {
  const from = cli.output.length;
  change();
  await until(() => /Routes reloaded|Not reloaded/.test(cli.output.slice(from)));
  return cli.output.slice(from);
}

beforeAll(async () => {
  cwd = temporaryFolder({
    'hello.camel.yaml': door('hello', "setBody: { constant: '{{greeting}} one' }"),
    'application.properties': 'greeting=Hello',
    'map.camel.yaml': mapped,
    'map.jsonata': '{"v": 1}',
    'schema.json': '{"$ref": "inner.json"}',
    'inner.json': '{}',
    'flow.asl.yaml': workflow('first'),
    'ledger.camel.yaml': ledger,
  });
  const env = { ARRIERO_DATA: join(cwd, 'data'), ADMIN_TOKEN: 'a-token-for-the-tests' };
  cli = await startCli(['run', '.', '--dev'], { cwd, env });
});

test('a save by rename, and one of the properties, a mapping, a schema or a workflow, takes effect', async () => {
  await after(() => {
    write('hello.camel.yaml.tmp', door('hello', "setBody: { constant: '{{greeting}} two' }"));
    renameSync(join(cwd, 'hello.camel.yaml.tmp'), join(cwd, 'hello.camel.yaml'));
  });
  expect(await post('hello')).toBe('Hello two');
  await after(() => write('application.properties', 'greeting=Hola'));
  expect(await post('hello')).toBe('Hola two');
  await after(() => write('map.jsonata', '{"v": 2}'));
  expect(await post('map')).toBe('{"v":2}');
  await after(() => write('inner.json', '{"required": ["id"]}'));
  expect(await post('map')).toBe(422);
  await after(() => write('flow.asl.yaml', workflow('second')));
  await admin('workflows/flow/executions', { name: 'a', input: {} });
  await until(async () => (await admin('workflows/flow/executions/a')).includes('"output":"second"'));
});

test('new, renamed and deleted files count, but not those in the data folder', async () => {
  await after(() => {
    write('data/stray.camel.yaml', door('stray', 'log: stray'));
    mkdirSync(join(cwd, 'more'));
    write('more/new.camel.yaml', door('new', 'setBody: { constant: new }'));
  });
  expect([await post('new'), await post('stray')]).toEqual(['new', 404]);
  expect(await admin('routes')).toContain('inbound:/new');
  await after(() => renameSync(join(cwd, 'more/new.camel.yaml'), join(cwd, 'more/new.off')));
  expect(await post('new')).toBe(404);
  await after(() => renameSync(join(cwd, 'more/new.off'), join(cwd, 'more/other.camel.yaml')));
  expect(await post('new')).toBe('new');
  await after(() => rmSync(join(cwd, 'more'), { recursive: true }));
  expect(await post('new')).toBe(404);
});

test('through good and wrong saves, every request is answered and delivered once, on one port and database', async () => {
  const server = findPostmaster(join(cwd, 'data/postgres/data'))?.pid;
  const greeting = await post('hello');
  const replies: unknown[] = [];
  let [sent, sending] = [0, true];
  const senders = [1, 2, 3].map(async () => {
    while (sending && sent < 2000) replies.push(await post('orders', `{"id": ${++sent}}`).catch(String));
  });

  try {
    const atLoad = await after(() => write('hello.camel.yaml', door('hello', 'setBdy: { constant: x }')));
    expect(atLoad).toMatch(/ERROR hello.camel.yaml:4:9: Unknown step "setBdy"[^]*the last good routes go on/);
    expect(await post('hello')).toBe(greeting);

    const needsRedis = '- beans: [{ name: seen, type: arriero.RedisIdempotentRepository }]\n';
    for (const text of ['three', 'four']) {
      const atStart = await after(() =>
        write('hello.camel.yaml', needsRedis + door('hello', `setBody: { constant: ${text} }`)),
      );
      expect(atStart).toMatch(/ERROR .*needs REDIS_URL[^]*the last good routes go on/);
      expect(await post('hello')).toBe(greeting);
    }

    await after(() =>
      write('hello.camel.yaml', door('hello', "to: 'jsonata:late.jsonata?inputType=JsonString'")),
    );
    await after(() => write('late.jsonata', '{"late": true}'));
    expect(await post('hello')).toBe('{"late":true}');
  } finally {
    sending = false;
    await Promise.all(senders);
  }

  expect(new Set(replies)).toEqual(new Set(['nuevo']));
  const delivered = () => cli.output.match(/Delivered \d+\./g) ?? [];
  await until(() => new Set(delivered()).size === sent);
  expect(delivered()).toHaveLength(sent);
  expect(server).toBeDefined();
  expect(findPostmaster(join(cwd, 'data/postgres/data'))?.pid).toBe(server);
  expect(await admin('orders/1')).toContain('aceptada');

  expect(await cli.kill()).toBe(0);
  expect(findPostmaster(join(cwd, 'data/postgres/data'))).toBeUndefined();
});
