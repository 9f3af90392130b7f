import { Exchange } from '../../engine/exchange.js';
import type { Route } from '../../engine/route.js';
import { Loop } from '../triggers/loop.js';
import type { Timekeeper } from './timekeeper.js';

/** When a route is due. Undefined is never again. */
export interface Timetable {
  first(now: number): number | undefined;
  next(after: number): number | undefined;
  /** Marks the message of one due time. */
  stamp(exchange: Exchange, due: number, now: number): void;
}

/** Runs a route at each due time, never twice at once. The times that pass during a run give one run after it. */
export class Trigger extends Loop {
  constructor(
    private readonly timetable: Timetable,
    private readonly route: Route,
    private readonly timekeeper: Timekeeper,
  ) {
    super();
  }

  protected async run(): Promise<void> {
    const { stopping, timetable, timekeeper, route } = this;
    for (let due = timetable.first(timekeeper.now()); due !== undefined;) {
      await timekeeper.waitUntil(due, stopping).catch(() => undefined);
      if (stopping.aborted) return;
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
