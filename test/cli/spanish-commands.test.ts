// The commands that need no running router. Those of an operator are in spanish.test.ts.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Cron } from '../../src/components/schedule/cron-expression.js';
import { runCli, startCli } from '../support/cli.js';
import { englishIn } from '../support/english.js';
import { temporaryFolder } from '../support/folders.js';
import { reservePort } from '../support/ports.js';

const env = { ARRIERO_LANG: 'es' };

it.each([
  [['send', 'ordenes', '{}'], 2, 'el destino debe ser una URL'],
  [['send', '/ordenes', '{}', '--encoding', 'morse'], 2, '--encoding debe ser'],
  [['cron', '0 7 * *'], 2, 'tiene 4 campos'],
  [['sandbox', 'tender'], 1, 'Indica el id de una carga'],
  [['sandbox', 'received'], 1, 'Ningún entorno de práctica'],
])('%j exits %i, and says why in Spanish', async (args, exit, reason) => {
  const { code, stderr } = await runCli(args, { env });
  expect(stderr).toContain(reason);
  expect({ stderr, code, english: englishIn(stderr) }).toEqual({ stderr, code: exit, english: [] });
});

it('send says in Spanish that nothing answered', async () => {
  const PORT = String(await reservePort());
  const { stderr } = await runCli(['send', '/ordenes', '{}'], { env: { ...env, PORT } });
  expect(stderr).toMatch(/^No hubo respuesta de .* esté en marcha\. \[command-failed\]\n$/);
});

describe('cron', () => {
  it('explains, lists and counts in Spanish', async () => {
    const args = ['*/15 7-19 * * 1-6', '--tz', 'America/Mexico_City', '--from', '2026-02-04', '--count', '1'];
    expect((await runCli(['cron', ...args, '--lang', 'es'])).stdout.split('\n')).toEqual([
      'Cada 15 minutos, entre las 07:00 y las 19:59, de lunes a sábado (America/Mexico_City).',
      'Se lee como cron de Unix: el domingo es 0 o 7.',
      '',
      'Próximas ejecuciones:',
      '  mié 2026-02-04 07:00:00  2026-02-04T13:00:00Z',
      '',
      '1,352 ejecuciones en 30 días, a partir del mié 2026-02-04 00:00:00.',
      '',
    ]);
  });

  it.each([
    ['0 1 * * 7', 'A la 01:00, solo el domingo'],
    ['0 0 7 ? * 2#1', 'A las 07:00, el primer lunes del mes'],
    ['0 0 7 LW * ?', 'A las 07:00, el último día entre semana del mes'],
    ['*/25 * * * *', 'A los 0, 25 y 50 minutos de la hora'],
    ['5-10 * * * *', 'Del minuto 5 al 10 de cada hora'],
    [
      '0 0 7 L-3W * ?',
      'A las 07:00, 3 días antes del último día del mes, o el día entre semana más próximo si cae en fin de semana',
    ],
  ])('says %s in Spanish words', async (source, sentence) => {
    expect(await (await Cron.parse(source)).inWords('es')).toBe(sentence);
  });
});

it('init reports in Spanish what it wrote and kept', async () => {
  const { stdout } = await runCli(['init'], { env, cwd: temporaryFolder({ '.gitignore': '.env\n' }) });
  expect(stdout).toMatch(/se escribió routes\/orders.camel.yaml[^]*se conservó .gitignore; agrégale:/);
  expect(englishIn(stdout)).toEqual([]);
});

it('sandbox tells in Spanish what the partner sent and received', async () => {
  const cwd = temporaryFolder();
  for (const folder of ['sandbox/sftp', 'partner/salida'])
    mkdirSync(join(cwd, '.arriero', folder), { recursive: true });
  expect((await runCli(['sandbox', 'tender', 'L-1'], { env, cwd })).stdout).toMatch(/^El socio dejó 204-/);
  expect((await runCli(['sandbox', 'received'], { env, cwd })).stdout).toBe(
    'Todavía no se ha recibido nada.\n',
  );
});

describe('with a database', () => {
  const cwd = temporaryFolder();

  it('sql says in Spanish that it is new, and leaves the rows as they are', async () => {
    const { stdout, stderr } = await runCli(['sql', "SELECT 'open' AS state"], { env, cwd });
    expect(stderr).toMatch(/^No había una base de datos en /);
    expect(stdout).toBe(' state\n-------\n open\n(1 fila)\n');
  });

  it('demo tells its story in Spanish, and quotes the log in English', async () => {
    const demo = await startCli(['demo'], { env, cwd, ready: 'npx arriero sql' });
    const { stdout } = demo;
    expect(stdout).toMatch(
      /✓ La tienda: se creó +202 recibida[^]*✓ Socio +entrada[^]*Cinco avisos[^]*Consola/,
    );
    expect(stdout).toMatch(/WARN CONFLICTO orden-4001-entregada/);
    expect(englishIn(stdout.replace(/.* WARN .*/g, ''))).toEqual([]);
    expect(await demo.kill()).toBe(0);
  });
});
