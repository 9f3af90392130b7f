import { setTimeout as pause } from 'node:timers/promises';
import { duration } from '../../environment/options.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { KeyState } from './key-store.js';

const FIRST_INTERVAL_MS = 10;
const LONGEST_INTERVAL_MS = 250;
const RETRY_AFTER_MS = 5_000;

export const waitOption = duration(0)
  .default(3_000)
  .describe(
    'How long a duplicate waits, in milliseconds, while the first message with its key is still being processed. After that it fails as unavailable, so that its sender retries.',
  );

/** A message that meets its own key again must not wait for itself. */
export function isSameMessage(holder: Exchange | undefined, exchange: Exchange): boolean {
  return holder === exchange.root || holder?.completions === exchange.completions;
}

/**
 * Polls until the key is no longer in progress, and says whether it is done. It throws if `waitMs` runs out first. A
 * copy must not be reported as a repeat while the first is in progress, because its sender would stop retrying, and the
 * first may still fail.
 */
export async function isDoneAfterWaiting(
  readState: () => Promise<KeyState>,
  waitMs: number,
  { signal }: Exchange,
): Promise<boolean> {
  const deadline = performance.now() + waitMs;
  for (let intervalMs = FIRST_INTERVAL_MS; ; intervalMs = Math.min(intervalMs * 2, LONGEST_INTERVAL_MS)) {
    const state = await readState();
    if (state !== 'busy') return state === 'done';
    const left = deadline - performance.now();
    if (left <= 0) break;
    await pause(Math.min(intervalMs, left), undefined, { signal });
  }
  throw new RouteError(
    'java.lang.IllegalStateException',
    'A copy of this message is still in progress. Send it again later.',
    { blame: 'unavailable', retryAfterMs: RETRY_AFTER_MS },
  );
}
