import { closest, distance } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, or else all of them. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...known].sort();
  if (names.length === 0) return 'There are none.';
  const spelling = (word: string): string => word.slice(0, 100).toLowerCase().replaceAll('-', '');
  const spellings = names.map(spelling);
  const nearest = closest(spelling(name), spellings);
  const isNear = distance(spelling(name), nearest) <= Math.max(2, name.length / 3);
  return isNear
    ? `Did you mean "${names[spellings.indexOf(nearest)] ?? ''}"?`
    : `Known: ${names.join(', ')}.`;
}
