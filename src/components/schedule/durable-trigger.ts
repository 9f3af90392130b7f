import type { HeldLease, Lease } from '../../durable/lease.js';
import { asError, blamedIn, messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import type { Log } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import type { Database } from '../../storage/database.js';
import { Loop } from '../triggers/loop.js';
import type { Cron } from './cron-expression.js';
import type { Timekeeper } from './timekeeper.js';
import type { Timetable } from './trigger.js';

export type Missed = 'skip' | 'last' | 'all';

/** How late a run may start before `skip` takes it for missed. */
const GRACE_MS = 60_000;

/** The lease's progress: the last due time, or when the schedule was first seen. */
interface Progress {
  due: string;
  finished: boolean;
}

interface Parts {
  cron: Cron;
  missed: Missed;
  stamp: Timetable['stamp'];
  route: Route;
  timekeeper: Timekeeper;
  database: Database;
  lease: Lease;
  log: Log;
  /** The wait after finding the lease taken, or the database away. */
  retryMs: number;
}

const iso = (time: number): string => new Date(time).toISOString();

function record(held: HeldLease, due: number, finished: boolean): Promise<void> {
  return held.save({ due: iso(due), finished } satisfies Progress);
}

/**
 * Runs each due time once among the replicas. Every replica asks for the lease until it has held it and seen the
 * run finished, so a holder that dies always has someone waiting behind it.
 */
export class DurableTrigger extends Loop {
  /** Kept here too, so that a failure to record a run does not make this replica repeat it. */
  private lastRun: number | undefined;

  constructor(private readonly parts: Parts) {
    super();
  }

  protected async run(): Promise<void> {
    const { cron, route, lease, timekeeper, log, retryMs } = this.parts;
    // A changed expression starts a new record: its past times were never owed.
    const name = `cron ${route.id} ${cron.fields.join(' ')} ${cron.timeZone}`;
    let lastFailure: string | undefined;
    while (!this.stopping.aborted) {
      let wait = retryMs;
      try {
        await lease.run(name, async (held) => {
          wait = await this.catchUp(held);
        });
        lastFailure = undefined;
      } catch (error) {
        // The database reports its own outages.
        const isNews = blamedIn(asError(error))?.blame !== 'unavailable' && messageOf(error) !== lastFailure;
        lastFailure = messageOf(error);
        if (isNews) log.warn(`The schedule of route ${route.id} was interrupted: ${lastFailure}`);
      }
      await timekeeper.rest(wait, this.stopping);
    }
  }

  /** Runs what is owed, and gives the time until more is. */
  private async catchUp(held: HeldLease): Promise<number> {
    const { cron, missed, route, timekeeper, database, log } = this.parts;
    const progress = held.progress as Progress | null;
    let now = await timekeeper.databaseNow(database);
    let last = progress ? Date.parse(progress.due) : now;
    if (!progress) await record(held, now, true);
    else if (!progress.finished) {
      log.warn(`Route ${route.id} did not finish a run, which is taken up here`, {
        programada: progress.due,
      });
      await this.serve(held, last, now);
      now = await timekeeper.databaseNow(database);
    }

    while (!this.stopping.aborted) {
      const first = cron.next(last) ?? Infinity;
      if (first > now) return first - now;
      last = missed === 'all' ? first : cron.latest(first, now);
      const isSkipped = missed === 'skip' && now - last > GRACE_MS;
      if (isSkipped || last > first) {
        log.warn(`Route ${route.id} leaves out runs that it missed`, { since: iso(first), missed });
      }
      await record(held, last, isSkipped);
      if (!isSkipped) await this.serve(held, last, now);
      now = await timekeeper.databaseNow(database);
    }
    return 0;
  }

  private async serve(held: HeldLease, due: number, now: number): Promise<void> {
    const { route, stamp } = this.parts;
    if (this.lastRun !== due) {
      const exchange = new Exchange();
      exchange.signal = held.signal;
      stamp(exchange, due, now);
      try {
        await route.run(exchange);
      } catch (error) {
        // A run that was cut short stays owed. One that failed by itself has had its turn.
        if (held.signal.aborted || this.stopping.aborted) throw error;
        route.report(exchange, error);
      }
      this.lastRun = due;
    }
    await record(held, due, true);
  }
}
