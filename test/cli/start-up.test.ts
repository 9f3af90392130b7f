import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';

const HEAVY = [
  'ajv',
  'bullmq',
  'cron-parser',
  'fastify',
  'ioredis',
  'jq-wasm',
  'jsonata',
  'mysql2',
  'pg',
  'prom-client',
  'ssh2',
  'typeorm',
  'undici',
];

const FILES = {
  'hello.camel.yaml': `
- from:
    uri: platform-http:/hello
    steps:
      - setBody: { simple: 'Hello, \${header.name}' }
`,
  'spy.cjs': `process.on('exit', () => require('node:fs').writeFileSync('loaded', Object.keys(require.cache).join('\\n')));`,
};

/** Serves one message and then `adminPath`, if given. Gives the packages and the parts of the bundle that were loaded. */
async function loadedBy(env: Record<string, string>, adminPath?: string) {
  const cwd = temporaryFolder(FILES);
  const cli = await startCli(['run', 'hello.camel.yaml'], {
    cwd,
    env: { NODE_OPTIONS: '--require ./spy.cjs', ...env },
  });
  expect(await (await fetch(`${cli.url}/hello?name=Ana`)).text()).toBe('Hello, Ana');
  if (adminPath) expect((await fetch(cli.adminUrl + adminPath)).status).toBe(200);
  expect(await cli.kill()).toBe(0);
  const paths = readFileSync(join(cwd, 'loaded'), 'utf8');
  return [...new Set(paths.match(/(?<=node_modules\/|dist\/bundle\/)[\w-]+/g))];
}

describe('a route with no database', () => {
  it('loads none of the heavy libraries from the separate files', async () => {
    const loaded = await loadedBy({ LOG_LEVEL: 'trace' });
    expect(loaded).toContain('yaml');
    expect(loaded.filter((name) => HEAVY.includes(name))).toEqual([]);
  });

  it('runs from the bundle alone', async () => {
    expect(await loadedBy({})).toEqual([]);
  });

  it('loads the metrics library when metrics are first asked for', async () => {
    expect(await loadedBy({}, '/metrics')).toEqual(['prom-client']);
  });
});

it('finds, from the bundle, the libraries that are loaded on demand', async () => {
  const cwd = temporaryFolder({
    'line.mustache': '{{body}}!',
    'all.camel.yaml': `
- from:
    uri: platform-http:/all
    steps:
      - unmarshal: { csv: {} }
      - marshal: { json: {} }
      - setBody: { jq: '.[0][1]' }
      - to: mustache:line.mustache
- from:
    uri: cron:yearly?schedule=0 0 1 1 *
    steps:
      - log: Happy new year
`,
  });
  const cli = await startCli(['run', '.'], { cwd });
  const headers = { 'Content-Type': 'text/csv' };
  const reply = await fetch(`${cli.url}/all`, { method: 'POST', headers, body: 'a,7' });
  expect(await reply.text()).toBe('7!');
});
