// The runner's modes, on lesson 18. What each lesson promises is in course.test.ts.
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Draw } from '../../lessons/runner/draw.js';
import { drawnOrder } from '../../lessons/runner/orders.js';
import { temporaryFolder } from '../support/folders.js';
import { until } from '../support/until.js';
import { Learner } from './learner.js';
import { processesUsing } from './processes.js';

const LESSON = '18-cuando-dos-mensajes-son-el-mismo';
const MINE = 'mio/orden-router/reconocer.camel.yaml';
const SPANISH = { LANG: 'es_MX.UTF-8' };
const data = temporaryFolder();
const learner = new Learner(LESSON, data);
const SOLUTION = learner.read('solucion/orden-router/reconocer.camel.yaml');
const lessons = async (flags = '') => (await learner.type(`node ../../dist/main.js lessons ${flags}`)).output;

afterEach(() => learner.leave());

async function save(reconocer: string) {
  await learner.type('rm -rf mio && cp -R inicio mio');
  learner.write(MINE, reconocer);
}

it('says what to do when mio is missing, nothing has run, or the arguments are wrong', async () => {
  expect(await learner.type('./verifica --watch --lang es')).toMatchObject({
    code: 1,
    output: expect.stringContaining('copia con: cp -R inicio mio'),
  });
  expect((await learner.type('./verifica --hint')).output).toContain('Run ./verifica first');
  expect(await learner.type('./verifica --wacth --lang es')).toMatchObject({
    code: 2,
    output: expect.stringMatching(
      /^No existe la opción --wacth\. ¿Quisiste decir "--watch"\?[^]*sql "CONSULTA"/,
    ),
  });
  expect((await learner.type('npx arriero lessons')).output).toMatch(/not started +18\. When[^]*Next: /);
});

it('explains a red check, gives its hints one at a time, and shows the progress', async () => {
  const { output } = await learner.type(
    'cp -R inicio mio && cp -R inicio mio && ./verifica --trace --seed 77',
    SPANISH,
  );
  expect(output).toContain('creó mio/inicio, que nunca se comprueba');
  expect(output).toMatch(
    /Tus pasos durante la comprobación 3 [^]*reconocer\.camel\.yaml:22 .*\n.*variable visto = "nuevo"[^]*❌ 4\./,
  );
  expect(output).not.toContain('guardar-momento.camel.yaml');
  expect(output).toContain('./verifica --seed 77\n');
  const drawn = await learner.type('./verifica sql "SELECT max(orden) FROM momento"', SPANISH);
  expect(drawn.output).toContain(drawnOrder(new Draw(77)).orden);
  expect(await learner.type('./verifica sql "SELECT nada FROM momento"', SPANISH)).toMatchObject({
    code: 1,
    output: 'ERROR: no existe la columna "nada"\n',
  });
  expect(output).toMatch(
    /❌ 3\..*\n +se esperaba: .*\n +se vio: +202 recibida, 500\n.*UNIQUE.* no admite otro renglón.*\n +causa probable/,
  );
  const first = (await learner.type('./verifica --hint', SPANISH)).output;
  expect(first).toMatch(/❌ 3\.[^]*Pista 1 de 3/);
  expect(first).not.toContain('Pista 2');
  expect((await learner.type('./verifica --hint')).output).toMatch(/Hint 2 of 3.*\n\nFor the next one/);
  expect((await learner.type('./verifica --hint')).output).toMatch(/Hint 3 of 3[^]*solucion\/orden-router/);
  expect(await lessons('--lang es')).toMatch(/4 de 9 +18\. Cuando[^]*Sigue: 18\. [^]*--hint/);
  expect(processesUsing(data)).toEqual([]);
});

it('names a wrong YAML line, and checks again when a Windows editor replaces the file', async () => {
  await save(SOLUTION.replace('- choice:', '- choise:'));
  const settings = { WEBHOOK_SECRET: 'whsec_c2VjcmV0', PARTNER_STORES: 'none', LOG_FORMAT: 'json' };
  const watching = learner.start('./verifica --watch', settings);
  await watching.prints('Waiting for you to save');
  expect(watching.output).toMatch(
    / mio\/orden-router\/reconocer\.camel\.yaml:25:\d+: .*choice.*\n +25 \| +- choise:/,
  );
  expect(watching.output).toContain('likely cause: That name is misspelt');
  expect(watching.output.match(/❌/g)).toHaveLength(1);

  const otherSpelling = readFileSync(join(__dirname, 'reconocer-otro.yaml'), 'utf8');
  learner.write('mio/orden-router/.reconocer.camel.yaml.swp', 'not YAML: [');
  learner.write(`${MINE}.tmp`, `\ufeff${otherSpelling.replaceAll('\n', '\r\n')}`);
  renameSync(join(learner.folder, `${MINE}.tmp`), join(learner.folder, MINE));
  await watching.prints('Lesson passed.\nNext is Lesson 19: the destination does not answer\n  cd ../19-');
  const { code, output } = await watching.interrupt();
  expect(code).toBe(0);
  expect(output.match(/of 9 green/g)).toHaveLength(2);
  expect(processesUsing(data)).toEqual([]);
  expect(readdirSync(join(data, 'lessons', LESSON)).filter((name) => name.startsWith('run-'))).toHaveLength(
    1,
  );
  expect(await lessons()).toMatch(/passed +18\. /);
});

it('shows how mio differs from the solution, and resets it without losing any work', async () => {
  const mine = SOLUTION.replace('Level: WARN', 'Level: INFO # not yet');
  await save(mine);
  const { output } = await learner.type('./verifica --diff');
  expect(output.match(/^[-+] .*/gm)?.map((line) => line.replace(/ +/, ' '))).toEqual([
    '- loggingLevel: INFO',
    '+ loggingLevel: WARN',
  ]);

  expect((await learner.type('./verifica --reset')).output).toContain('Your work is now in mio.1/');
  expect((await learner.type('./verifica --diff inicio')).output).toContain('mio and inicio are the same');
  expect(await lessons()).toMatch(/not started +18\. /);
  expect((await learner.type('./verifica --reset')).output).not.toContain('Your work');
  learner.write('mio/notas.txt', 'a second try');
  await learner.type('./verifica --reset');
  expect(learner.read('mio.1/orden-router/reconocer.camel.yaml')).toBe(mine);
  expect(learner.read('mio.2/notas.txt')).toBe('a second try');
});

it('keeps a red system up, where the printed token signs in and arriero finds it', async () => {
  const overwrite = `                - to: sql:UPDATE momento SET cuerpo = CAST(:#\${body} AS jsonb)?dataSource=#estado\n`;
  const swapped = SOLUTION.replace(
    /(:#\$\{variable.huellas\[guardada]}), (:#\$\{variable.huella})/,
    '$2, $1',
  );
  await save(swapped.replace('Level: WARN', 'Level: INFO') + overwrite);
  const kept = learner.start('./verifica --keep');
  await kept.prints('until Ctrl-C');
  const [, doors, admin, token] = /Doors: +(\S+)\nConsole: (\S+)\n.*token: (\S+)/.exec(kept.output)!;
  const headers = { Authorization: `Bearer ${token}` };
  expect((await fetch(`${admin}/api/orders/4001`, { headers })).status).toBe(200);
  expect((await fetch(`${doors}/ordenes`, { method: 'POST', body: '{}' })).status).toBe(422);
  expect((await learner.type('npx arriero conflicts')).output).toContain('orden-4001-entregada');

  const { code, red, output } = await kept.interrupt();
  expect({ code, red }).toEqual({ code: 1, red: [7, 8, 9] });
  expect(output).toContain('another value in huella_guardada, huella_nueva');
  expect(existsSync(join(learner.folder, '.env'))).toBe(false);
  expect(processesUsing(data)).toEqual([]);
});

it('leaves no router after kill -9, and nothing at all after Ctrl-C in the next run', async () => {
  const routers = () =>
    processesUsing(data).filter((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('main.js'));
  const killed = learner.start('./verifica solucion --keep');
  await killed.prints('✅ 1.');
  expect(routers()).toHaveLength(1);
  process.kill(killed.pid, 'SIGKILL');
  await until(() => routers().length === 0);

  const next = learner.start('./verifica solucion');
  await next.prints('Lesson 18');
  await until(() => routers().length === 1);
  expect((await next.interrupt()).code).toBe(130);
  expect(processesUsing(data)).toEqual([]);
});
