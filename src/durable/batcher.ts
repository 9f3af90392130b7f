import { RouteError } from '../engine/errors.js';

interface BatcherOptions<In, Out> {
  /** Gives one result for each item, in their order. */
  run(items: In[]): Promise<Out[]>;
  /** Two items with the same key never share a batch. */
  keyOf?(item: In): string;
  /** Roughly its bytes. */
  weightOf?(item: In): number;
  /** Whether the failure is everyone's, so that trying the items one by one is pointless. */
  failsAll?(error: unknown): boolean;
}

interface Waiting<In, Out> {
  item: In;
  resolve(result: Out): void;
  reject(error: unknown): void;
}

const BATCH_ITEMS = 256;
const BATCH_BYTES = 4 * 1024 * 1024;
export const MAX_ITEMS = 4_096;
const MAX_BYTES = 64 * 1024 * 1024;
/** A batch that takes longer is stuck, and the next one stops waiting for it. */
const STALL_MS = 200;

/** Group commit: an item that arrives while a batch is in flight shares the next one, and none waits when idle. */
export class Batcher<In, Out> {
  private waiting: Waiting<In, Out>[] = [];
  private items = 0;
  private bytes = 0;
  private busy = false;

  constructor(private readonly options: BatcherOptions<In, Out>) {}

  /** Refuses at once when too much is unfinished, so that overload never becomes growth. */
  async submit(item: In): Promise<Out> {
    const weight = this.options.weightOf?.(item) ?? 0;
    if (this.items >= MAX_ITEMS || (this.items > 0 && this.bytes + weight > MAX_BYTES)) {
      throw new RouteError(
        'java.util.concurrent.RejectedExecutionException',
        'The router has more messages waiting than it may hold. Send the message again later.',
        { blame: 'unavailable', retryAfterMs: 1_000 },
      );
    }
    this.items++;
    this.bytes += weight;
    try {
      return await new Promise<Out>((resolve, reject) => {
        this.waiting.push({ item, resolve, reject });
        if (!this.busy) this.schedule();
      });
    } finally {
      this.items--;
      this.bytes -= weight;
    }
  }

  /** Items that came in the same turn of the event loop go together. */
  private schedule(): void {
    this.busy = true;
    setImmediate(() => void this.flush());
  }

  private async flush(): Promise<void> {
    let passed = false;
    const passOn = (): void => {
      if (passed) return;
      passed = true;
      this.busy = this.waiting.length > 0;
      if (this.busy) void this.flush();
    };
    const stall = setTimeout(passOn, STALL_MS);
    const answer = await this.run(this.takeBatch());
    clearTimeout(stall);
    passOn();
    // The next batch leaves first, so that the server works on it while these callers go on.
    if (this.busy) setImmediate(answer);
    else answer();
  }

  private takeBatch(): Waiting<In, Out>[] {
    const batch: Waiting<In, Out>[] = [];
    const keys = new Set<string | undefined>();
    let bytes = 0;
    this.waiting = this.waiting.filter((entry) => {
      if (batch.length >= BATCH_ITEMS || bytes >= BATCH_BYTES) return true;
      const key = this.options.keyOf?.(entry.item);
      if (key !== undefined && keys.has(key)) return true;
      keys.add(key);
      bytes += this.options.weightOf?.(entry.item) ?? 0;
      batch.push(entry);
      return false;
    });
    return batch;
  }

  /** Gives the function that answers the batch's callers. */
  private async run(batch: Waiting<In, Out>[]): Promise<() => void> {
    try {
      const results = await this.options.run(batch.map(({ item }) => item));
      return () => batch.forEach((entry, index) => entry.resolve(results[index] as Out));
    } catch (error) {
      const isFinal = batch.length === 1 || this.options.failsAll?.(error);
      if (isFinal) return () => batch.forEach((entry) => entry.reject(error));
      // One bad item must not fail the others: each tries alone, and holds up no later batch.
      return () => batch.forEach((entry) => void this.run([entry]).then((answer) => answer()));
    }
  }
}
