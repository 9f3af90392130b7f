import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { projectPath } from '../../src/practice/project-path.js';
import { startRedis } from '../../test/support/redis.js';
import { orderRouterWith, startArriero, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { CAMEL, camelRoutes, startCamel } from '../rig/camel.js';
import { checkAttempts, checkStored, settled } from '../rig/checks.js';
import { Destinations } from '../rig/destinations.js';
import { drive } from '../rig/load.js';
import { interruption, until } from '../rig/program.js';
import { race, type Contender } from '../rig/race.js';
import { figure, median, percentile, rateLine, spread, type Line } from '../rig/report.js';
import { CHANNELS, Traffic } from '../rig/traffic.js';
import { Connection } from '../rig/wire.js';

/** A door is quicker than its deliveries. Senders hold back at this many owed, so that a run ends soon after its load. */
const MOST_OWED = 3_000;
const IDLE_GAP_MS = 25;
const IDLE_MESSAGES_A_SECOND = 10;
const IDLE_TARGET_MS: Record<string, number> = { PostgreSQL: 15, Redis: 10 };

/** routes/, with the channels of a file in bench/routes in place of its own. */
export function withChannels(file: string, channels = CHANNELS): string[] {
  const folder = orderRouterWith('doors.camel.yaml', `'${CHANNELS.join()}'`, `'${channels.join()}'`);
  rmSync(join(folder, 'channels'), { recursive: true });
  return [folder, projectPath('bench/routes', file)];
}

export const httpOrderRouter = (): string[] => withChannels('http-channels.camel.yaml');

async function checkDelivered(router: Router, destinations: Destinations, traffic: Traffic): Promise<void> {
  destinations.check(traffic, { inSequence: router.name !== CAMEL });
  await checkStored(router.database!, traffic);
  await checkAttempts(router.database!, traffic);
}

/** The clock stops when every delivery has arrived and its attempt is on record. */
export function delivering(router: Router, destinations: Destinations): Contender {
  return {
    ...router,
    async run(seconds) {
      const traffic = new Traffic();
      const owed = (): number => traffic.operations - destinations.count;
      let room: Promise<void> | undefined;
      const sample = await drive(router.port, {
        seconds,
        sender: (id) => traffic.sender(id),
        holdBack() {
          if (owed() < MOST_OWED) return undefined;
          return (room ??= until('deliveries', () => owed() < MOST_OWED).finally(() => (room = undefined)));
        },
        async finished() {
          await until('the last deliveries', () => owed() <= 0);
          await settled(router.database!, traffic);
        },
      });
      await checkDelivered(router, destinations, traffic);
      return sample;
    },
  };
}

export async function startOn(
  backend: string,
  bench: Bench,
  destinations: Destinations,
  NODE_OPTIONS?: string,
): Promise<Router> {
  const REDIS_URL = backend === 'Redis' ? (await startRedis()).url : undefined;
  return startArriero(bench, {
    name: `BullMQ on ${backend}`,
    routes: httpOrderRouter(),
    database: await bench.postgres.freshLedger(),
    environment: { ...destinations.environment, REDIS_URL, NODE_OPTIONS },
  });
}

export async function startDeliveringCamel(
  { postgres }: Bench,
  destinations: Destinations,
  jvm?: string[],
): Promise<Router> {
  const routes = camelRoutes('intake', 'delivery', 'http-channels');
  const environment = { ...destinations.environment, INTAKE_ONLY: 'false' };
  return startCamel({ routes, database: await postgres.freshLedger(), environment }, jvm);
}

const BACKENDS = ['PostgreSQL', 'Redis'];

export async function* delivery(bench: Bench): AsyncGenerator<Line> {
  const destinations = await Destinations.start();
  const routers: Router[] = [];
  for (const backend of BACKENDS) routers.push(await startOn(backend, bench, destinations));
  if (!bench.options.withoutCamel) routers.push(await startDeliveringCamel(bench, destinations));
  const results = await race(
    routers.map((router) => delivering(router, destinations)),
    bench.options,
  );
  const camel = results.find(({ name }) => name === CAMEL);
  for (const result of results.slice(0, BACKENDS.length)) {
    yield rateLine(`Door to three HTTP destinations, ${result.name}`, result, camel, { times: 2.5 });
  }
}

/** For each message, the milliseconds from sending it until the last of the three destinations has it. */
async function oneAtATime(router: Router, destinations: Destinations, messages: number): Promise<number[]> {
  const traffic = new Traffic();
  const connection = await Connection.open(router.port);
  const times: number[] = [];
  let deliveredAt = 0;
  destinations.onDelivery = () => (deliveredAt = performance.now());
  for (let n = 0; n < messages; n++) {
    const sentAt = performance.now();
    await connection.call(traffic.fresh(0, n));
    do await pause(IDLE_GAP_MS, undefined, interruption);
    while (destinations.count < traffic.operations && performance.now() - sentAt < 60_000);
    if (destinations.count < traffic.operations) throw new Error('A message was not delivered in a minute.');
    times.push(deliveredAt - sentAt);
  }
  connection.close();
  await settled(router.database!, traffic);
  await checkDelivered(router, destinations, traffic);
  return times;
}

export async function* idle(bench: Bench): AsyncGenerator<Line> {
  const { rounds, seconds } = bench.options;
  const destinations = await Destinations.start();
  for (const backend of BACKENDS) {
    const router = await startOn(backend, bench, destinations);
    await delivering(router, destinations).run(1);
    const samples: number[][] = [];
    while (samples.length < rounds) {
      samples.push(await oneAtATime(router, destinations, seconds * IDLE_MESSAGES_A_SECOND));
    }
    const medians = samples.map(median);
    yield {
      work: `One message on an idle router, ${router.name}`,
      arriero: `p50 ${spread(medians, ' ms')}, p99 ${figure(percentile(samples.flat(), 0.99))} ms`,
      target: `p50 under ${IDLE_TARGET_MS[backend]} ms`,
      met: median(medians) < IDLE_TARGET_MS[backend]!,
      samples,
    };
  }
}
