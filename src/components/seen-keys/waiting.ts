import { setTimeout as pause } from 'node:timers/promises';
import { RouteError } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { duration } from '../../engine/options.js';
import type { KeyState } from './key-store.js';

const FIRST_LOOK_MS = 10;
const SLOWEST_LOOK_MS = 250;
const RETRY_AFTER_MS = 5_000;

export const waitOption = duration(0)
  .default(3_000)
  .describe('How long a copy waits for one in progress, before it fails as unavailable.');

/** A message that meets its own key again must not wait for itself. */
export function isSameMessage(holder: Exchange | undefined, exchange: Exchange): boolean {
  return holder === exchange.root || holder?.completions === exchange.completions;
}

/**
 * Looks until the key is no longer in progress, and says whether it is done. Before that, a copy is never called
 * a repeat: its sender would stop, and the first may yet fail.
 */
export async function isDone(
  look: () => Promise<KeyState>,
  waitMs: number,
  { signal }: Exchange,
): Promise<boolean> {
  const deadline = performance.now() + waitMs;
  for (let gap = FIRST_LOOK_MS; ; gap = Math.min(gap * 2, SLOWEST_LOOK_MS)) {
    const state = await look();
    if (state !== 'busy') return state === 'done';
    const left = deadline - performance.now();
    if (left <= 0) break;
    await pause(Math.min(gap, left), undefined, { signal });
  }
  throw new RouteError(
    'java.lang.IllegalStateException',
    'A copy of this message is still in progress. Send it again later.',
    { blame: 'unavailable', retryAfterMs: RETRY_AFTER_MS },
  );
}
