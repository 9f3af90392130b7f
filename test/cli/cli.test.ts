import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPostmaster } from '../../src/storage/embedded/postmaster.js';
import { runCli, spawnCli, startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { query, startPostgres } from '../support/postgres.js';
import { until } from '../support/until.js';

const once = (step: string) => `
- from:
    uri: timer:once?delay=0&repeatCount=1
    steps:
      - ${step}
`;
const project = (route: string, others = {}) => temporaryFolder({ 'routes/a.camel.yaml': route, ...others });
const serverOf = (cwd: string) => findPostmaster(join(cwd, '.arriero/postgres/data'));

describe('usage', () => {
  it.each([
    [[]],
    [['runn']],
    [['run', '--role', 'boss']],
    [['run', '--property', 'x']],
    [['run', '--max-seconds', 'soon']],
    [['sql']],
  ])('exits 2 for %j', async (args) => {
    expect(await runCli(args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/usage/i),
    });
  });

  it('exits 0 for --help', async () => {
    expect(await runCli(['--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('validate') });
  });
});

describe('validate', () => {
  it('passes with a warning for a missing placeholder, and starts no database', async () => {
    const cwd = project(once('to: "sql:SELECT 1?dataSource=#estado"\n      - log: "{{absent}}"'));
    const { code, stdout } = await runCli(['validate'], { cwd });
    expect(stdout).toMatch(
      /^routes\/a.camel.yaml:6:\d+: warning: .*absent.*\n1 route, 0 errors, 1 warning\n$/,
    );
    expect(code).toBe(0);
    expect(existsSync(join(cwd, '.arriero'))).toBe(false);
  });

  it.each(['validate', 'run'])('%s gives a fault its place, and no stack', async (command) => {
    const { code, output } = await runCli([command], { cwd: project(once('lgo: hello')) });
    expect(output).toMatch(/^routes\/a.camel.yaml:5:9: Unknown step "lgo"/);
    expect(output).not.toMatch(/\n\s+at /);
    expect(code).toBe(1);
  });
});

describe('run', () => {
  it('takes properties and .env under the real environment, and stops at --max-seconds', async () => {
    const cwd = project(once('log: "{{p}} {{env:A}} {{env:B}}"'), { '.env': '\ufeffA=file\r\nB=file\r\n' });
    const args = ['run', '--property', 'p=x=y', '--max-seconds', '0.5'];
    const { code, stdout, stderr } = await runCli(args, { cwd, env: { B: 'real' } });
    expect(stdout).toContain('INFO Arriero started routes=1');
    expect(stdout).toContain('INFO x=y file real');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(existsSync(join(cwd, '.arriero/postgres'))).toBe(false);
  });

  it('finishes the message in flight at SIGTERM', async () => {
    const cwd = project(
      once('log: begun\n      - to: "sql:SELECT pg_sleep(0.5)?dataSource=#estado"\n      - log: finished'),
    );
    const router = await startCli(['run'], { cwd, ready: 'begun' });
    expect(await router.kill('SIGTERM')).toBe(0);
    expect(router.stdout).toMatch(/finished[^]*Arriero stopped/);
    expect(serverOf(cwd)).toBeUndefined();
  });

  it('exits 0 and leaves no server at a SIGINT during the start', async () => {
    const cwd = project(once('to: "sql:SELECT 1?dataSource=#estado"'));
    const router = spawnCli(['run'], { cwd });
    await until(() => existsSync(join(cwd, '.arriero/postgres')));
    expect(await router.kill('SIGINT')).toBe(0);
    expect(serverOf(cwd)).toBeUndefined();
  });
});

describe('the embedded database', () => {
  const cwd = project(
    once(
      'to: "sql:CREATE TABLE IF NOT EXISTS kept AS SELECT 7 AS n?dataSource=#estado"\n      - log: stored',
    ),
  );

  it('is shared with sql, outlives a killed router, and stops with the next one', async () => {
    const first = await startCli(['run'], { cwd, ready: 'stored' });
    const server = serverOf(cwd);
    expect((await runCli(['sql', 'SELECT n FROM kept'], { cwd })).stdout).toBe(' n\n---\n 7\n(1 row)\n');
    await first.kill('SIGKILL');

    const second = await startCli(['run'], { cwd, ready: 'stored' });
    expect(serverOf(cwd)).toEqual({ ...server, ready: true });
    expect(await second.kill()).toBe(0);
    expect(serverOf(cwd)).toBeUndefined();
  });

  it('answers with no router up, at an address that works', async () => {
    const { stdout } = await runCli(['sql', '--url'], { cwd });
    expect(await query(stdout.trim(), 'SELECT count(*) FROM momento')).toEqual([{ count: '0' }]);
    expect((await runCli(['sql'], { cwd, input: '\ufeffSELECT 8 AS n\r\n' })).stdout).toContain(' 8\n');
    expect(serverOf(cwd)).toBeUndefined();
  });
});

describe('sql on DATABASE_URL', () => {
  let env: { DATABASE_URL: string };
  beforeAll(async () => {
    env = { DATABASE_URL: (await startPostgres()).url };
  });

  it("prints each statement's result, with exact numbers and no control characters", async () => {
    const sql = `CREATE TABLE t (n numeric, note text); INSERT INTO t VALUES (1.50, E'a\\nb'), (NULL, 'é'); TABLE t`;
    expect((await runCli(['sql', sql], { env })).stdout).toBe(
      'CREATE\n\nINSERT 2\n\n n    | note\n------+------\n 1.50 | a\\nb\n      | é\n(2 rows)\n',
    );
  });

  it("exits 1 with the server's reason", async () => {
    const stderr = 'ERROR: relation "absent" does not exist\n';
    expect(await runCli(['sql', 'TABLE absent'], { env })).toMatchObject({ code: 1, stderr });
  });

  it('cancels the query at Ctrl-C', async () => {
    const sleepers = () =>
      query(env.DATABASE_URL, `SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`);
    const cli = spawnCli(['sql', 'SELECT pg_sleep(50)'], { env });
    await until(async () => (await sleepers()).length === 1);
    expect(await cli.kill('SIGINT')).toBe(1);
    await until(async () => (await sleepers()).length === 0);
  });
});
