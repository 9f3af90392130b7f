const stops = new Set<() => unknown>();

/** Has `stop` run when the test file ends, newest first. The result runs it sooner, and only once. */
export function stopAtEnd(stop: () => unknown) {
  const once = async () => {
    if (stops.delete(once)) await stop();
  };
  stops.add(once);
  return once;
}

export async function stopAll() {
  for (const stop of [...stops].reverse()) await stop();
}
