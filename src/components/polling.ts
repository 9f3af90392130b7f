import { setTimeout as pause } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf } from '../engine/errors.js';
import { Exchange } from '../engine/exchange.js';
import { duration, flag, integer, oneOf } from '../engine/options.js';
import type { Log, Service } from '../engine/ports.js';
import type { Route, RouteHost } from '../engine/route.js';

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const UNIT_MS = { MILLISECONDS: 1, SECONDS: 1e3, MINUTES: 6e4, HOURS: 36e5, DAYS: 864e5 };

export const pollingShape = {
  initialDelay: duration(0).default(1000).describe('The wait before the first poll.'),
  delay: duration(0).default(500).describe('The wait from the end of one poll to the start of the next.'),
  timeUnit: oneOf('MILLISECONDS', 'SECONDS', 'MINUTES', 'HOURS', 'DAYS')
    .default('MILLISECONDS')
    .describe('The unit of `initialDelay` and `delay`, their defaults included.'),
  useFixedDelay: flag().default(true).describe('When off, `delay` counts from the start of a poll.'),
  repeatCount: integer().default(0).describe('How many polls there are; 0 or less has no end.'),
  greedy: flag()
    .default(false)
    .describe('Whether a poll that found something is followed by another at once.'),
  backoffMultiplier: integer(0).default(0).describe('How many polls are skipped at either threshold.'),
  backoffIdleThreshold: integer(0).default(0).describe('How many empty polls in a row start the skipping.'),
  backoffErrorThreshold: integer(0).default(0).describe('How many failed polls in a row start the skipping.'),
  runLoggingLevel: oneOf('TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'OFF')
    .optional()
    .describe('No effect: only failed polls are logged.'),
};
const pollingSchema = z.object(pollingShape);
type Polling = z.output<typeof pollingSchema>;

export type PollOutcome = 'busy' | 'idle' | 'failed';

export interface PollerOptions extends Partial<Polling> {
  /** What is polled, for the log. No secrets. */
  subject: string;
  log: Log;
  /** Once `stopping` is aborted, it finishes the message in hand and takes no other. */
  poll(stopping: AbortSignal): Promise<PollOutcome> | Promise<void>;
}

export function markBatch(exchange: Exchange, index: number, size: number): void {
  exchange.properties
    .set('CamelBatchIndex', index)
    .set('CamelBatchSize', size)
    .set('CamelBatchComplete', index === size - 1);
}

export const idleShape = {
  sendEmptyMessageWhenIdle: flag()
    .default(false)
    .describe('Whether an empty poll sends a message with no body.'),
};

export async function runEmpty(route: Route): Promise<void> {
  const exchange = new Exchange();
  markBatch(exchange, 0, 1);
  await route.run(exchange).catch((error: unknown) => route.report(exchange, error));
}

/** Looks every `everyMs` until something is found or the time is up, for a receiver. A negative time has no limit. */
export async function lookUntilFound<T>(
  look: () => Promise<T | undefined>,
  { timeoutMs, everyMs, signal }: { timeoutMs: number; everyMs: number; signal: AbortSignal },
): Promise<T | undefined> {
  const deadline = timeoutMs < 0 ? Infinity : performance.now() + timeoutMs;
  for (;;) {
    const found = await look();
    const left = deadline - performance.now();
    if (found !== undefined || left <= 0) return found;
    await pause(Math.min(everyMs, left, LONGEST_TIMER_MS), 0, { signal });
  }
}

/** Ends a receiver's wait when the router begins to stop, or the exchange is given up. */
export function endOfWait({ stopping }: RouteHost, { signal }: Exchange): AbortSignal {
  return signal ? AbortSignal.any([signal, stopping.signal]) : stopping.signal;
}

/** Polls again and again, never twice at once. A failure is logged when it begins or changes, not each time. */
export class Poller implements Service {
  private readonly stopping = new AbortController();
  private loop: Promise<void> | undefined;
  private lastFailure: string | undefined;

  constructor(private readonly options: PollerOptions) {}

  start(): void {
    this.loop ??= this.run(this.stopping.signal);
  }

  /** Resolves when the poll in progress has ended. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loop;
  }

  private async run(signal: AbortSignal): Promise<void> {
    const polling = pollingSchema.parse(this.options);
    const delay = polling.delay * UNIT_MS[polling.timeUnit];
    const thresholds = { busy: 0, idle: polling.backoffIdleThreshold, failed: polling.backoffErrorThreshold };
    let wait = polling.initialDelay * UNIT_MS[polling.timeUnit];
    let last: PollOutcome | undefined;
    let inARow = 0;
    for (let polls = 0; polling.repeatCount <= 0 || polls < polling.repeatCount; polls++) {
      for (; wait >= 0 && !signal.aborted; wait -= LONGEST_TIMER_MS) {
        await pause(Math.min(wait, LONGEST_TIMER_MS), 0, { signal }).catch(() => undefined);
      }
      if (signal.aborted) return;
      const started = performance.now();
      const outcome = await this.pollOnce(signal);
      [last, inARow] = [outcome, outcome === last ? inARow + 1 : 1];
      wait = polling.useFixedDelay ? delay : Math.max(0, started + delay - performance.now());
      if (polling.greedy && outcome === 'busy') wait = 0;
      if (inARow === thresholds[outcome]) [wait, inARow] = [wait + delay * polling.backoffMultiplier, 0];
    }
  }

  private async pollOnce(signal: AbortSignal): Promise<PollOutcome> {
    try {
      const outcome: unknown = await this.options.poll(signal);
      this.note(undefined);
      return outcome === 'busy' || outcome === 'failed' ? outcome : 'idle';
    } catch (error) {
      if (!signal.aborted) this.note(messageOf(error));
      return 'failed';
    }
  }

  private note(failure: string | undefined): void {
    if (failure === this.lastFailure) return;
    this.lastFailure = failure;
    const { log, subject } = this.options;
    if (failure === undefined) log.info(`Polling ${subject} works again`);
    else log.warn(`Polling ${subject} failed, and will be tried again: ${failure}`);
  }
}
