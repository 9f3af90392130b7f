import { setTimeout as pause } from 'node:timers/promises';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import type { Route } from '../../engine/runtime/route.js';
import type { TriggeredPoll, Service } from '../../engine/runtime/service.js';
import type { Log } from '../../environment/log.js';
import { RouteError } from '../../message/errors.js';
import { LEASE_RETRY_MS, PollConsumer, type TakeLease } from './poll-consumer.js';
import { pollSchedule, type ScheduleOptions } from './poll-schedule.js';
import type { Poll } from './poll.js';

const TRIGGER_TIMEOUT_MS = 1000;

export interface PollerOptions extends ScheduleOptions {
  /** What is polled, for the log. It holds no secret. */
  subject: string;
  route: Pick<Route, 'run' | 'report'>;
  log: Log;
  poll: Poll;
}

export interface PollCounts {
  polls: number;
  emptyPolls: number;
  failedPolls: number;
  lastPoll: Date | undefined;
}

/** A lease that is always free, for a poller that shares nothing and remembers nothing past its process. */
export function inMemoryLease(): TakeLease {
  const { signal } = new AbortController();
  const now = (): number => performance.timeOrigin + performance.now();
  let progress: unknown = null;
  const save = (saved: unknown): Promise<void> => {
    progress = saved;
    return Promise.resolve();
  };
  const release = (): Promise<void> => Promise.resolve();
  return () => Promise.resolve({ signal, progress, now, nowAtLatest: now, save, release });
}

function unavailable(message: string, retryAfterMs: number): RouteError {
  return new RouteError('java.lang.IllegalStateException', message, { blame: 'unavailable', retryAfterMs });
}

/** A polled source on the consumer loop, with what an operator may ask of it. It never polls twice at once. */
export class Poller implements Service {
  private readonly consumer: PollConsumer;
  private readonly loop: ConsumerLoop;
  private isRunning = false;

  constructor(
    private readonly options: PollerOptions,
    takeLease: TakeLease = inMemoryLease(),
  ) {
    const { subject, poll, route, log } = options;
    this.consumer = new PollConsumer(`Polling ${subject}`, pollSchedule(options), poll, takeLease);
    this.loop = new ConsumerLoop(this.consumer, route, log);
  }

  /** When replicas take turns, these are the totals of them all, as this one last saw them. */
  get counts(): PollCounts {
    const { polls = 0, emptyPolls = 0, failedPolls = 0, lastPoll } = this.consumer.record ?? {};
    return { polls, emptyPolls, failedPolls, lastPoll: lastPoll && new Date(lastPoll.started) };
  }

  get hasLastPollFailed(): boolean {
    return this.consumer.record?.lastPoll?.outcome === 'failed';
  }

  get isDown(): boolean {
    return this.loop.isDown;
  }

  start(): void {
    this.isRunning = true;
    this.loop.start();
  }

  async stop(): Promise<void> {
    this.isRunning = false;
    await this.loop.stop();
    this.consumer.dropRequests();
  }

  /** Polls now, due or not. Rejects if the source has asked us to wait, or the lease cannot be asked for. */
  async trigger(): Promise<TriggeredPoll> {
    // Another replica may hold the lease only to see that nothing is due, so it is asked for more than once.
    const deadline = performance.now() + TRIGGER_TIMEOUT_MS;
    do {
      const { status, waitMs, failure } = this.isRunning ? await this.consumer.request() : {};
      if (status) return { status, failure };
      if (failure) throw failure;
      if (!this.isRunning) throw unavailable('The router is stopping.', LEASE_RETRY_MS.most);
      if (waitMs !== undefined)
        throw unavailable(`The server of ${this.options.subject} has asked us to wait.`, waitMs);
      await pause(LEASE_RETRY_MS.least);
    } while (performance.now() < deadline);
    return { status: 'elsewhere' };
  }
}
