import { Injectable } from '@nestjs/common';
import { Lease } from '../../durable/lease.js';
import type { BuildContext } from '../../engine/definitions.js';
import type { Exchange } from '../../engine/exchange.js';
import { flag, oneOf } from '../../engine/options.js';
import type { Service } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import { Settings } from '../../engine/settings.js';
import { Database } from '../../storage/database.js';
import { Cron } from './cron-expression.js';
import { DurableTrigger, type Missed } from './durable-trigger.js';
import { Timekeeper } from './timekeeper.js';
import { Trigger, type Timetable } from './trigger.js';

export const durabilityShape = {
  durable: flag()
    .optional()
    .describe(
      'Whether each due time runs once among all replicas, through restarts. Unless said, on when DATABASE_URL is set or the routes use the database anyway.',
    ),
  missed: oneOf('skip', 'last', 'all')
    .optional()
    .describe('Which of the due times that a durable schedule missed are run late: `last` unless said.'),
};

interface CronOptions {
  schedule: string;
  timeZone: string;
  durable?: boolean | undefined;
  missed?: Missed | undefined;
  startDelay: number;
  stamp: Timetable['stamp'];
}

export function stampTimes(exchange: Exchange, due: number, now: number): void {
  exchange.headers.set('fireTime', new Date(now));
  exchange.headers.set('scheduledFireTime', new Date(due));
}

/** Makes the consumers of cron expressions: durable ones when there is a database, and else each replica's own. */
@Injectable()
export class Crons {
  constructor(
    private readonly timekeeper: Timekeeper,
    private readonly database: Database,
    private readonly lease: Lease,
    private readonly settings: Settings,
  ) {}

  async consumer(given: CronOptions, route: Route, context: BuildContext): Promise<Service> {
    const { timekeeper, database, lease } = this;
    const { DATABASE_URL, SWEEP_MS: retryMs } = this.settings.values;
    const { schedule, durable, missed = 'last', startDelay } = given;
    const { log } = context;
    const cron = await Cron.parse(schedule, given.timeZone);
    const next = (after: number): number | undefined => cron.next(after);
    const stamp: Timetable['stamp'] = (exchange, due, now) => {
      given.stamp(exchange, due, now);
      exchange.variables.set('programada', new Date(due).toISOString());
    };
    context.afterLoad(() => (next(timekeeper.now()) ? undefined : `"${schedule}" is never due again.`));
    if (durable ?? DATABASE_URL !== undefined) await context.use(database);

    let trigger: Trigger | DurableTrigger | undefined;
    return {
      start() {
        // Only now is it known whether another route has started the database.
        if (durable ?? database.started) {
          trigger = new DurableTrigger({
            cron,
            missed,
            stamp,
            route,
            timekeeper,
            database,
            lease,
            log,
            retryMs,
          });
        } else {
          if (given.missed && missed !== 'skip') {
            log.warn(
              `Route ${route.id} keeps no record of its runs, so "missed" has no effect. Set "durable: true".`,
            );
          }
          trigger = new Trigger({ first: (now) => next(now + startDelay), next, stamp }, route, timekeeper);
        }
        trigger.start();
      },
      stop: () => trigger?.stop(),
      calendar: {
        nextRuns: (count) => cron.upcoming(timekeeper.now(), count).map((due) => new Date(due)),
        stamp: (exchange) => stamp(exchange, timekeeper.now(), timekeeper.now()),
      },
    };
  }
}
