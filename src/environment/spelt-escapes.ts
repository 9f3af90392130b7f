const ESCAPES: Record<string, string> = { '\\n': '\n', '\\r': '\r', '\\t': '\t' };

/** Reads `\n`, `\r` and `\t` in an option, since a URI or plain YAML cannot easily hold those characters. */
export function readSpeltEscapes(written: string): string {
  return written.replace(/\\[nrt]/g, (escape) => ESCAPES[escape] ?? escape);
}
