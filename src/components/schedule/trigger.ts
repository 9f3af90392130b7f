import { Exchange } from '../../engine/exchange.js';
import type { Service } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import type { Timekeeper } from './timekeeper.js';

/** When a route is due. Undefined is never again. */
export interface Timetable {
  first(now: number): number | undefined;
  next(after: number): number | undefined;
  /** Marks the message of one due time. */
  stamp(exchange: Exchange, due: number, now: number): void;
}

/** Runs a route at each due time, never twice at once. The times that pass during a run give one run after it. */
export class Trigger implements Service {
  private readonly stopping = new AbortController();
  private loop: Promise<void> | undefined;

  constructor(
    private readonly timetable: Timetable,
    private readonly route: Route,
    private readonly timekeeper: Timekeeper,
  ) {}

  start(): void {
    this.loop ??= this.run(this.stopping.signal);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loop;
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { timetable, timekeeper, route } = this;
    for (let due = timetable.first(timekeeper.now()); due !== undefined;) {
      await timekeeper.waitUntil(due, signal).catch(() => undefined);
      if (signal.aborted) return;
      const started = Math.max(due, timekeeper.now());
      const exchange = new Exchange();
      timetable.stamp(exchange, due, started);
      try {
        await route.run(exchange);
      } catch (error) {
        route.report(exchange, error);
      }
      due = timetable.next(started);
    }
  }
}
