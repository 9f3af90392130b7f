import { Injectable } from '@nestjs/common';
import { WorkQueues } from '../durable/work-queue.js';
import type { BuildContext } from '../engine/definitions.js';
import { Log } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { Ledger } from './ledger.js';
import { Rules } from './rules.js';

class Slot {
  ledger: Ledger | undefined;
}

/** Makes the ledger when a route first needs it, so that routes which do not use it start no database. */
@Injectable()
export class Ledgers {
  /** The ledger of the routes that are running, if they have one. */
  current: Ledger | undefined;

  constructor(
    private readonly database: Database,
    private readonly jobs: JobQueues,
    private readonly queues: WorkQueues,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async of(context: BuildContext): Promise<Ledger> {
    const slot = context.shared(Slot);
    if (slot.ledger) return slot.ledger;
    const [rules = new Rules(), another] = (await context.beansOf(Rules)).values();
    if (another) throw new Error('There are two beans of type arriero.Ledger. Keep one.');

    const { database, queues, settings, log } = this;
    const ledger = (slot.ledger = new Ledger(rules, { database, queues, settings, log }));
    const presence = {
      start: (): void => void (this.current = ledger),
      stop: (): void => (this.current = undefined),
    };
    for (const service of [database, this.jobs, ledger, presence]) await context.use(service);
    return ledger;
  }
}
