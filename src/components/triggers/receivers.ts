// How a receiver, which is what `pollEnrich` asks, waits for one message.
import { setTimeout as pause } from 'node:timers/promises';
import { LONGEST_TIMER_MS } from '../../engine/errors/redelivery.js';
import type { Exchange } from '../../engine/exchange.js';
import type { RouteHost } from '../../engine/route.js';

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
