// The delivery row again, on tables that hold years of work and a dead channel's backlog.
import { setTimeout as pause } from 'node:timers/promises';
import { projectPath } from '../../src/practice/project-path.js';
import { startArriero, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { Destinations, serve } from '../rig/destinations.js';
import { sql } from '../rig/postgres.js';
import { interruption } from '../rig/program.js';
import { race, type Contender } from '../rig/race.js';
import { costLine, figure, rateLine, type Amounts, type Line } from '../rig/report.js';
import { CHANNELS, MOMENTS } from '../rig/traffic.js';
import { delivering, httpOrderRouter } from './delivery.js';

/** Three moments accepted by three channels, and the first of them owed to the dead one. */
const OPERATIONS_AN_ORDER = 10;
const FLAT_MEMORY = 1.2;
/** The most that a sweep may read: one page. It runs once a second. */
const SWEEP_PAGE = 500;
/** The counts take one last step up to 25 s after the load ends. The figure is the steady rate after it. */
const SETTLING_MS = 40_000;
/** Long enough to hold several of the breaker's probes. */
const IDLE_SECONDS = 30;

const INDEXES = `
  SELECT
    CASE WHEN conname IS NULL THEN format('DROP INDEX %s', indexrelid::regclass)
      ELSE format('ALTER TABLE %s DROP CONSTRAINT %I', indrelid::regclass, conname) END AS drop,
    CASE WHEN conname IS NULL THEN pg_get_indexdef(indexrelid)
      ELSE format('ALTER TABLE %s ADD CONSTRAINT %I %s', indrelid::regclass, conname, pg_get_constraintdef(c.oid))
      END AS create
  FROM pg_index LEFT JOIN pg_constraint c ON conindid = indexrelid
  WHERE indrelid::regclass::text IN ('orden', 'momento', 'operacion', 'intento')`;

const ROWS_READ = `
  SELECT (pg_stat_get_tuples_returned('operacion'::regclass) + sum(pg_stat_get_tuples_returned(indexrelid)))::float8 AS rows
  FROM pg_index WHERE indrelid = 'operacion'::regclass`;

const DEAD_BACKLOG = `
  SELECT count(*)::int AS waiting FROM operacion WHERE canal = 'dead' AND estado IN ('pendiente', 'enviando')`;

function insertsOf(orders: number): string[] {
  const series = `(SELECT generate_series(1::bigint, ${orders}) AS n) s`;
  const orden = `'h' || lpad(n::text, 9, '0')`;
  // Shaped like the real values, which would cost a hash and a parse for each row.
  const [huella, correlacion] = [`'${'0'.repeat(64)}'`, `'${'0'.repeat(36)}'`];
  const bodies = MOMENTS.map(({ momento, bodyOf }) => `('${momento}', '${bodyOf('h')}'::jsonb)`);
  const owed = MOMENTS.flatMap(({ momento }) =>
    CHANNELS.map((canal) => `'${momento}', '${canal}', 'aceptada', 1`),
  )
    .concat(`'creada', 'dead', 'pendiente', 0`)
    .map((values, place) => `(${place}, ${values})`);
  const operations = `${series}, (VALUES ${owed.join()}) o (place, momento, canal, estado, intentos)`;
  const id = `n * ${OPERATIONS_AN_ORDER} + place`;
  return [
    `INSERT INTO orden (orden, canales) SELECT ${orden}, '${CHANNELS.join()},dead' FROM ${series}`,
    `INSERT INTO momento (orden, momento, huella, cuerpo, correlacion)
     SELECT ${orden}, momento, ${huella}, cuerpo, ${correlacion} FROM ${series}, (VALUES ${bodies.join()}) m (momento, cuerpo)`,
    `INSERT INTO operacion (id, orden, momento, canal, estado, intentos, huella, correlacion)
     SELECT ${id}, ${orden}, momento, canal, estado, intentos, ${huella}, ${correlacion} FROM ${operations};
     ALTER TABLE operacion ALTER id RESTART ${(orders + 1) * OPERATIONS_AN_ORDER}`,
    `INSERT INTO intento (operacion, n, desenlace, respuesta, fin)
     SELECT ${id}, 1, 'aceptada', '{}', now() FROM ${operations} WHERE intentos = 1`,
  ];
}

/** Rows first and indexes afterwards, which is the quicker way. */
async function fill(database: string, orders: number): Promise<void> {
  const indexes = await sql<{ drop: string; create: string }>(database, INDEXES);
  await sql(database, indexes.map(({ drop }) => drop).join(';'));
  await Promise.all(insertsOf(orders).map((insert) => sql(database, insert)));
  await sql(database, `SET maintenance_work_mem = '512MB'; ${indexes.map(({ create }) => create).join(';')}`);
  await sql(database, 'VACUUM ANALYZE');
  await sql(database, 'CHECKPOINT');
}

/** Index entries and rows of `operacion` that an idle router reads in a second. */
async function readWhileIdle(database: string): Promise<number> {
  const read = async (): Promise<number> => (await sql<{ rows: number }>(database, ROWS_READ))[0]!.rows;
  await pause(SETTLING_MS, undefined, interruption);
  const before = await read();
  if (!(before > 0)) throw new Error('PostgreSQL counted no reads, even under load. Turn track_counts on.');
  await pause(IDLE_SECONDS * 1000, undefined, interruption);
  return ((await read()) - before) / IDLE_SECONDS;
}

export async function* fullTables(bench: Bench): AsyncGenerator<Line> {
  const { options, postgres } = bench;
  const orders = Math.ceil(options.operations / OPERATIONS_AN_ORDER);
  const databases = {
    'Full tables': await postgres.freshLedger(),
    'Empty tables': await postgres.freshLedger(),
  };
  await fill(databases['Full tables'], orders);

  const destinations = await Destinations.start();
  const environment = { ...destinations.environment, DEAD_URL: await serve('503 Service Unavailable') };
  const routes = [...httpOrderRouter(), projectPath('bench/routes/dead-channel.camel.yaml')];
  const sizes: Amounts[] = [];
  const weighed = (router: Router): Contender => {
    const values: number[] = [];
    sizes.push({ name: router.name, values });
    const { run } = delivering(router, destinations);
    return {
      ...router,
      run: (seconds) => run(seconds).finally(() => values.push(router.program.residentMegabytes())),
    };
  };
  const contenders: Contender[] = [];
  for (const [name, database] of Object.entries(databases)) {
    const router = await startArriero(bench, { name, routes, database, environment });
    contenders.push(weighed(router));
  }
  const [full, empty] = await race(contenders, options);
  for (const { values } of sizes) values.splice(0, values.length - options.rounds);
  const read = await readWhileIdle(databases['Full tables']);
  const [{ waiting } = { waiting: 0 }] = await sql<{ waiting: number }>(
    databases['Full tables'],
    DEAD_BACKLOG,
  );
  if (waiting !== orders)
    throw new Error(`${waiting} of the dead channel's ${orders} operations still wait.`);

  const work = `${figure(orders * OPERATIONS_AN_ORDER)} operations, ${figure(orders)} on a dead channel`;
  yield rateLine(work, full!, empty, { times: 0.8 });
  yield costLine('The same, resident memory', ' MiB', sizes, FLAT_MEMORY);
  yield {
    work: 'The same, rows read by the sweeps while idle',
    arriero: `${figure(read)}/s`,
    target: `Only what is due: ≤ ${SWEEP_PAGE}/s`,
    met: read <= SWEEP_PAGE,
    samples: [read],
  };
}
