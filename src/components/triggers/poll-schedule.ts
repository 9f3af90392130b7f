import { z } from 'zod';
import { duration, flag, integer, noEffectSince, oneOf } from '../../environment/options.js';
import type { Cron } from '../schedule/cron-expression.js';
import { cronPollingShape } from './poll-cron.js';

const UNIT_MS = { MILLISECONDS: 1, SECONDS: 1e3, MINUTES: 6e4, HOURS: 36e5, DAYS: 864e5 };

export const pollingShape = {
  initialDelay: duration(0)
    .default(1000)
    .describe('The wait before the first poll, in milliseconds unless `timeUnit` is set.'),
  delay: duration(0)
    .default(500)
    .describe(
      'The wait from the end of one poll to the start of the next, in milliseconds unless `timeUnit` is set.',
    ),
  timeUnit: oneOf('MILLISECONDS', 'SECONDS', 'MINUTES', 'HOURS', 'DAYS')
    .default('MILLISECONDS')
    .describe(
      'The unit of `initialDelay` and `delay`, which must then be plain numbers. It applies to their defaults too: with `SECONDS`, the default `delay` is 500 seconds.',
    ),
  useFixedDelay: flag()
    .default(true)
    .describe(
      'Whether `delay` counts from the end of the last poll. If false, it counts from the start of that poll.',
    ),
  repeatCount: integer()
    .default(0)
    .describe('Stops polling after this many polls. 0 or less means no limit.'),
  greedy: flag()
    .default(false)
    .describe('Whether a poll that found something is followed by another at once.'),
  backoffMultiplier: integer(0)
    .default(0)
    .describe(
      'How many polls to skip each time that `backoffIdleThreshold` or `backoffErrorThreshold` is reached.',
    ),
  backoffIdleThreshold: integer(0)
    .default(0)
    .describe(
      'After this many empty polls in a row, the next `backoffMultiplier` polls are skipped. 0 turns this off.',
    ),
  backoffErrorThreshold: integer(0)
    .default(0)
    .describe(
      'After this many failed polls in a row, the next `backoffMultiplier` polls are skipped. 0 turns this off.',
    ),
  ...cronPollingShape,
  runLoggingLevel: oneOf('TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'OFF')
    .optional()
    .describe(noEffectSince('only failed polls are logged.', 'solo se registran los sondeos fallidos.')),
};
export const durableShape = {
  durable: flag()
    .optional()
    .describe(
      "Whether only one replica polls at a time, with its progress stored in the ledger's database. If unset, it is on when anything else uses that database. The router warns at load if this route itself does not.",
    ),
};

const pollingSchema = z.object(pollingShape);

/** Whether a poll found anything. */
export type PollActivity = 'busy' | 'idle';
export type PollStatus = PollActivity | 'failed';

export interface ScheduleOptions extends Partial<z.output<typeof pollingSchema>> {
  /** Takes the place of `delay`. */
  times?: Cron | undefined;
  /** The longest wait after a poll that failed. */
  retryDelay?: number;
}

/** How far a poller has read its source. */
export interface Position {
  cursor?: string | undefined;
  /** The value of the last item that was routed. It becomes the cursor once no unread item can come before it. */
  passed?: string | undefined;
  /** How many polls have ended on a failed item since the cursor last moved. */
  failures?: number | undefined;
  /** The page at which a poll was cut short. */
  page?: string | undefined;
}

/** What one poll stores for the next, which may be on another replica. Times are in milliseconds. */
export interface PollRecord extends Position {
  polls: number;
  emptyPolls: number;
  failedPolls: number;
  /** When the poller first ran. */
  since: number;
  /** This is stored in the lease as JSON, so `outcome` keeps its name for the records that are already there. */
  lastPoll?: { started: number; ended: number; outcome: PollStatus; inARow: number };
  /** The source asked, with Retry-After, for no poll before this time. */
  notBefore?: number;
}

export interface PollSchedule {
  initialDelay: number;
  delay: number;
  repeatCount: number;
  dueAt(record: PollRecord): number;
}

export type PollPace = Pick<z.output<typeof pollingSchema>, 'delay' | 'timeUnit'>;

export function delayMsOf({ delay, timeUnit }: PollPace): number {
  return delay * UNIT_MS[timeUnit];
}

/** The due time is worked out, never stored, so a changed `delay` applies at once. */
export function pollSchedule(options: ScheduleOptions): PollSchedule {
  const { times, retryDelay = Infinity } = options;
  const polling = pollingSchema.parse(options);
  const delay = delayMsOf(polling);
  const thresholds = { busy: 0, idle: polling.backoffIdleThreshold, failed: polling.backoffErrorThreshold };

  function scheduledTime({ since, lastPoll }: PollRecord): number {
    if (!lastPoll) return times ? (times.next(since) ?? Infinity) : 0;
    const { started, ended, outcome, inARow } = lastPoll;
    if (polling.greedy && outcome === 'busy') return ended;
    const backsOff = thresholds[outcome] > 0 && inARow % thresholds[outcome] === 0;
    const skipped = backsOff ? polling.backoffMultiplier : 0;
    if (times) return times.upcoming(started, skipped + 1)[skipped] ?? Infinity;
    const next = polling.useFixedDelay ? ended + delay : Math.max(ended, started + delay);
    return next + delay * skipped;
  }

  return {
    initialDelay: polling.initialDelay * UNIT_MS[polling.timeUnit],
    delay,
    repeatCount: polling.repeatCount > 0 ? polling.repeatCount : Infinity,
    dueAt(record) {
      const { lastPoll, notBefore = 0 } = record;
      const retry = lastPoll?.outcome === 'failed' ? lastPoll.ended + retryDelay : Infinity;
      return Math.max(notBefore, Math.min(retry, scheduledTime(record)));
    },
  };
}

export function countPoll(record: PollRecord, outcome: PollStatus, started: number, ended: number): void {
  const inARow = record.lastPoll?.outcome === outcome ? record.lastPoll.inARow + 1 : 1;
  record.lastPoll = { started, ended, outcome, inARow };
  record.polls++;
  if (outcome === 'idle') record.emptyPolls++;
  if (outcome === 'failed') record.failedPolls++;
}
