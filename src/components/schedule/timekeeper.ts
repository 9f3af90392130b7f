import { setTimeout as pause } from 'node:timers/promises';

/** Timers ignore a clock that is set or a machine that sleeps, so a long wait looks at the clock this often. */
const LONGEST_WAIT_MS = 30_000;

/** All that schedules know of time, and of who else runs them. Times are milliseconds since 1970. */
export class Timekeeper {
  now(): number {
    return Date.now();
  }

  /** Never early. Rejects once the signal is aborted. */
  async waitUntil(time: number, signal: AbortSignal): Promise<void> {
    do await pause(Math.max(0, Math.min(time - this.now(), LONGEST_WAIT_MS)), undefined, { signal });
    while (this.now() < time);
  }

  /** Calls `run` if this replica is the one to serve the route's due time. By itself, it always is. */
  fire(_routeId: string, _due: number, run: () => Promise<void>): Promise<void> {
    return run();
  }
}
