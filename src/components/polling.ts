import { setTimeout as pause } from 'node:timers/promises';
import { Exchange } from '../engine/exchange.js';
import { flag } from '../engine/options.js';
import type { Route, RouteHost } from '../engine/route.js';

export { pollingShape, type PollOutcome } from './triggers/poll-schedule.js';
export { Poller } from './triggers/poller.js';

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const durableShape = {
  durable: flag()
    .optional()
    .describe(
      "Whether replicas take turns, and keep their progress in the ledger's database. Unless said, on when the routes use that database anyway.",
    ),
};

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
