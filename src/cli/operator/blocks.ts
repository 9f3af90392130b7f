// What the operator's commands show to people, before `Session` escapes and prints it.
import { say } from '../language.js';

export type Cell = string | number | null | undefined;
export type Block = string | { headings: string[]; rows: Cell[][] };

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const;
const LONGEST_EXCERPT = 100;

/** A column for each entry, under its key. */
export function table<Item>(items: readonly Item[], columns: Record<string, (item: Item) => Cell>): Block {
  return {
    headings: Object.keys(columns),
    rows: items.map((item) => Object.values(columns).map((cell) => cell(item))),
  };
}

/** Says how to get the next page, if there is one. */
export function nextPageLines(next: string | number | null): string[] {
  return next === null
    ? []
    : [say(`There are more: add --cursor ${next}`, `Hay más: agrega --cursor ${next}`)];
}

/** One page of a list, and how to get the next. */
export function pageBlocks<Item>(
  { items, next }: { items: Item[]; next: string | null },
  nothing: string,
  columns: Record<string, (item: Item) => Cell>,
): Block[] {
  if (items.length === 0) return [nothing];
  return [table(items, columns), ...nextPageLines(next)];
}

/** In UTC, as the log has it, to the second. */
export function time(iso: string | null | undefined): string {
  return iso?.replace(/\.\d+Z$/, 'Z') ?? '';
}

export function age(iso: string | null): string {
  if (iso === null) return '';
  const seconds = Math.max(0, (Date.now() - Date.parse(iso)) / 1000);
  const [unit, size] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ['s', 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

export function excerpt(text: string | null | undefined): string {
  const characters = Array.from(text ?? '');
  return characters.slice(0, LONGEST_EXCERPT).join('') + (characters.length > LONGEST_EXCERPT ? '…' : '');
}
