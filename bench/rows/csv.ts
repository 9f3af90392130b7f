// A large CSV file into PostgreSQL, by the same route file on both contenders.
import { existsSync, linkSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import { temporaryFolder } from '../../test/support/folders.js';
import { startArriero, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { startCamel, withHeapOf } from '../rig/camel.js';
import { sql } from '../rig/postgres.js';
import { until } from '../rig/program.js';
import { costLine, figure, type Amounts, type Line } from '../rig/report.js';

const ROWS_A_SECOND = 200_000;
const NAME = 'stock.csv';

const rowOf = (n: number): string => `SKU-${n},T-${n % 500},${n},"Caja de ${n % 24} piezas, con tapa"\n`;

/** From the moment the file appears until it is moved away as read. */
async function timeLoad({ program, database }: Router, file: string, rows: number): Promise<number> {
  const inbox = join(program.folder, 'inbox');
  await sql(database!, 'TRUNCATE stock');
  await sql(database!, 'CHECKPOINT');
  rmSync(join(inbox, 'done'), { recursive: true, force: true });
  mkdirSync(inbox, { recursive: true });
  const startedAt = performance.now();
  linkSync(file, join(inbox, NAME));
  await until(`${NAME} to be read`, () => {
    if (existsSync(join(inbox, 'failed', NAME))) throw new Error(program.output.slice(-4000));
    return existsSync(join(inbox, 'done', NAME));
  });
  const ms = performance.now() - startedAt;
  const [stored] = await sql<{ all: number; right: number }>(
    database!,
    `SELECT count(*)::int AS all, count(DISTINCT units) FILTER (WHERE sku = 'SKU-' || units
       AND place = 'T-' || units % 500 AND note = format('Caja de %s piezas, con tapa', units % 24))::int AS right
     FROM stock`,
  );
  if (stored?.all !== rows || stored.right !== rows)
    throw new Error(`Of ${rows} rows, the table has ${JSON.stringify(stored)}.`);
  return ms;
}

export async function* csv(bench: Bench): AsyncGenerator<Line> {
  const { options, postgres } = bench;
  const rows = ROWS_A_SECOND * options.seconds;
  const text = Array.from({ length: rows }, (_, n) => rowOf(n)).join('');
  const file = join(temporaryFolder({ [NAME]: text }), NAME);
  const routes = [projectPath('bench/routes/csv.camel.yaml')];
  const withTable = async (): Promise<string> => {
    const database = await postgres.freshLedger();
    await sql(database, 'CREATE TABLE stock (sku text, place text, units integer, note text)');
    return database;
  };
  const environment = { NODE_OPTIONS: '--max-old-space-size=128' };
  const routers = [await startArriero(bench, { routes, database: await withTable(), environment })];
  if (!options.withoutCamel)
    routers.push(await startCamel({ routes, database: await withTable() }, withHeapOf(128)));

  const times: Amounts[] = routers.map(({ name }) => ({ name, values: [] }));
  for (const router of routers) await timeLoad(router, file, rows);
  for (let round = 0; round < options.rounds; round++) {
    for (const [index, router] of routers.entries())
      times[index]!.values.push(await timeLoad(router, file, rows));
  }
  yield costLine(`The same file: ${figure(rows)} CSV rows into PostgreSQL`, ' ms', times, 1);
  if (process.platform !== 'linux') return;
  const peaks = routers.map(({ name, program }) => ({ name, values: [program.peakMegabytes()] }));
  yield costLine('The same, peak memory', ' MiB', peaks, 0.5);
}
