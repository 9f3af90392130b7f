import { Injectable } from '@nestjs/common';
import { Lease } from '../../durable/lease.js';
import type { BuildContext } from '../../engine/definitions.js';
import type { Service } from '../../engine/ports.js';
import { Database } from '../../storage/database.js';
import { ownTurns, Poller, type PollCounts, type PollerOptions } from './poller.js';

interface SharedPollerOptions extends Omit<PollerOptions, 'log'> {
  durable?: boolean | undefined;
  /** Replicas that give the same name take turns and share their progress. Asked before each durable poll. */
  name(): string | Promise<string>;
  /** Runs before the first poll, and may keep the router from starting. */
  prepare?(): Promise<void>;
}

/** Makes the pollers of every source, and knows those that are running. */
@Injectable()
export class Pollers {
  private readonly running = new Map<string, Poller>();

  constructor(
    private readonly database: Database,
    private readonly lease: Lease,
  ) {}

  /** By route id. */
  counts(): Map<string, PollCounts> {
    return new Map([...this.running].map(([routeId, poller]) => [routeId, poller.counts]));
  }

  async create(options: SharedPollerOptions, context: BuildContext): Promise<Service> {
    const { routeId, log } = context;
    const { times } = options;
    if (options.durable) await context.use(this.database);
    let turns = ownTurns();
    const poller = new Poller({ ...options, log }, (work) => turns(work));
    return {
      trigger: () => poller.trigger(),
      calendar: times && {
        nextRuns: (count) => times.upcoming(Date.now(), count).map((due) => new Date(due)),
      },
      start: async () => {
        await options.prepare?.();
        // Whatever the routes use has started before any consumer does.
        if (options.durable ?? this.database.started)
          turns = async (work) => this.lease.run(await options.name(), work);
        this.running.set(routeId, poller);
        poller.start();
      },
      stop: async () => {
        await poller.stop();
        if (this.running.get(routeId) === poller) this.running.delete(routeId);
      },
    };
  }
}
