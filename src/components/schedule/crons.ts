import { Injectable } from '@nestjs/common';
import { Lease } from '../../durable/lease.js';
import { Ticker } from '../../durable/ticker.js';
import type { BuildContext } from '../../engine/definitions.js';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import type { Route } from '../../engine/runtime/route.js';
import type { Service } from '../../engine/runtime/service.js';
import { flag, oneOf } from '../../environment/options.js';
import { Settings } from '../../environment/settings.js';
import { coded } from '../../message/coded.js';
import type { Exchange } from '../../message/exchange.js';
import { words } from '../../message/words.js';
import { Database } from '../../storage/database.js';
import { decideDurability } from '../triggers/durability.js';
import { Alarm } from './alarm.js';
import { Cron } from './cron-expression.js';
import { DurableTrigger, type Missed } from './durable-trigger.js';
import { Timekeeper } from './timekeeper.js';
import { Trigger, type Timetable } from './trigger.js';

export const durabilityShape = {
  durable: flag()
    .optional()
    .describe(
      'Whether each scheduled run happens once across all replicas, and is recorded in the database to survive restarts. If false, every replica runs the schedule. If unset, it is on when DATABASE_URL is set or anything else uses the database.',
    ),
  missed: oneOf('skip', 'last', 'all')
    .optional()
    .describe(
      'What a durable schedule does about the runs that it missed: `skip` drops them, `last` runs only the latest, and `all` runs each. Default: `last`.',
    ),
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

/** Makes the consumers of cron expressions: a durable one is shared by the replicas, and any other runs on each. */
@Injectable()
export class Crons {
  constructor(
    private readonly timekeeper: Timekeeper,
    private readonly database: Database,
    private readonly lease: Lease,
    private readonly ticker: Ticker,
    private readonly settings: Settings,
  ) {}

  async consumer(given: CronOptions, route: Route, context: BuildContext): Promise<Service> {
    const { timekeeper, database, lease, ticker } = this;
    const { DATABASE_URL, SWEEP_MS: retryMs } = this.settings.values;
    const { schedule, missed = 'last', startDelay } = given;
    const { log } = context;
    const cron = await Cron.parse(schedule, given.timeZone);
    const next = (after: number): number | undefined => cron.next(after);
    const stamp: Timetable['stamp'] = (exchange, due, now) => {
      given.stamp(exchange, due, now);
      exchange.variables.set('programada', new Date(due).toISOString());
    };
    context.afterLoad(() =>
      next(timekeeper.now())
        ? undefined
        : coded(
            'never-due',
            `"${schedule}" is never due again.`,
            `"${schedule}" ya no vuelve a tocar nunca.`,
          ),
    );
    const durable = given.durable ?? (DATABASE_URL === undefined ? undefined : true);
    const benefit = words(
      'runs each due time once, through restarts,',
      'ejecuta una sola vez cada hora programada, aun con reinicios,',
    );
    const isDurable = await decideDurability({ durable, benefit }, database, context);
    context.afterLoad(() =>
      given.missed && missed !== 'skip' && !isDurable()
        ? coded(
            'no-effect',
            `Route ${route.id} keeps no record of its runs, so "missed" has no effect. Set "durable: true".`,
            `La ruta ${route.id} no lleva registro de sus ejecuciones, así que "missed" no tiene efecto. Pon "durable: true".`,
          )
        : undefined,
    );

    let alarm: Alarm | undefined;
    let loop: ConsumerLoop | undefined;
    return {
      start() {
        const firstDue = next(timekeeper.now());
        if (firstDue !== undefined) alarm = new Alarm(route.id, firstDue, ticker, log);
        const trigger = isDurable()
          ? new DurableTrigger({
              cron,
              missed,
              stamp,
              route,
              timekeeper,
              alarm,
              database,
              lease,
              log,
              retryMs,
            })
          : new Trigger({ first: (now) => next(now + startDelay), next, stamp }, timekeeper, alarm);
        loop = new ConsumerLoop(trigger, route, log);
        loop.start();
      },
      async stop() {
        await loop?.stop();
        alarm?.close();
      },
      calendar: {
        schedule: cron.schedule,
        nextRuns: (count) => cron.upcoming(timekeeper.now(), count).map((due) => new Date(due)),
        stamp: (exchange) => stamp(exchange, timekeeper.now(), timekeeper.now()),
      },
    };
  }
}
