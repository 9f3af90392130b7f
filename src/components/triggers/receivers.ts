// How a receiver, which is what `pollEnrich` asks, waits for one message.
import { setTimeout as pause } from 'node:timers/promises';
import type { BuildContext, Receiver } from '../../engine/definitions.js';
import { RouteHost } from '../../engine/runtime/route.js';
import { LONGEST_TIMER_MS } from '../../environment/timers.js';
import type { Exchange } from '../../message/exchange.js';
import { joinSignals } from './join-signals.js';
import { delayMsOf, type PollPace } from './poll-schedule.js';

/** Calls `poll` every `everyMs` until it finds something or the time is up. A negative `timeoutMs` has no limit. */
async function pollUntilFound<T>(
  poll: () => Promise<T | undefined>,
  { timeoutMs, everyMs, signal }: { timeoutMs: number; everyMs: number; signal: AbortSignal },
): Promise<T | undefined> {
  const deadline = timeoutMs < 0 ? Infinity : performance.now() + timeoutMs;
  for (;;) {
    const found = await poll();
    const left = deadline - performance.now();
    if (found !== undefined || left <= 0) return found;
    await pause(Math.min(everyMs, left, LONGEST_TIMER_MS), 0, { signal });
  }
}

/** Runs a receiver's wait under a signal that aborts when the router begins to stop, or the exchange is given up. */
export async function whileReceiving<T>(
  { stopping }: RouteHost,
  { signal }: Exchange,
  wait: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const joined = joinSignals(signal ? [signal, stopping.signal] : [stopping.signal]);
  return wait(joined.signal).finally(() => joined.release());
}

/** The receiver of a source whose `receive` gives one message if there is any, and does not wait. */
export function pollingReceiver(
  receive: (asking: Exchange) => Promise<Exchange | undefined>,
  pace: PollPace,
  context: BuildContext,
): Receiver {
  const host = context.shared(RouteHost);
  const everyMs = delayMsOf(pace);
  return (asking, timeoutMs) =>
    whileReceiving(host, asking, (signal) =>
      pollUntilFound(() => receive(asking), { timeoutMs, everyMs, signal }),
    );
}
