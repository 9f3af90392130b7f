import { setTimeout as pause } from 'node:timers/promises';

/** Retries `check` until it neither throws nor gives false, and gives its value. Put `expect` inside it. */
export async function until<T>(check: () => T | Promise<T>, timeoutMs = 30_000): Promise<Exclude<T, false>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      const value = await check();
      if (value !== false) return value as Exclude<T, false>;
      throw new Error(`Still false after ${timeoutMs} ms: ${String(check)}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await pause(20);
  }
}
