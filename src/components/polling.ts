import { setTimeout as pause } from 'node:timers/promises';
import type { z } from 'zod';
import { messageOf } from '../engine/errors.js';
import { duration } from '../engine/options.js';
import type { Log, Service } from '../engine/ports.js';

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const pollingShape = {
  initialDelay: duration(0).default(1000).describe('The wait before the first poll.'),
  delay: duration(0).default(500).describe('The wait from the end of one poll to the start of the next.'),
};

export interface PollerOptions extends z.output<z.ZodObject<typeof pollingShape>> {
  /** What is polled, for the log. No secrets. */
  subject: string;
  log: Log;
  /** Once `stopping` is aborted, it finishes the message in hand and takes no other. */
  poll(stopping: AbortSignal): Promise<void>;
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
    for (let wait = this.options.initialDelay; ; wait = this.options.delay) {
      try {
        for (; wait > LONGEST_TIMER_MS; wait -= LONGEST_TIMER_MS)
          await pause(LONGEST_TIMER_MS, 0, { signal });
        await pause(wait, 0, { signal });
        await this.options.poll(signal);
        this.note(undefined);
      } catch (error) {
        if (signal.aborted) return;
        this.note(messageOf(error));
      }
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
