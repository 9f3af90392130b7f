import { setTimeout as pause } from 'node:timers/promises';
import { Tenure } from '../durable/tenure.js';
import type { BuildContext } from '../engine/definitions.js';
import type { Processor } from '../engine/exchange.js';
import type { Endpoint } from '../engine/loading/endpoints.js';
import type { Service } from '../engine/ports.js';
import type { Ledgers } from '../ledger/ledgers.js';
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

  constructor(
    private readonly postgres: ScratchPostgres,
    private readonly ledgers: Ledgers,
  ) {}

  /** The same context, but the services that it is asked for wait here. */
  deferring(context: BuildContext): BuildContext {
    const use = (service: Service): Promise<void> => Promise.resolve(void this.wanted.add(service));
    return Object.assign(Object.create(context) as BuildContext, { use });
  }

  endpoint(original: Endpoint, context: BuildContext): Endpoint {
    const { component, options } = original;
    const producer = async (): Promise<Processor> => {
      const send = await component.producer?.(options, this.deferring(context));
      return async (exchange) => {
        await (this.starting = this.starting.then(() => this.startWanted()));
        await send?.(exchange);
      };
    };
    // Without its receiver, a poll calls the producer.
    return { ...original, component: { ...component, producer, receiver: undefined } };
  }

  /** Makes one attempt at each operation that is due, in the test's own turn. False if there was none. */
  async deliver(): Promise<boolean> {
    let found = false;
    for (const dispatcher of this.ledgers.current?.dispatchers ?? []) {
      const due = (await dispatcher.due(PAGE)).filter((id) => !this.attempted.has(id));
      for (const id of due) {
        const { claimed, held, waitMs } = await dispatcher.claim([id], 1);
        if (held.length > 0) await pause(waitMs);
        else this.attempted.add(id);
        for (const delivery of claimed) await dispatcher.perform(delivery, new Tenure(Infinity, 0));
        found = true;
      }
    }
    return found;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.starting.catch(() => undefined);
    for (const service of [...this.started].reverse()) await service.stop?.();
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
