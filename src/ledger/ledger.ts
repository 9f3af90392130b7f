import type { Batcher } from '../durable/batcher.js';
import type { WorkQueue, WorkQueues } from '../durable/work-queue.js';
import type { Log, Service } from '../engine/ports.js';
import type { Route } from '../engine/route.js';
import type { Settings } from '../engine/settings.js';
import type { Database } from '../storage/database.js';
import type { ChannelPolicy } from './channel-policy.js';
import { Dispatcher } from './dispatch/dispatcher.js';
import { settlements, type Settlement } from './dispatch/settlements.js';
import { LedgerEvents } from './events.js';
import { Intake } from './intake/intake.js';
import { MessageCounts } from './message-counts.js';
import type { Rules } from './rules.js';
import { planOf, Sequencer, type MovedOperation } from './sequence.js';

const DEFAULT_CONCURRENCY = 32;
const REGISTER_CHANNELS =
  'INSERT INTO canal (canal) SELECT unnest($1::text[]) ORDER BY 1 ON CONFLICT DO NOTHING';

interface LedgerTools {
  database: Database;
  queues: WorkQueues;
  settings: Settings;
  log: Log;
}

/** The ledger of one set of loaded routes. Channels are added while they load; the rest works once started. */
export class Ledger implements Service {
  readonly channels = new Map<string, ChannelPolicy>();
  readonly dispatchers: Dispatcher[] = [];
  readonly events: LedgerEvents;
  readonly sequencer: Sequencer;
  readonly intake: Intake;
  readonly counts: MessageCounts;
  /** One for all channels, which would otherwise wait for each other on their orders' locks. */
  private readonly settlements: Batcher<Settlement, boolean>;
  private readonly queues = new Map<string, WorkQueue>();
  private readonly strangers = new Set<string>();

  constructor(
    readonly rules: Rules,
    private readonly tools: LedgerTools,
  ) {
    this.events = new LedgerEvents(tools.log);
    this.sequencer = new Sequencer(tools.database, planOf(rules, []), (operations) =>
      this.announce(operations),
    );
    this.settlements = settlements(this.sequencer);
    this.counts = new MessageCounts(tools.database);
    this.intake = new Intake(tools.database, this.sequencer, rules, this.events);
  }

  /** Gives the channel's worker, which only replicas that deliver start. */
  addChannel(policy: ChannelPolicy, route: Route): Service {
    if (this.channels.has(policy.name))
      throw new Error(`Another route already starts from channel:${policy.name}.`);
    for (const kind of policy.moments ?? []) this.rules.checkKind(kind);
    this.channels.set(policy.name, policy);
    this.sequencer.plan = planOf(this.rules, [...this.channels.values()]);

    const { database, settings } = this.tools;
    const { sequencer, events } = this;
    const dispatcher = new Dispatcher(policy, route, {
      database,
      sequencer,
      events,
      settlements: this.settlements,
      leaseMs: settings.values.LEASE_MS,
    });
    this.dispatchers.push(dispatcher);
    let stop: (() => Promise<void>) | undefined;
    return {
      start: () => {
        stop = this.queues.get(policy.name)?.work(dispatcher, policy.concurrency ?? DEFAULT_CONCURRENCY);
      },
      stop: () => stop?.(),
    };
  }

  async start(): Promise<void> {
    const names = [...this.channels.keys()];
    await this.tools.database.query(REGISTER_CHANNELS, [names]);
    for (const name of names) this.queues.set(name, this.tools.queues.open(`channel-${name}`));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.flushed()));
    this.events.flush();
    // Counts are not worth a failed shutdown, and the database reports its own outage.
    await this.counts.flush().catch(() => undefined);
  }

  /** Runs after the commit, and makes nobody wait. */
  private announce(operations: MovedOperation[]): void {
    const due = new Map<string, string[]>();
    for (const { estado, ...operation } of operations) {
      const { canal, id } = operation;
      if (estado === 'omitida') this.events.emit({ tipo: 'dispensada', ...operation });
      if (estado === 'pendiente' && !due.get(canal)?.push(id)) due.set(canal, [id]);
    }
    for (const [canal, ids] of due) {
      const queue = this.queues.get(canal);
      if (queue) queue.offer(ids);
      else if (!this.strangers.has(canal)) {
        this.strangers.add(canal);
        this.tools.log.warn(
          `No route here starts from channel:${canal}. Its operations wait for one that does`,
        );
      }
    }
  }
}
