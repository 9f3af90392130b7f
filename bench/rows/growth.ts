// Ten times the input should take at most ten times the time.
import { readFileSync } from 'node:fs';
import { temporaryFolder } from '../../test/support/folders.js';
import { launchArriero, type Router } from '../rig/arriero.js';
import type { Bench, Options } from '../rig/bench.js';
import { checkStored } from '../rig/checks.js';
import { sql } from '../rig/postgres.js';
import { costLine, figure, median, type Line } from '../rig/report.js';
import { MOMENTS, Traffic } from '../rig/traffic.js';
import { Connection } from '../rig/wire.js';
import { CHOICE, choiceSender, firstReply } from './plain.js';
import { startWarehouse, timeWarehouseFile } from './warehouse.js';

const BODIES_A_ROUND = 7;

/** Times a size and ten times that size in turn, after one run that only warms up. */
async function tenfold(
  { rounds }: Options,
  what: string,
  size: number,
  time: (size: number) => Promise<number>,
): Promise<Line> {
  const sizes = [10 * size, size].map((size) => ({ size, name: 'A tenth', values: [] as number[] }));
  await time(size);
  for (let round = 0; round < rounds; round++) {
    for (const { size, values } of sizes) values.push(await time(size));
  }
  return costLine(`${figure(10 * size)} ${what}`, ' ms', sizes, 10);
}

/** Orders with as many lines as fill the size, one at a time. */
async function timeBodies({ port, database }: Router, kilobytes: number): Promise<number> {
  const traffic = new Traffic();
  const connection = await Connection.open(port);
  const times: number[] = [];
  for (let id = 0; id < BODIES_A_ROUND; id++) {
    const call = traffic.fresh(id, 0);
    const order = JSON.parse(call.body) as { renglones: object[] };
    const lineOf = (n: number): object => ({ ...order.renglones[0], renglon: 10_000 + n });
    const length = Math.round((kilobytes * 1000) / (Buffer.byteLength(JSON.stringify(lineOf(0))) + 1));
    const renglones = Array.from({ length }, (_, n) => lineOf(n));
    times.push(await connection.call({ ...call, body: JSON.stringify({ ...order, renglones }) }));
  }
  connection.close();
  await checkStored(database!, traffic);
  return median(times);
}

async function timeFile(router: Router, shipments: number): Promise<number> {
  const { prefix } = new Traffic();
  const lines = Array.from({ length: shipments }, (_, n) => MOMENTS[1]!.bodyOf(`${prefix}${n}`));
  const ms = await timeWarehouseFile(router, prefix, lines);
  const stored = await sql(router.database!, 'SELECT FROM momento WHERE orden LIKE $1', [`${prefix}%`]);
  if (stored.length !== shipments) throw new Error(`${stored.length} of ${shipments} shipments were stored.`);
  return ms;
}

/** From the start of the process to the last route's first reply. */
async function timeRoutes(count: number): Promise<number> {
  const route = readFileSync(CHOICE, 'utf8');
  const copies = Array.from({ length: count }, (_, n) => route.replace(/id: choice|\/rutas/g, `$&-${n}`));
  const routes = [temporaryFolder({ 'many.camel.yaml': copies.join('') })];
  const { ms } = await firstReply(await launchArriero({ routes }), choiceSender(0, `/rutas-${count - 1}`)());
  return ms;
}

export async function* growth(bench: Bench): AsyncGenerator<Line> {
  const { options } = bench;
  const router = await startWarehouse(bench);
  yield await tenfold(options, 'kB in a body', 50, (size) => timeBodies(router, size));
  yield await tenfold(options, 'lines in a file', 20 * options.seconds, (size) => timeFile(router, size));
  await router.program.end('SIGTERM');
  yield await tenfold(options, 'routes, start to first reply', 20 * options.seconds, timeRoutes);
}
