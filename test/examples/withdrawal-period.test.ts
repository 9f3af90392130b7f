import { readFileSync } from 'node:fs';
import { Workflows } from '../../src/workflows/workflows.js';
import { query, startPostgres } from '../support/postgres.js';
import { startRoutes } from '../support/routes.js';
import { until } from '../support/until.js';

const EXAMPLE = 'examples/withdrawal-period';
let database: string;
let router: Awaited<ReturnType<typeof startRoutes>>;

beforeAll(async () => {
  database = (await startPostgres()).url;
  await query(database, readFileSync(`${EXAMPLE}/shop.sql`, 'utf8'));
  router = await startRoutes({}, { paths: [`${EXAMPLE}/routes`], environment: { DATABASE_URL: database } });
});

async function post(path: string, body: object) {
  const response = await fetch(router.url + path, { method: 'POST', body: JSON.stringify(body) });
  return `${response.status} ${await response.text()}`;
}

const read = (pedido: string) => router.app.get(Workflows).read('pedido', pedido);

async function movements(pedido: string) {
  const rows = await query(database, 'SELECT tipo FROM movimiento WHERE pedido = $1 ORDER BY cuando', [
    pedido,
  ]);
  return rows.map(({ tipo }) => tipo);
}

const reaches = (pedido: string, expected: object) =>
  until(async () => expect(await read(pedido)).toMatchObject(expected));

async function skipTime(pedido: string) {
  const { id } = await read(pedido);
  const sql = 'UPDATE paso SET vence = now() WHERE tarea IS NULL AND ejecucion = $1 RETURNING id';
  await until(async () => (await query(database, sql, [id])).length > 0);
}

test('an order is charged once, sleeps fourteen days and ships', async () => {
  expect(await post('/pedidos', { pedido: 'A', sku: 'CAFE' })).toBe('200 nuevo');
  expect(await post('/pedidos', { sku: 'CAFE', pedido: 'A' })).toBe('200 repetido');
  expect(await post('/pedidos', { pedido: 'A', sku: 'TE' })).toBe('409 conflicto');
  await reaches('A', { at: ['WithdrawalPeriod'] });
  const { wakes, started } = await read('A');
  expect((wakes!.getTime() - started.getTime()) / 86_400_000).toBeCloseTo(14, 2);
  expect(await movements('A')).toEqual(['cobro']);

  await skipTime('A');
  await reaches('A', { status: 'SUCCEEDED' });
  expect(await post('/cancelaciones', { pedido: 'A' })).toBe('200 ignorada');
  expect(await movements('A')).toEqual(['cobro', 'embarque']);
});

test('a cancellation during the wait refunds, and leaves no timer', async () => {
  await post('/pedidos', { pedido: 'B' });
  await reaches('B', { at: ['WithdrawalPeriod'] });
  expect(await post('/cancelaciones', { pedido: 'B' })).toBe('200 entregada');
  await reaches('B', { status: 'SUCCEEDED', wakes: null });
  expect(await movements('B')).toEqual(['cobro', 'reembolso']);
});

test('a cancellation that overtakes its order still refunds it', async () => {
  expect(await post('/cancelaciones', { pedido: 'C' })).toBe('200 guardada');
  await post('/pedidos', { pedido: 'C' });
  await reaches('C', { status: 'SUCCEEDED' });
  expect(await movements('C')).toEqual(['cobro', 'reembolso']);
});

test('an order that cannot ship is refunded', async () => {
  await post('/pedidos', { pedido: 'D', sku: 'AGOTADO' });
  await reaches('D', { at: ['WithdrawalPeriod'] });
  await skipTime('D');
  await reaches('D', { status: 'SUCCEEDED' });
  expect(await movements('D')).toEqual(['cobro', 'reembolso']);
});

test('a declined card is not tried again', async () => {
  await post('/pedidos', { pedido: 'E', tarjeta: 'rechazada' });
  await reaches('E', { status: 'FAILED', error: 'CardDeclined', at: ['Charge'] });
  expect((await read('E')).history.filter(({ type }) => type === 'TaskFailed')).toHaveLength(1);
});

test('a charge that fails for another reason is tried again', async () => {
  await query(database, 'ALTER TABLE movimiento RENAME TO ausente');
  await post('/pedidos', { pedido: 'F' });
  await reaches('F', { at: ['Charge'], wakes: expect.anything() });
  await query(database, 'ALTER TABLE ausente RENAME TO movimiento');
  await skipTime('F');
  await reaches('F', { at: ['WithdrawalPeriod'] });
  expect(await movements('F')).toEqual(['cobro']);
});
