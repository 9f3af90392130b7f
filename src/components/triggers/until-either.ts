/**
 * Runs work under a signal that follows several. `AbortSignal.any` would leave a trace of each poll on a long-lived
 * one, and on Node 20 it lets the garbage collector take a timeout's signal before it fires.
 */
export async function untilEither<T>(
  signals: AbortSignal[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const either = new AbortController();
  const abort = (): void => either.abort(signals.find(({ aborted }) => aborted)?.reason);
  for (const signal of signals) signal.throwIfAborted();
  for (const signal of signals) signal.addEventListener('abort', abort);
  try {
    return await work(either.signal);
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', abort);
  }
}
