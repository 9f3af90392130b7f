// A warehouse file of shipments, beside the doors of the same router.
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { orderRouterWith, startArriero, UNUSED_DESTINATIONS, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { checkStored } from '../rig/checks.js';
import { CONNECTIONS, drive } from '../rig/load.js';
import { until } from '../rig/program.js';
import { race, type Contender } from '../rig/race.js';
import { rateLine, type Line } from '../rig/report.js';
import { MOMENTS, Traffic } from '../rig/traffic.js';
import { storing } from './intake.js';

const ORDERS_A_SECOND = 2_000;
/** One shipment in this many is contradicted by the very next line, which must be the one that is refused. */
const CONTRADICTED = 100;

export async function startWarehouse(bench: Bench): Promise<Router> {
  return startArriero(bench, {
    name: 'The doors',
    // The wait for a file to stop changing is the same at any size, and is no work.
    routes: [orderRouterWith('warehouse-files.camel.yaml', 'readLock: changed', 'delay: 10')],
    role: 'intake',
    database: await bench.postgres.freshLedger(),
    environment: UNUSED_DESTINATIONS,
  });
}

/** The milliseconds from the moment that a file of these lines appears until it is moved away as read. */
export async function timeWarehouseFile(
  { program }: Router,
  prefix: string,
  lines: string[],
): Promise<number> {
  const [inbox, name] = [join(program.folder, '.arriero/buzon'), `lote-${prefix}1.json`];
  mkdirSync(inbox, { recursive: true });
  writeFileSync(join(program.folder, name), `{"embarques":[\n${lines.join(',\n')}\n]}`);
  const startedAt = performance.now();
  renameSync(join(program.folder, name), join(inbox, name));
  await until(`${name} to be read`, () => existsSync(join(inbox, 'procesados', name)));
  return performance.now() - startedAt;
}

/** The orders come first, by the door and off the clock, so that each line owes three channels as at a door. */
function readingFiles(router: Router): Contender {
  return {
    name: 'A file',
    async run(seconds) {
      const traffic = new Traffic();
      const sent = Array<number>(CONNECTIONS).fill(0);
      await drive(router.port, {
        messages: ORDERS_A_SECOND * seconds,
        sender: (id) => () => traffic.fresh(id, MOMENTS.length * sent[id]!++),
      });
      const lines = sent
        .flatMap((orders, id) =>
          Array.from({ length: orders }, (_, n) => traffic.fresh(id, MOMENTS.length * n + 1)),
        )
        .flatMap((call, n) => (n % CONTRADICTED === 0 ? [call, traffic.contradict(call)] : [call]))
        .map(({ body }) => body);
      const ms = await timeWarehouseFile(router, traffic.prefix, lines);
      await checkStored(router.database!, traffic);
      return { rate: (1000 * lines.length) / ms };
    },
  };
}

export async function* warehouse(bench: Bench): AsyncGenerator<Line> {
  const router = await startWarehouse(bench);
  const [doors, file] = await race([storing(router), readingFiles(router)], bench.options);
  yield rateLine("A warehouse file's lines", file!, doors, { times: 0.5 });
}
