import { startChannels } from '../../support/channels.js';
import { startPostgres } from '../../support/postgres.js';
import { startRoutes } from '../../support/routes.js';
import { until } from '../../support/until.js';

let world, router;

async function sentBy(canal: string) {
  await world.send(router, canal, canal);
  await world.attempt(canal);
  const sql =
    'SELECT enviado FROM intento i JOIN operacion o ON o.id = i.operacion WHERE canal = $1 AND n = 1';
  return (await world.sql(sql, [canal]))[0].enviado;
}

beforeAll(async () => {
  const setBody = (constant: string) => ({ setBody: { constant } });
  const post = { setHeader: { name: 'CamelHttpMethod', constant: 'POST' } };
  const query = { setHeader: { name: 'CamelHttpQuery', constant: 'key=hush' } };
  const outage = { breakerFailures: 0, retryDelay: 5, retryMaxDelay: 5, retryAttempts: 12 };
  world = await startChannels(await startPostgres(), {
    login: {},
    large: {},
    idle: { steps: [{ log: 'x' }] },
    outage,
  });
  const routes = JSON.parse(world.files['channels.camel.yaml']);
  routes[0].from.steps.unshift(post, query, setBody('client_id=shop&client_secret=hush&scope=all'));
  routes[1].from.steps.unshift(setBody(`\0${'x'.repeat(50_000)}`));
  const files = { ...world.files, 'channels.camel.yaml': JSON.stringify(routes) };
  router = await startRoutes(files, { environment: world.environment });
}, 60_000);

test('a failed call is on record too, without its query or the secrets in its body', async () => {
  world.answer.login = (response) => response.writeHead(400).end();
  expect(await sentBy('login')).toBe('POST /login client_id=shop&client_secret=•••&scope=all');
});

test('a large body is cut, and bytes that PostgreSQL cannot hold are escaped', async () => {
  expect(await sentBy('large')).toMatch(/^POST \/large \\u0000x{1900,2000}…$/);
});

test('an attempt that sends nothing records nothing', async () => {
  expect(await sentBy('idle')).toBeNull();
});

test('an outage leaves three lines of failed attempts, and a count of the rest', async () => {
  world.answer.outage = (response) => response.writeHead(500).end('down');
  await world.send(router, 'outage', 'o');
  await until(() => router.logs.some((line) => line.includes('CONCILIACION_PENDIENTE')), 20_000);
  await router.stop();
  expect(router.logs.filter((line) => line.includes('REINTENTO'))).toEqual([
    ...Array(3).fill(expect.stringMatching(/motivo="500 down" llave=orden-o-creada correlacion=\S+$/)),
    expect.stringContaining('INFO REINTENTO 8 more in the last minute canal=outage'),
  ]);
});
