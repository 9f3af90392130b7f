import { LONGEST_TIMER_MS } from '../../engine/errors/redelivery.js';
import type { Exchange } from '../../engine/exchange.js';

export interface Parcel {
  exchange: Exchange;
  /** Tells a sender that waits how the message ended. It is unset when the sender gives up. */
  reply?: ((failure: Error | undefined) => void) | undefined;
}

interface Worker {
  concurrency: number;
  /** Never rejects. */
  handle(parcel: Parcel): Promise<void>;
}

/** A bounded queue in memory. Its size counts the messages that wait, not those being worked on. */
export class SedaQueue {
  /** Undefined until an endpoint names one. */
  size: number | undefined;
  /** Its routes have stopped, so what came now would be lost. */
  closed = false;
  private readonly waiting = new Set<Parcel>();
  private readonly watchers = new Set<() => void>();
  private readonly workers = new Set<Worker>();
  private running = 0;
  private isScheduled = false;

  get length(): number {
    return this.waiting.size;
  }

  get hasRoom(): boolean {
    return this.waiting.size < (this.size ?? 1000);
  }

  get hasWorkers(): boolean {
    return this.workers.size > 0;
  }

  get busy(): boolean {
    return this.running > 0 || (this.hasWorkers && this.length > 0);
  }

  attach(worker: Worker): void {
    this.workers.add(worker);
    this.changed();
  }

  add(parcel: Parcel): void {
    this.waiting.add(parcel);
    this.changed();
  }

  remove(parcel: Parcel): void {
    if (this.waiting.delete(parcel)) this.changed();
  }

  take(): Parcel | undefined {
    const [first] = this.waiting;
    if (first) this.remove(first);
    return first;
  }

  /** Tries `attempt` now and at each change until it gives a value. Undefined once the time is up or the signal aborts. */
  when<T>(attempt: () => T | undefined, timeoutMs = -1, signal?: AbortSignal): Promise<T | undefined> {
    const found = attempt();
    if (found !== undefined || timeoutMs === 0 || signal?.aborted) return Promise.resolve(found);
    return new Promise((resolve) => {
      const end = (value?: T): void => {
        this.watchers.delete(watch);
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
        resolve(value);
      };
      const giveUp = (): void => end();
      const watch = (): void => {
        const value = attempt();
        if (value !== undefined) end(value);
      };
      const timer = timeoutMs > 0 ? setTimeout(giveUp, Math.min(timeoutMs, LONGEST_TIMER_MS)) : undefined;
      signal?.addEventListener('abort', giveUp);
      this.watchers.add(watch);
    });
  }

  /** On a later turn of the event loop, so that the sender goes on first and a route that feeds itself starves nobody. */
  changed(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      const concurrency = Math.max(0, ...[...this.workers].map((worker) => worker.concurrency));
      for (const parcel of [...this.firstWaiting(concurrency - this.running)]) void this.work(parcel);
      for (const watch of this.watchers) watch();
    });
  }

  private *firstWaiting(count: number): Generator<Parcel> {
    for (const parcel of this.waiting) {
      if (count-- <= 0) return;
      yield parcel;
    }
  }

  private async work(parcel: Parcel): Promise<void> {
    this.waiting.delete(parcel);
    this.running++;
    await Promise.all([...this.workers].map((worker) => worker.handle(parcel)));
    this.running--;
    this.changed();
  }
}
