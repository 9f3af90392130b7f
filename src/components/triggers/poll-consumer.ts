import type { TakenLease } from '../../durable/lease.js';
import type { Consumer, Incoming } from '../../engine/runtime/consumer.js';
import { sleep } from '../../environment/timers.js';
import { asError, isError, isOutage } from '../../message/errors.js';
import { countPoll, type PollActivity, type PollStatus, type PollRecord } from './poll-schedule.js';
import type { PollSchedule } from './poll-schedule.js';
import type { Poll, PollMessages } from './poll.js';
import { joinSignals, withJoinedSignal, type JoinedSignal } from './join-signals.js';

/** How soon a replica that did not get the lease asks again, at least and at most. */
export const LEASE_RETRY_MS = { least: 50, most: 1000 };

/** Gives undefined while another replica holds the lease. */
export type TakeLease = () => Promise<TakenLease | undefined>;

/** How a cycle ended. It is empty if another replica had the lease, or the poll was cut short. */
export interface CycleResult {
  /** Undefined when there was no poll. */
  status?: PollStatus;
  /** The time until the next poll is due. */
  waitMs?: number;
  failure?: Error | undefined;
}

/** This is a function because the compiler assumes that `aborted` cannot change across an `await`. */
const isAborted = (signal: AbortSignal): boolean => signal.aborted;

type AnswerRequest = (result: CycleResult) => void;

/** One cycle: take the lease, poll if a poll is due, and release the lease. */
interface Cycle {
  /** Set if an operator triggered the cycle. It gets the result. */
  answer: AnswerRequest | undefined;
  lease?: TakenLease | undefined;
  poll?: { record: PollRecord; started: number; messages: PollMessages; cutShort: JoinedSignal };
}

/**
 * Turns polls into reads. A read waits until a poll is due and takes the lease, and the reads after it give that
 * poll's messages. The schedule also sets the pace after a failure, so the loop adds no wait of its own.
 */
export class PollConsumer implements Consumer {
  readonly idleDelay = 0;
  readonly reconnectDelay = 0;
  /** As of this replica's last cycle. */
  record: PollRecord | undefined;
  private cycle: Cycle | undefined;
  /** When the next scheduled cycle is, by `performance.now()`. */
  private nextCycleAt: number | undefined;
  private scheduledPolls = 0;
  private hasLastPollWorked = false;
  private readonly requests: AnswerRequest[] = [];
  private wake = new AbortController();

  constructor(
    readonly activity: string,
    private readonly schedule: PollSchedule,
    private readonly poll: Poll,
    private readonly takeLease: TakeLease,
  ) {}

  /** Runs a cycle that polls whether or not a poll is due, after the cycle in progress. */
  request(): Promise<CycleResult> {
    return new Promise((resolve) => {
      this.requests.push(resolve);
      this.wake.abort();
    });
  }

  /** Answers the requests that a stop left waiting. */
  dropRequests(): void {
    for (const answer of this.requests.splice(0)) answer({});
  }

  async read(signal: AbortSignal): Promise<Incoming | undefined> {
    if (!this.cycle) await this.begin(signal);
    const messages = this.cycle?.poll?.messages;
    if (!messages) return undefined;
    const next = await messages.next();
    if (!next.done) return next.value;
    await this.end(signal.aborted ? undefined : next.value);
    return undefined;
  }

  async close(failure: Error | undefined): Promise<void> {
    try {
      await this.end(failure);
    } finally {
      this.hasLastPollWorked = false;
    }
  }

  /** A poll that is being stopped must still save its cursor past the message that has just ended. */
  hasUnfinishedWork(): boolean {
    return this.cycle !== undefined;
  }

  /** Only a complete poll shows that the source works, since a poll may still fail after its first messages. */
  isSourceWorking(): boolean {
    return this.hasLastPollWorked;
  }

  /**
   * A wrong option or a bad item needs its own fix, so it is logged at once. Another `unavailable` error is part of the
   * same outage.
   */
  isSeparateFault(failure: Error): boolean {
    return !isOutage(failure);
  }

  /**
   * Waits for the next cycle and begins it. It sets `cycle.poll` only if this replica got the lease and a poll is due.
   */
  private async begin(signal: AbortSignal): Promise<void> {
    this.nextCycleAt ??= performance.now() + this.schedule.initialDelay;
    if (this.requests.length === 0) {
      const waitMs = Math.ceil(this.nextCycleAt - performance.now());
      this.wake = new AbortController();
      await withJoinedSignal([signal, this.wake.signal], (either) => sleep(waitMs, either));
    }
    if (signal.aborted) return;
    const cycle: Cycle = { answer: this.requests.shift() };
    this.cycle = cycle;
    const lease = await this.takeLease();
    cycle.lease = lease;
    // A poll that began now would only be cut short, perhaps after a query that has already taken its rows.
    if (!lease || lease.signal.aborted || isAborted(signal)) return this.release({});

    const started = lease.now();
    const saved = lease.progress as Partial<PollRecord> | null;
    const record = { polls: 0, emptyPolls: 0, failedPolls: 0, since: started, ...saved };
    this.record = record;
    const dueAt = cycle.answer ? (record.notBefore ?? 0) : this.schedule.dueAt(record);
    if (started < dueAt) {
      if (!saved) await lease.save(record);
      // Another replica may make every poll from here on, so its result must end this one's outage too.
      this.hasLastPollWorked = record.lastPoll?.outcome !== 'failed';
      return this.release({ waitMs: dueAt - started });
    }
    const cutShort = joinSignals([signal, lease.signal]);
    const messages = this.poll({
      signal: cutShort.signal,
      position: record,
      save: (changes) => lease.save(Object.assign(record, changes)),
      holdOff(ms) {
        record.notBefore = lease.nowAtLatest() + ms;
      },
    });
    cycle.poll = { record, started, messages, cutShort };
  }

  /** Ends the cycle in progress, if any. With no result, its poll was cut short. */
  private async end(result: PollActivity | Error | undefined): Promise<void> {
    const { lease, poll } = this.cycle ?? {};
    const ending: CycleResult = { failure: isError(result) ? result : undefined };
    try {
      if (!lease || !poll) return;
      poll.cutShort.release();
      await poll.messages.return('idle');
      // A poll that was cut short is not recorded. It is then still due, so another replica finishes it.
      if (result === undefined || lease.signal.aborted) return;
      const status = isError(result) ? 'failed' : result;
      countPoll(poll.record, status, poll.started, lease.nowAtLatest());
      await lease.save(poll.record);
      this.hasLastPollWorked = true;
      ending.status = status;
      ending.waitMs = Math.max(0, this.schedule.dueAt(poll.record) - lease.now());
    } catch (error) {
      ending.failure = asError(error);
      throw error;
    } finally {
      await this.release(ending);
    }
  }

  private async release(result: CycleResult): Promise<void> {
    const { cycle, schedule } = this;
    if (!cycle) return;
    this.cycle = undefined;
    await cycle.lease?.release();
    // A poll that a person asked for does not count towards `repeatCount`.
    if (cycle.answer) return cycle.answer(result);
    if (result.status) this.scheduledPolls++;
    const leaseRetryMs = Math.min(Math.max(schedule.delay, LEASE_RETRY_MS.least), LEASE_RETRY_MS.most);
    const waitMs = this.scheduledPolls < schedule.repeatCount ? (result.waitMs ?? leaseRetryMs) : Infinity;
    this.nextCycleAt = performance.now() + waitMs;
  }
}
