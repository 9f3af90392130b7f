import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { startCollector } from '../telemetry/collector.js';

const FILES = {
  'hello.camel.yaml': `
- from:
    uri: platform-http:/hello
    steps:
      - setBody: { simple: 'Hello, \${header.name}' }
`,
  'plugin.mjs': `import 'arriero'; import '@nestjs/core'; export default { beans: {} };`,
  // The debugger reports every script that V8 has compiled, however it was loaded.
  'spy.cjs': `if (require('node:worker_threads').isMainThread) process.on('exit', () => {
    const session = new (require('node:inspector').Session)();
    const scripts = [];
    session.connect();
    session.on('Debugger.scriptParsed', ({ params }) => scripts.push(params.url));
    session.post('Debugger.enable');
    require('node:fs').writeFileSync('loaded.json', JSON.stringify(scripts));
  });`,
};
const SPY = { NODE_OPTIONS: '--require ./spy.cjs' };

function project(files: Record<string, string> = {}) {
  const cwd = temporaryFolder({ ...FILES, ...files, 'node_modules/@nestjs/.keep': '' });
  symlinkSync(process.cwd(), join(cwd, 'node_modules/arriero'));
  symlinkSync(join(process.cwd(), 'node_modules/@nestjs/core'), join(cwd, 'node_modules/@nestjs/core'));
  return cwd;
}

const BEFORE_ANY_BUNDLE = ['main.js', 'cli/bundle.js', 'cli/language-flag.js', 'message/words.js'];

/** The files that the process loaded from dist/ and node_modules, but for those that choose a bundle. */
function loadedIn(cwd: string) {
  const scripts: string[] = JSON.parse(readFileSync(join(cwd, 'loaded.json'), 'utf8'));
  return scripts
    .flatMap((url) => /\/(?:dist|node_modules)\/(.*)/.exec(url)?.[1] ?? [])
    .filter((path) => !BEFORE_ANY_BUNDLE.includes(path))
    .sort();
}

/** Serves one message and then `adminPath`. */
async function loadedByRun({ flags = [] as string[], env = {}, adminPath = '/healthz' }) {
  const cwd = project();
  const cli = await startCli(['run', 'hello.camel.yaml', ...flags], { cwd, env: { ...SPY, ...env } });
  expect(await (await fetch(`${cli.url}/hello?name=Ana`)).text()).toBe('Hello, Ana');
  expect((await fetch(cli.adminUrl + adminPath)).status).toBe(200);
  expect(await cli.kill()).toBe(0);
  return loadedIn(cwd);
}

describe('a route with no database', () => {
  it.each(['info', 'trace'])('runs from the bundle alone, at the level %s', async (LOG_LEVEL) => {
    expect(await loadedByRun({ env: { LOG_LEVEL } })).toEqual(['bundle/router.cjs']);
  });

  it('runs from the same bundle with a plugin, whose imports load no second copy', async () => {
    expect(await loadedByRun({ flags: ['--plugin', 'plugin.mjs'] })).toEqual([
      '@nestjs/common/index.js',
      '@nestjs/core/index.js',
      'bundle/router.cjs',
      'cli/plugin-loader.js',
      'index.js',
    ]);
  });

  it("loads OpenTelemetry's SDK only when there is an endpoint, from a file of its own", async () => {
    const { env } = await startCollector();
    expect(await loadedByRun({ env })).toEqual(['bundle/opentelemetry.cjs', 'bundle/router.cjs']);
    const { sources } = JSON.parse(readFileSync('dist/bundle/router.cjs.map', 'utf8'));
    expect(sources.filter((path: string) => /@opentelemetry\/(?!api\/)/.test(path))).toEqual([]);
  });

  it('loads the metrics library when metrics are first asked for', async () => {
    expect(await loadedByRun({ adminPath: '/metrics' })).toEqual([
      'bundle/prom-client.cjs',
      'bundle/router.cjs',
    ]);
  });
});

// V8 keeps a script's source, and one wider character doubles its size: a tenth of an idle router's memory.
it("has a router's bundle that fits in one byte a character", () => {
  expect(readFileSync('dist/bundle/router.cjs', 'utf8').match(/[\u0100-\uffff].{0,40}/g)).toBeNull();
});

it('names the files of dist/ in a stack trace, at the level trace', async () => {
  const { stderr } = await runCli(['run', '--plugin', './absent.mjs'], { env: { LOG_LEVEL: 'trace' } });
  expect(stderr).toMatch(/at .*dist\/cli\/plugins\.js:\d+/);
});

describe("the operators' commands, --help and --version", () => {
  it("have a bundle that holds none of the router's code", () => {
    const map = JSON.parse(readFileSync('dist/bundle/operator.cjs.map', 'utf8'));
    const sources: string[] = map.sources;
    const allowed =
      /^\.\.\/(cli|message|environment)\/|admin-defaults|dot-names|queries\/states|project-path|course\/language/;
    expect(sources).toContain('../cli/operator/admin-client.js');
    expect(sources.filter((path) => !path.includes('node_modules') && !allowed.test(path))).toEqual([]);
    expect(sources.filter((path) => /node_modules\/(@nestjs|fastify|yaml)\//.test(path))).toEqual([]);
  });

  it.each([
    ['--help', 'Usage: arriero'],
    ['--version', '.'],
    ['run --help', 'Usage: arriero run'],
    ...[
      'status',
      'order 1',
      'conflicts',
      'operations',
      'channel',
      'intake',
      'routes',
      'trace',
      'workflow list',
      'operator list',
      'partner list',
    ].map((command) => [command, 'refused the token in ADMIN_TOKEN']),
  ])('%s loads only that bundle', async (command, expected) => {
    const cwd = project({ '.env': 'ADMIN_TOKEN=wrong' });
    const { output } = await runCli(command.split(' '), {
      cwd,
      env: { ...SPY, ADMIN_PORT: await adminPort() },
    });
    expect(output).toContain(expected);
    expect(loadedIn(cwd)).toEqual(['bundle/operator.cjs']);
  });

  let router: ReturnType<typeof startCli> | undefined;
  async function adminPort() {
    router ??= startCli(['run', 'hello.camel.yaml'], { cwd: project() });
    return new URL((await router).adminUrl).port;
  }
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
