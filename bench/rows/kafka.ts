// A topic's backlog into the ledger's tables.
import { projectPath } from '../../src/practice/project-path.js';
import { stopAtEnd } from '../../test/support/cleanup.js';
import type { Kafka } from '../../test/support/kafka.js';
import { startArriero, UNUSED_DESTINATIONS, type Launch, type Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { camelRoutes, startCamel } from '../rig/camel.js';
import { checkStored, hasStored } from '../rig/checks.js';
import { CONNECTIONS } from '../rig/load.js';
import { Program } from '../rig/program.js';
import { race, type Contender } from '../rig/race.js';
import { rateLine, type Line } from '../rig/report.js';
import { MOMENTS, Traffic } from '../rig/traffic.js';

/** One for each of Camel's consumers. It has fewer connections to the database, so more would only wait. */
const PARTITIONS = 16;
/** A round is a fixed number of records: this many for each of `--seconds`. */
const RECORDS_A_SECOND = 3_000;
const RECORDS_A_SEND = 500;
/** Each sender of the mix goes through its orders one by one, so this many are under way at any place in the topic. */
const SENDERS = 8 * CONNECTIONS;

/** The broker is the tests' own, whose module reads where it was installed as it loads. */
async function startBroker(): Promise<Kafka> {
  const installing = new Program(process.execPath, [projectPath('scripts/outside-servers.mjs')], process.env);
  process.env.OUTSIDE_SERVERS = (await installing.succeeds()).trim().split('\n').at(-1);
  return (await import('../../test/support/kafka.js')).startKafka();
}

/** The doors' mix of messages, each keyed by its order. */
function recordsOf(traffic: Traffic, topic: string, count: number): object[] {
  const senders = Array.from({ length: SENDERS }, (_, id) => traffic.sender(id));
  return Array.from({ length: count }, (_, n) => {
    const { path, body } = senders[n % SENDERS]!();
    const { momento } = MOMENTS.find((moment) => moment.path === path)!;
    const notice = JSON.parse(body) as Record<string, string>;
    return { topic, key: notice.orden, value: body, headers: { momento, ocurrido: notice[momento] } };
  });
}

function consuming(router: Router, { library, client }: Kafka, topic: string): Contender {
  const producer = new library.Producer({ ...client, serializers: library.stringSerializers });
  stopAtEnd(() => producer.close());
  return {
    ...router,
    async run(seconds) {
      const traffic = new Traffic();
      const records = recordsOf(traffic, topic, RECORDS_A_SECOND * seconds);
      // The router stands still while the backlog is written, so that writing it is off the clock.
      await router.program.frozenDuring(async () => {
        for (let at = 0; at < records.length; at += RECORDS_A_SEND)
          await producer.send({ messages: records.slice(at, at + RECORDS_A_SEND) as never, acks: -1 });
      });
      const startedAt = performance.now();
      await hasStored(router.database!, traffic);
      const rate = (1000 * records.length) / (performance.now() - startedAt);
      await checkStored(router.database!, traffic);
      return { rate };
    },
  };
}

export async function* kafka(bench: Bench): AsyncGenerator<Line> {
  const { options, postgres } = bench;
  const broker = await startBroker();
  const route = projectPath('bench/routes/kafka.camel.yaml');
  async function contender(
    READING: string,
    start: (launch: Pick<Launch, 'database' | 'environment'>) => Promise<Router>,
  ): Promise<Contender> {
    const TOPIC = await broker.createTopic(PARTITIONS);
    const environment = { ...UNUSED_DESTINATIONS, BROKERS: broker.brokers.plain, TOPIC, READING };
    return consuming(await start({ database: await postgres.freshLedger(), environment }), broker, TOPIC);
  }
  const contenders = [
    await contender('concurrentKeys=32', (launch) =>
      startArriero(bench, { ...launch, routes: [projectPath('routes'), route], role: 'intake' }),
    ),
  ];
  if (!options.withoutCamel) {
    const routes = [...camelRoutes('intake'), route];
    contenders.push(
      await contender(`consumersCount=${PARTITIONS}`, (launch) => startCamel({ ...launch, routes })),
    );
  }
  const [arriero, camel] = await race(contenders, options);
  yield rateLine('Kafka into the ledger', arriero!, camel, { times: 2.5 });
}
