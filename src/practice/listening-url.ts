/** Where a router's log, in text or JSON, says that its routes listen. */
export function listeningUrlIn(logLines: readonly string[]): string | undefined {
  return /Routes listening.*?(http:\/\/[^\s"]+)/.exec(logLines.join('\n'))?.[1];
}
