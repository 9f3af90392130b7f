import { join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import { requireBinaries } from '../../src/storage/embedded/binaries.js';
import { temporaryFolder } from '../../test/support/folders.js';
import { startArriero, UNUSED_DESTINATIONS, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { camelRoutes, startCamel } from '../rig/camel.js';
import { checkStored } from '../rig/checks.js';
import { drive } from '../rig/load.js';
import { sql } from '../rig/postgres.js';
import { Program } from '../rig/program.js';
import { race, type Contender } from '../rig/race.js';
import { rateLine, type Line } from '../rig/report.js';
import { CHANNELS, MOMENTS, Traffic } from '../rig/traffic.js';

/** 64 messages of the mix: 17 orders of three moments, one conflict, and 12 resends, which write nothing. */
const BATCH = { messages: 64, orders: 17 };

const batchOf = (prefix: string): string => `
  WITH o AS (
    INSERT INTO orden (orden, canales)
    SELECT '${prefix}' || nextval('serie'), '${CHANNELS.join()}' FROM generate_series(1, ${BATCH.orders})
    RETURNING orden, canales
  ), m AS (
    INSERT INTO momento (orden, momento, huella, cuerpo, correlacion, ocurrido)
    SELECT orden, momento, huella_de(cuerpo), cuerpo, gen_random_uuid(), now()
    FROM (SELECT orden, momento, CAST(replace(texto, '#', orden) AS jsonb) AS cuerpo FROM o, aviso OFFSET 0) l
    RETURNING *
  ), c AS (
    INSERT INTO conflicto (llave, orden, momento, huella_guardada, huella_nueva, cuerpo, correlacion)
    SELECT concat_ws('-', 'orden', orden, momento), orden, momento, huella, huella_de(otro), otro, correlacion
    FROM (SELECT *, cuerpo || jsonb_build_object('nota', 1) AS otro FROM m LIMIT 1) l
  )
  INSERT INTO operacion (orden, momento, canal, estado, huella, correlacion)
  SELECT orden, momento, canal, CASE momento WHEN 'creada' THEN 'pendiente' ELSE 'estacionada' END, huella, correlacion
  FROM m, unnest(string_to_array('${CHANNELS.join()}', ',')) AS canal;`;

/** The same rows with no HTTP, validation or recognition. */
async function pgbench(database: string): Promise<Contender> {
  await sql(database, 'CREATE SEQUENCE serie; CREATE TABLE aviso (momento text, texto text)');
  for (const { momento, bodyOf } of MOMENTS) {
    await sql(database, 'INSERT INTO aviso VALUES ($1, $2)', [momento, bodyOf('#')]);
  }
  await sql(database, 'ANALYZE aviso');
  return {
    name: 'pgbench',
    async run(seconds) {
      const traffic = new Traffic();
      const script = join(temporaryFolder({ 'batch.sql': batchOf(traffic.prefix) }), 'batch.sql');
      const args = ['-n', '-M', 'prepared', '-c', '4', '-T', String(Math.floor(seconds)), '-f', script];
      const output = await new Program(
        join(requireBinaries(), 'pgbench'),
        [...args, database],
        {},
      ).succeeds();
      traffic.conflicts = Number(/actually processed: (\d+)/.exec(output)?.[1]);
      traffic.orders = traffic.conflicts * BATCH.orders;
      traffic.moments = traffic.orders * MOMENTS.length;
      await checkStored(database, traffic);
      // Or vacuuming ten times anyone's rows would fall in the others' rounds.
      await sql(database, 'TRUNCATE orden, momento, operacion, conflicto');
      await sql(database, 'CHECKPOINT');
      return { rate: Number(/tps = ([\d.]+)/.exec(output)?.[1]) * BATCH.messages };
    },
  };
}

/** A router that only has to answer and store. */
export function storing({ name, port, database }: Router): Contender {
  return {
    name,
    database,
    async run(seconds) {
      const traffic = new Traffic();
      const sample = await drive(port, { seconds, sender: (id) => traffic.sender(id) });
      await checkStored(database!, traffic);
      return sample;
    },
  };
}

export async function* intake(bench: Bench): AsyncGenerator<Line> {
  const { options, postgres } = bench;
  const router = await startArriero(bench, {
    routes: [projectPath('routes')],
    role: 'intake',
    database: await postgres.freshLedger(),
    environment: UNUSED_DESTINATIONS,
  });
  const contenders = [storing(router), await pgbench(await postgres.freshLedger())];
  if (!options.withoutCamel) {
    const routes = camelRoutes('intake');
    contenders.push(storing(await startCamel({ routes, database: await postgres.freshLedger() })));
  }
  const [arriero, ceiling, camel] = await race(contenders, options);
  yield rateLine('Intake through `routes/`', arriero!, camel, { times: 2.5, noWorseP99: true });
  yield rateLine('Intake, against the ceiling', arriero!, ceiling, { times: 0.15 });
}
