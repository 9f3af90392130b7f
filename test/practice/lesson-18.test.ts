import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import { temporaryFolder } from '../support/folders.js';
import { until } from '../support/until.js';
import { processesUsing } from './processes.js';

const LESSON = projectPath('lessons', '18-cuando-dos-mensajes-son-el-mismo');
const read = (path: string) => readFileSync(join(LESSON, path), 'utf8');
const SOLUTION = read('solucion/orden-router/reconocer.camel.yaml');
const data = temporaryFolder();

function start(command: string[], environment = {}) {
  const env = { ...process.env, LANG: 'C.UTF-8', ARRIERO_DATA: data, ...environment };
  const child = spawn(command[0], command.slice(1), { cwd: LESSON, env, detached: true });
  const run = { pid: child.pid!, output: '', result: once(child, 'close').then(([code]) => resultOf(code)) };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (run.output += text));
  function resultOf(code: number) {
    const marks = run.output.split('\n').filter((line) => /^[✅❌]/.test(line));
    const red = marks.flatMap((line, index) => (line.startsWith('❌') ? index + 1 : []));
    return { code, output: run.output, checks: marks.length, red };
  }
  return run;
}

const verifica = (...args: string[]) => start(['./verifica', ...args]).result;

/** Checks a copy of `inicio` with this as its reconocer. */
function attempt(reconocer: string) {
  const mine = temporaryFolder();
  cpSync(join(LESSON, 'inicio'), mine, { recursive: true });
  writeFileSync(join(mine, 'orden-router/reconocer.camel.yaml'), reconocer);
  return verifica(mine);
}

it('fails inicio at the checks that the text names, the third with a 500', async () => {
  const result = await start(['./verifica', 'inicio'], { LANG: 'es_MX.UTF-8' }).result;
  expect(result).toMatchObject({ code: 1, checks: 9, red: [3, 4, 6, 7, 8] });
  expect(result.output).toMatch(
    /❌ 3\..*\n +se esperaba: .*\n +se vio: +202 recibida, 500\n.*unique.*\n +causa probable/,
  );
  expect(read('README.md')).toContain('Checks 3, 4, 6, 7 and 8 are red');
  expect(read('README.es.md')).toContain('3, 4, 6, 7 y 8 salen en rojo');
});

it("passes solucion, whatever the learner's own settings, and the text's queries then work as typed", async () => {
  const settings = { WEBHOOK_SECRET: 'whsec_c2VjcmV0', PARTNER_STORES: 'none', LOG_FORMAT: 'json' };
  expect(await start(['./verifica', 'solucion'], settings).result).toMatchObject({
    code: 0,
    checks: 9,
    red: [],
  });

  const queriesIn = (text: string) => read(text).match(/^\.\/verifica sql "(\\.|[^"\\])*"/gm) ?? [];
  expect(queriesIn('README.es.md')).toEqual(queriesIn('README.md'));
  const { code, output } = await start(['sh', '-ec', queriesIn('README.md').join('\n')]).result;
  expect(code).toBe(0);
  expect(output).toMatch(/entregada +\| edi +\| aceptada/);
  expect(output).toMatch(/orden-4001-entregada .* OTRA4001/);
  expect(output).toMatch(/"b":2} +\| (\w{8}) \| (\w{8})\n.*\| (?!\1)\w{8} \| \2\n/);
  expect(processesUsing(data)).toEqual([]);
});

it('turns the third check red with a 409 when the inner cast is removed', async () => {
  const result = await attempt(
    SOLUTION.replace('CAST(CAST(:#${body} AS jsonb) AS text)', 'CAST(:#${body} AS text)'),
  );
  expect(result).toMatchObject({ code: 1, red: [3, 4, 7] });
  expect(result.output).toMatch(
    /❌ 3\..*\n.*\n +saw: +202 recibida, 409 conflicto\n +likely cause: .*AS jsonb/,
  );
});

it('passes another correct spelling of the solution, saved by a Windows editor', async () => {
  const other = readFileSync(join(__dirname, 'reconocer-otro.yaml'), 'utf8');
  expect(await attempt(`\ufeff${other.replaceAll('\n', '\r\n')}`)).toMatchObject({ code: 0, checks: 9 });
});

it('catches swapped fingerprints, a quiet warning and an overwritten moment, each at its own check', async () => {
  const overwrite = `                - to: sql:UPDATE momento SET cuerpo = CAST(:#\${body} AS jsonb)?dataSource=#estado\n`;
  const faulty = SOLUTION.replace(/(:#\$\{variable.huellas\[guardada]}), (:#\$\{variable.huella})/, '$2, $1');
  const result = await attempt(faulty.replace('Level: WARN', 'Level: INFO') + overwrite);
  expect(result.red).toEqual([7, 8, 9]);
  expect(result.output).toContain('another value in huella_guardada, huella_nueva');
});

it('names the line of a mistake in the YAML', async () => {
  const result = await attempt(SOLUTION.replace('- choice:', '- choise:'));
  expect(result).toMatchObject({ code: 1, checks: 9, red: [1, 2, 3, 4, 5, 6, 7, 8, 9] });
  expect(result.output).toMatch(/reconocer\.camel\.yaml:25:\d+: .*choice/);
});

it('says what to do when the folder is missing, or the arguments are wrong', async () => {
  expect(await verifica('otra', '--lang', 'es')).toMatchObject({
    code: 1,
    output: expect.stringContaining('copia con: cp -R inicio otra'),
  });
  expect(await verifica('sql')).toMatchObject({ code: 2, output: expect.stringContaining('sql "QUERY"') });
});

it('leaves nothing running after Ctrl-C', async () => {
  const run = start(['./verifica', 'solucion']);
  await until(() => run.output.includes('✅ 1.'));
  expect(processesUsing(data)).not.toEqual([]);
  process.kill(-run.pid, 'SIGINT');
  expect((await run.result).code).toBe(130);
  expect(processesUsing(data)).toEqual([]);
});

it('gives the same routes in inicio and solucion, apart from reconocer', () => {
  const given = (folder: string) =>
    readdirSync(join(LESSON, folder, 'orden-router'))
      .filter((name) => !name.startsWith('reconocer'))
      .map((name) => [name, read(`${folder}/orden-router/${name}`)]);
  expect(given('inicio')).toHaveLength(2);
  expect(given('solucion')).toEqual(given('inicio'));
});
