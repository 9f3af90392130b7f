import type { Batcher } from '../durable/batcher.js';
import type { WorkQueue, WorkQueues } from '../durable/work-queue.js';
import type { Route } from '../engine/runtime/route.js';
import type { Service } from '../engine/runtime/service.js';
import type { Log } from '../environment/log.js';
import type { Settings } from '../environment/settings.js';
import { mistake } from '../message/coded.js';
import type { Database } from '../storage/database.js';
import { SchemaScope } from '../storage/schema-scope.js';
import { BATCH_SWEEP_MS, BatchDispatcher } from './batches/batch-dispatcher.js';
import { BatchSettlements } from './batches/batch-settlements.js';
import type { ChannelPolicy } from './channel-policy.js';
import { Dispatcher, type DispatchTools } from './dispatch/dispatcher.js';
import type { Quarantine } from './dispatch/quarantine.js';
import { settlements, type Settlement } from './dispatch/settlements.js';
import { LedgerEvents } from './events.js';
import type { LedgerFeature } from './features.js';
import { Intake } from './intake/intake.js';
import { MessageCounts } from './message-counts.js';
import { Replica } from './replica.js';
import { RoutelessChannels } from './routeless-channels.js';
import type { Rules } from './rules.js';
import { SearchIndex } from './search-index.js';
import { Sequencer } from './sequence.js';
import type { DueOperation } from './sql/resequence.js';
import { prepareLedger } from './tables/ledger-schema.js';

const DEFAULT_CONCURRENCY = 32;
/** Beyond this many channels that have no route here, their work is left to the sweep of a replica that has one. */
const MAX_FOREIGN_QUEUES = 100;

interface LedgerTools {
  database: Database;
  queues: WorkQueues;
  settings: Settings;
  log: Log;
  /** All ledgers share it, since an operation that crashes the process interrupts the attempts of every ledger. */
  quarantine: Quarantine;
}

/** One ledger of one set of loaded routes. Channels are added while they load; the rest works once started. */
export class Ledger implements Service {
  readonly channels = new Map<string, ChannelPolicy>();
  readonly routes = new Map<string, Route>();
  readonly dispatchers: Dispatcher[] = [];
  readonly batchDispatchers = new Map<Route, BatchDispatcher>();
  readonly batches: BatchSettlements;
  readonly tables: SchemaScope;
  readonly events: LedgerEvents;
  readonly sequencer: Sequencer;
  readonly replica: Replica;
  readonly routeless: RoutelessChannels;
  readonly intake: Intake;
  readonly search: SearchIndex;
  readonly counts: MessageCounts;
  /**
   * All channels share one batcher of settlements. With one each, they would wait for each other on their orders'
   * locks.
   */
  private readonly settlements: Batcher<Settlement, boolean>;
  private readonly queues = new Map<string, WorkQueue>();

  constructor(
    /** The name of its bean. */
    readonly name: string,
    readonly rules: Rules,
    readonly features: LedgerFeature[],
    private readonly tools: LedgerTools,
  ) {
    const { settings, log } = tools;
    const database = (this.tables = new SchemaScope(tools.database));
    const events = (this.events = new LedgerEvents(log, rules.entity, rules.isDefault ? undefined : name));
    const replica = (this.replica = new Replica(database, settings.values.LEASE_MS));
    const sequencer = (this.sequencer = new Sequencer(database, (operations) => this.announce(operations)));
    this.batches = new BatchSettlements(database, sequencer, events, rules.entity);
    this.routeless = new RoutelessChannels(database, sequencer, events, this.batches, replica);
    this.settlements = settlements(sequencer);
    this.counts = new MessageCounts(database);
    const search = (this.search = new SearchIndex(rules, database));
    this.intake = new Intake(rules, { database, sequencer, replica, events, search });
  }

  /** Gives the channel's worker, which only replicas that deliver start. */
  addChannel(policy: ChannelPolicy, route: Route): Service {
    if (this.channels.has(policy.name))
      throw mistake(
        'duplicate-name',
        `Another route already starts from channel:${policy.name}.`,
        `Otra ruta ya empieza en channel:${policy.name}.`,
      );
    for (const kind of policy.moments ?? []) this.rules.checkKind(kind);
    this.channels.set(policy.name, policy);
    this.routes.set(policy.name, route);

    const { settings, quarantine } = this.tools;
    const { sequencer, events, settlements, rules } = this;
    const work = this.workerOf(policy, route, {
      database: this.tables,
      language: rules.language,
      sequencer,
      events,
      settlements,
      quarantine,
      kinds: policy.moments ?? (rules.prerequisites && [...rules.prerequisites.keys()]),
      offer: (id) => this.queueOf(policy.name).offer([id]),
      leaseMs: settings.values.LEASE_MS,
    });
    let stop: (() => Promise<void>) | undefined;
    return {
      start: async () => {
        await this.replica.startDelivering(policy.name);
        stop = work(this.queueOf(policy.name));
      },
      stop: () => stop?.(),
    };
  }

  async start(): Promise<void> {
    this.tables.use(await prepareLedger(this.tools.database, this.rules));
    await this.search.start();
    await this.replica.register(this.rules, [...this.channels.values()]);
    for (const name of this.channels.keys()) this.queueOf(name);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.flushed()));
    this.events.flush();
    // A failure of either is not worth a failed shutdown, and the database reports its own outage.
    await Promise.allSettled([this.counts.flush(), this.replica.leave()]);
  }

  /** Gives the function that sets the channel's dispatcher to work on a queue. */
  private workerOf(
    policy: ChannelPolicy,
    route: Route,
    tools: DispatchTools,
  ): (queue: WorkQueue) => () => Promise<void> {
    const concurrency = policy.concurrency ?? DEFAULT_CONCURRENCY;
    if (policy.batch) {
      const more = { entity: this.rules.entity, batches: this.batches };
      const batching = new BatchDispatcher(policy, policy.batch, route, { ...tools, ...more });
      this.batchDispatchers.set(route, batching);
      return (queue) => queue.work(batching, concurrency, BATCH_SWEEP_MS);
    }
    const dispatcher = new Dispatcher(policy, route, tools);
    this.dispatchers.push(dispatcher);
    return (queue) => queue.work(dispatcher, concurrency);
  }

  private queueOf(channel: string): WorkQueue {
    const queue =
      this.queues.get(channel) ?? this.tools.queues.open(this.rules.qualified(`channel-${channel}`));
    this.queues.set(channel, queue);
    return queue;
  }

  /** Queues the operations that a commit made due. It does not wait for the queue. */
  private announce(operations: DueOperation[]): void {
    const due = new Map<string, string[]>();
    for (const { canal, id } of operations) {
      const ids = due.get(canal) ?? [];
      ids.push(id);
      due.set(canal, ids);
    }
    for (const [canal, ids] of due) {
      if (this.queues.has(canal) || this.openForAnotherReplica(canal)) this.queueOf(canal).offer(ids);
    }
  }

  /** Whether a channel that has no route here gets a queue. Names come from messages, so their number is bounded. */
  private openForAnotherReplica(channel: string): boolean {
    if (this.queues.size >= this.channels.size + MAX_FOREIGN_QUEUES) return false;
    this.tools.log.warn(
      `No route here starts from channel:${channel}. Its operations wait for one that does`,
    );
    return true;
  }
}
