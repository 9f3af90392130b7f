import type { Service } from '../../engine/ports.js';

/** A consumer that works by itself from `start` to `stop`. */
export abstract class Loop implements Service {
  private readonly stopper = new AbortController();
  private running: Promise<void> | undefined;
  protected readonly stopping = this.stopper.signal;

  start(): void {
    this.running ??= this.run();
  }

  /** Resolves when the work in progress has ended. */
  async stop(): Promise<void> {
    this.stopper.abort();
    await this.running;
  }

  /** Ends soon after `stopping` aborts, and never rejects. */
  protected abstract run(): Promise<void>;
}
