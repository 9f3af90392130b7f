import { RouteError } from '../engine/errors.js';

export function leaseLost(): RouteError {
  return new RouteError(
    'java.lang.IllegalStateException',
    'The lease ran out, and the work is now for another worker',
  );
}

/** A lease is renewed three times in its length, so that two renewals may fail. */
export function renewalPeriod(leaseMs: number): number {
  return Math.floor(leaseMs / 3);
}

/**
 * A worker's own view of a lease: it aborts once the lease may have run out. This only stops wasted and late
 * work. What keeps the data safe is the number that fences every write.
 */
export class Tenure {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;

  /** `since` is a `performance.now()` from before the lease was asked for. */
  constructor(
    private readonly leaseMs: number,
    private since: number,
  ) {}

  renewed(since: number): void {
    this.since = since;
  }

  get isHeld(): boolean {
    return !this.signal.aborted && performance.now() - this.since <= this.leaseMs;
  }

  abortIfOver(): void {
    if (!this.isHeld) this.abort(leaseLost());
  }

  abort(reason: Error): void {
    this.controller.abort(reason);
  }
}
