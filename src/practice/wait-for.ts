import { setTimeout as pause } from 'node:timers/promises';

const POLL_MS = 25;

/** Whether the condition came to hold within the limit. Throws once the signal is aborted. */
export async function waitFor(
  holds: () => boolean | Promise<boolean>,
  limitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!(await holds())) {
    if (Date.now() > deadline) return false;
    await pause(POLL_MS, undefined, { signal });
  }
  return true;
}
