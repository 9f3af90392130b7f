import { Injectable } from '@nestjs/common';
import { Lease } from '../durable/lease.js';
import { Ticker, type StopTicking } from '../durable/ticker.js';
import { WorkQueues } from '../durable/work-queue.js';
import type { BuildContext } from '../engine/definitions.js';
import { Log, type Service } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { Ledger } from './ledger.js';
import { reportOverdue } from './overdue.js';
import { purgeFinished } from './retention.js';
import { Rules } from './rules.js';

const COUNTS_PERIOD_MS = 1_000;
const LONGEST_RETENTION_PERIOD_MS = 3_600_000;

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
    private readonly ticker: Ticker,
    private readonly lease: Lease,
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
    for (const service of [database, this.jobs, ledger, this.upkeepOf(ledger)]) await context.use(service);
    return ledger;
  }

  private upkeepOf(ledger: Ledger): Service {
    const { database, ticker, lease } = this;
    const { SWEEP_MS, OVERDUE_MS } = this.settings.values;
    const { retentionMs } = ledger.rules;
    const chores: StopTicking[] = [];
    const stopping = new AbortController();
    return {
      start: () => {
        this.current = ledger;
        chores.push(
          ticker.every(SWEEP_MS, 'watch for overdue work', () => reportOverdue(ledger, database, OVERDUE_MS)),
          ticker.every(COUNTS_PERIOD_MS, 'count of messages', () => ledger.counts.flush()),
        );
        if (retentionMs === undefined) return;
        const period = Math.max(SWEEP_MS, Math.min(retentionMs / 10, LONGEST_RETENTION_PERIOD_MS));
        const purge = async (): Promise<void> => {
          await lease.run('retention', ({ signal }) =>
            purgeFinished(ledger, database, () => signal.aborted || stopping.signal.aborted),
          );
        };
        chores.push(ticker.every(period, 'retention', purge));
      },
      stop: async () => {
        this.current = undefined;
        stopping.abort();
        await Promise.all(chores.map((stop) => stop()));
      },
    };
  }
}
