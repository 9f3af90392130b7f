import { setTimeout as pause } from 'node:timers/promises';
import { LeaseTimer } from '../durable/lease-timer.js';
import type { Endpoint } from '../engine/compile/endpoints.js';
import type { BuildContext } from '../engine/definitions.js';
import type { Route } from '../engine/runtime/route.js';
import type { Service } from '../engine/runtime/service.js';
import { waitsInGroup } from '../ledger/dispatch/run-attempt.js';
import type { Ledgers } from '../ledger/ledgers.js';
import type { Rules } from '../ledger/rules.js';
import type { Processor } from '../message/exchange.js';
import { Database } from '../storage/database.js';
import type { ScratchPostgres } from './scratch-postgres.js';

const PAGE = 500;

/** One test's ledger, on a throwaway database. Nothing of it starts until a message gets there. */
export class LazyLedger {
  private readonly wanted = new Set<Service>();
  private readonly started = new Set<Service>();
  private stopped = false;
  private starting = Promise.resolve();
  private readonly attempted = new Set<string>();
  /** The attempts that have not been seen to end, which may wait in a group from one step to the next. */
  private readonly underWay = new Map<LeaseTimer, Promise<void>>();

  constructor(
    private readonly postgres: ScratchPostgres,
    private readonly ledgers: Ledgers,
  ) {}

  /** Gives a context whose `use` keeps the services here, to be started when a message first needs the ledger. */
  deferring(context: BuildContext): BuildContext {
    const use = (service: Service): Promise<void> => Promise.resolve(void this.wanted.add(service));
    return Object.assign(Object.create(context) as BuildContext, { use });
  }

  endpoint(original: Endpoint, context: BuildContext): Endpoint {
    const { component, options } = original;
    const producer = async (): Promise<Processor> => {
      const send = await component.producer?.(options, this.deferring(context));
      return async (exchange) => {
        await this.start();
        await send?.(exchange);
      };
    };
    // Without its receiver, a poll calls the producer.
    return { ...original, component: { ...component, producer, receiver: undefined } };
  }

  /** Starts the services that have been asked for so far. */
  start(): Promise<void> {
    return (this.starting = this.starting.then(() => this.startWanted()));
  }

  /** The rules of the ledger that the route is a channel of, if it is one. */
  async rulesOf(route: Route, context: BuildContext): Promise<Rules | undefined> {
    const ledgers = await this.ledgers.allOf(this.deferring(context));
    return ledgers.find(({ routes }) => [...routes.values()].includes(route))?.rules;
  }

  async isBatched(route: Route, context: BuildContext): Promise<boolean> {
    const ledgers = await this.ledgers.allOf(this.deferring(context));
    return ledgers.some(({ batchDispatchers }) => batchDispatchers.has(route));
  }

  /**
   * Makes one attempt at each operation that is due, without the background workers, and returns false if there was
   * none. A test does not wait for `batchWait`. A batch leaves when it is full, or, with `isWaitOver`, once no other
   * delivery is left that could add to it.
   */
  async deliver(isWaitOver: boolean): Promise<boolean> {
    return (
      (await this.deliverSingly()) ||
      (await this.deliverBatch(false)) ||
      (isWaitOver && this.deliverBatch(true))
    );
  }

  private async deliverBatch(isWaitOver: boolean): Promise<boolean> {
    for (const dispatcher of this.ledgers.running.flatMap(({ batchDispatchers }) => [
      ...batchDispatchers.values(),
    ])) {
      const batch = await dispatcher.claimUntried(isWaitOver);
      if (!batch) continue;
      await this.attempt((leaseTimer) => dispatcher.perform(batch, leaseTimer, () => undefined));
      return true;
    }
    return false;
  }

  private async deliverSingly(): Promise<boolean> {
    let found = await this.endAttempts();
    for (const dispatcher of this.ledgers.running.flatMap(({ dispatchers }) => dispatchers)) {
      const due = (await dispatcher.due(PAGE)).filter((id) => !this.attempted.has(id));
      for (const id of due) {
        const { claimed, deferred, waitMs } = await dispatcher.claim([id], 1);
        if (deferred.length > 0) await pause(waitMs);
        else this.attempted.add(id);
        for (const delivery of claimed)
          await this.attempt((leaseTimer) => dispatcher.perform(delivery, leaseTimer, () => undefined));
        found = true;
      }
    }
    return found;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    for (const leaseTimer of this.underWay.keys()) leaseTimer.abort(new Error('The test has ended'));
    await Promise.allSettled(this.underWay.values());
    await this.starting.catch(() => undefined);
    for (const service of [...this.started].reverse()) await service.stop?.();
  }

  /** Makes an attempt under a lease that never runs out. */
  private async attempt(perform: (leaseTimer: LeaseTimer) => Promise<void>): Promise<void> {
    const leaseTimer = new LeaseTimer(Infinity, 0);
    this.underWay.set(leaseTimer, perform(leaseTimer));
    await this.endAttempts();
  }

  /** Waits until each attempt has been settled or waits in a group. False if none was settled. */
  private async endAttempts(): Promise<boolean> {
    const before = this.underWay.size;
    for (const [leaseTimer, attempt] of this.underWay) {
      while (this.underWay.has(leaseTimer) && !waitsInGroup(leaseTimer)) {
        if (await Promise.race([attempt.then(() => true), pause(1, false)])) this.underWay.delete(leaseTimer);
      }
    }
    return this.underWay.size < before;
  }

  private async startWanted(): Promise<void> {
    for (const service of this.wanted) {
      if (this.stopped || this.started.has(service)) continue;
      this.started.add(service);
      await (service instanceof Database
        ? service.start(await this.postgres.newDatabase())
        : service.start?.());
    }
  }
}
