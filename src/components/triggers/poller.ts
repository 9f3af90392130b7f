import { setTimeout as pause } from 'node:timers/promises';
import type { HeldLease } from '../../durable/lease.js';
import { LONGEST_TIMER_MS } from '../../engine/errors/redelivery.js';
import { asError, isError, messageOf, RouteError } from '../../engine/errors.js';
import type { Log, PollEnding } from '../../engine/ports.js';
import { Loop } from './loop.js';
import { countPoll, pollSchedule, type Finding } from './poll-schedule.js';
import type { PollOutcome, PollRecord, PollSchedule, Position, ScheduleOptions } from './poll-schedule.js';
import { untilEither } from './until-either.js';

/** How soon a replica that did not get the turn asks again, at least and at most. */
const ASK_AGAIN_MS = { least: 50, most: 1000 };
const TRIGGER_PATIENCE_MS = 1000;

/** Runs `work` unless another replica is at it, and says whether it ran. */
type Turns = (work: (lease: HeldLease) => Promise<void>) => Promise<boolean>;

export interface Turn {
  /** Once aborted, the poll finishes the message in hand and takes no other. */
  readonly signal: AbortSignal;
  readonly position: Readonly<Position>;
  /** Throws if another replica has taken over. */
  save(changes: Position): Promise<void>;
  /** No replica polls again for this long. */
  holdOff(ms: number): void;
}

/** The poller logs what a poll throws. A failure that its route has already logged is returned instead. */
export type Poll = (turn: Turn) => Promise<Finding | Error>;

export interface PollerOptions extends ScheduleOptions {
  /** What is polled, for the log. No secrets. */
  subject: string;
  log: Log;
  /** One that gives no outcome counts as idle. */
  poll: Poll | ((turn: Turn) => Promise<void>);
}

export interface PollCounts {
  polls: number;
  emptyPolls: number;
  failedPolls: number;
  lastPoll: Date | undefined;
}

interface Attempt {
  /** Undefined when there was no poll. */
  outcome?: PollOutcome;
  /** Until the next poll is due. Undefined when another replica had the turn. */
  waitMs?: number;
  failure?: Error | undefined;
  /** Whether the route has logged that failure. */
  isReported?: boolean;
}

/** For a poller that shares nothing and remembers nothing past its process. */
export function ownTurns(): Turns {
  const { signal } = new AbortController();
  const now = (): number => performance.timeOrigin + performance.now();
  let progress: unknown = null;
  const save = (saved: unknown): Promise<void> => Promise.resolve(void (progress = saved));
  return (work) => work({ signal, progress, now, save }).then(() => true);
}

function notNow(message: string, retryAfterMs: number): RouteError {
  return new RouteError('java.lang.IllegalStateException', message, { blame: 'unavailable', retryAfterMs });
}

/** Polls again and again, never twice at once. A failure is logged when it begins or changes, not each time. */
export class Poller extends Loop {
  private readonly schedule: PollSchedule;
  private record: PollRecord | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private lastFailure: string | undefined;

  constructor(
    private readonly options: PollerOptions,
    private readonly turns: Turns = ownTurns(),
  ) {
    super();
    this.schedule = pollSchedule(options);
  }

  /** When replicas take turns, these are the totals of them all, as of this one's last look. */
  get counts(): PollCounts {
    const { polls = 0, emptyPolls = 0, failedPolls = 0, lastPoll } = this.record ?? {};
    return { polls, emptyPolls, failedPolls, lastPoll: lastPoll && new Date(lastPoll.started) };
  }

  /** Also waits for a poll that was triggered by hand. */
  override async stop(): Promise<void> {
    await super.stop();
    await this.queue;
  }

  /** Polls now, due or not. Rejects if the source has asked us to wait, or the turn cannot be asked for. */
  async trigger(): Promise<PollEnding> {
    // Another replica may have the turn only to see that nothing is due.
    const deadline = performance.now() + TRIGGER_PATIENCE_MS;
    do {
      const { outcome, waitMs, failure } = await this.attempt(true);
      if (outcome) return { outcome, failure };
      if (failure) throw failure;
      if (this.stopping.aborted) throw notNow('The router is stopping.', ASK_AGAIN_MS.most);
      if (waitMs !== undefined)
        throw notNow(`The server of ${this.options.subject} has asked us to wait.`, waitMs);
      await pause(ASK_AGAIN_MS.least);
    } while (performance.now() < deadline);
    return { outcome: 'elsewhere' };
  }

  protected async run(): Promise<void> {
    const signal = this.stopping;
    const { initialDelay, delay, repeatCount } = this.schedule;
    const askAgain = Math.min(Math.max(delay, ASK_AGAIN_MS.least), ASK_AGAIN_MS.most);
    for (let polls = 0, wait = initialDelay; polls < repeatCount;) {
      for (; wait >= 0 && !signal.aborted; wait -= LONGEST_TIMER_MS) {
        await pause(Math.min(wait, LONGEST_TIMER_MS), 0, { signal }).catch(() => undefined);
      }
      if (signal.aborted) return;
      const { outcome, waitMs = askAgain } = await this.attempt(false);
      if (outcome) polls++;
      wait = Math.ceil(waitMs);
    }
  }

  /** Waits for the attempt before it, and never rejects. */
  private attempt(isForced: boolean): Promise<Attempt> {
    const attempt = this.queue.then(async () => {
      let result: Attempt = {};
      if (this.stopping.aborted) return result;
      try {
        await this.turns(async (lease) => void (result = await this.pollIfDue(lease, isForced)));
      } catch (error) {
        result = { ...result, failure: asError(error), isReported: false };
      }
      if (result.outcome ?? result.failure) this.note(result.isReported ? undefined : result.failure);
      return result;
    });
    this.queue = attempt;
    return attempt;
  }

  private async pollIfDue(lease: HeldLease, isForced: boolean): Promise<Attempt> {
    const started = lease.now();
    const saved = lease.progress as Partial<PollRecord> | null;
    const record = (this.record = { polls: 0, emptyPolls: 0, failedPolls: 0, since: started, ...saved });
    const dueAt = isForced ? (record.notBefore ?? 0) : this.schedule.dueAt(record);
    if (started < dueAt) {
      if (!saved) await lease.save(record);
      return { waitMs: dueAt - started };
    }

    let result: unknown;
    let isReported = true;
    try {
      result = await untilEither<unknown>([this.stopping, lease.signal], (signal) =>
        this.options.poll({
          signal,
          position: record,
          save: (changes) => lease.save(Object.assign(record, changes)),
          holdOff: (ms) => void (record.notBefore = lease.now() + ms),
        }),
      );
    } catch (error) {
      [result, isReported] = [asError(error), false];
    }
    // A poll that was cut short is still due, so another replica finishes it.
    if (this.stopping.aborted || lease.signal.aborted) return {};
    const failure = isError(result) ? result : undefined;
    const outcome = failure ? 'failed' : result === 'busy' ? 'busy' : 'idle';
    countPoll(record, outcome, started, lease.now());
    await lease.save(record);
    return { outcome, failure, isReported, waitMs: Math.max(0, this.schedule.dueAt(record) - lease.now()) };
  }

  private note(failure: Error | undefined): void {
    const reason = failure && messageOf(failure);
    if (reason === this.lastFailure || this.stopping.aborted) return;
    this.lastFailure = reason;
    const { log, subject } = this.options;
    if (reason === undefined) log.info(`Polling ${subject} works again`);
    else log.warn(`Polling ${subject} failed, and will be tried again: ${reason}`);
  }
}
