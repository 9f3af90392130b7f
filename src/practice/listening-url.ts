/** Where a router's log, in text or JSON, says that its routes listen. */
export function listeningUrlIn(logLines: readonly string[]): string | undefined {
  const line = logLines.find((each) => each.includes('Routes listening'));
  return /http:\/\/[^\s"]+/.exec(line ?? '')?.[0];
}
