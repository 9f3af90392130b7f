const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** Ant's patterns: `?` and `*` stay within a name, and `**` crosses folders. */
export function wildcardPattern(pattern: string, caseSensitive = false): RegExp {
  const source = pattern.replace(/\*\*\/?|[*?\\^$.+()[\]{}|]/g, (token) => WILDCARDS[token] ?? `\\${token}`);
  return new RegExp(`^${source}$`, caseSensitive ? 's' : 'is');
}
