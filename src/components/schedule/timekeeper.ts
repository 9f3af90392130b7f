import { setTimeout as pause } from 'node:timers/promises';
import type { Database } from '../../storage/database.js';

/** Timers ignore a clock that is set or a machine that sleeps, so a long wait looks at the clock this often. */
const LONGEST_WAIT_MS = 30_000;

/** All that schedules know of time. Times are milliseconds since 1970. */
export class Timekeeper {
  now(): number {
    return Date.now();
  }

  /** Never early. Rejects once the signal is aborted. */
  async waitUntil(time: number, signal: AbortSignal): Promise<void> {
    do await pause(Math.max(0, Math.min(time - this.now(), LONGEST_WAIT_MS)), undefined, { signal });
    while (this.now() < time);
  }

  /** The one clock that all replicas share. */
  async databaseNow(database: Database): Promise<number> {
    const [row] = await database.query<{ now: Date }>('SELECT now()');
    return Number(row?.now);
  }

  /** Waits for at most `milliseconds`, whatever this machine's clock says. It may end early, and never rejects. */
  async rest(milliseconds: number, signal: AbortSignal): Promise<void> {
    await pause(Math.min(milliseconds, LONGEST_WAIT_MS), undefined, { signal }).catch(() => undefined);
  }
}
