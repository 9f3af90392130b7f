import type { Options } from 'csv-stringify/sync';
import { mistake } from '../../message/coded.js';
import { isNumber } from '../../message/exact-number.js';
import type { Exchange } from '../../message/exchange.js';
import {
  streamedListOf,
  StreamedText,
  type Batches,
  type StreamedData,
} from '../../message/streamed-body.js';
import { entryOf, isList, isMap, toText } from '../../message/values.js';
import type { CsvOptions } from './options.js';

/** Besides what needs quotes, Camel quotes what a reader might trim, or take for a comment or an empty line. */
function needsDefensiveQuotes(text: string, column: number): boolean {
  return text === '' ? column === 0 : /^[\s!"#]|\s$/.test(text);
}

/**
 * A spreadsheet runs a cell that starts with one of these as a formula, even in quotes. Some take the full-width signs
 * too.
 */
const FORMULA = /^\s*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20]|^[\t\r]/;
/** Rows that were read from CSV hold their numbers as text, with a point or a comma. */
const SIGNED_NUMBER = /^[-+][.,]?\d[\d.,]*([eE][-+]?\d+)?$/;

function escapeFormula(text: string): string {
  return FORMULA.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
}

/** With no `header`, the columns are the keys of all the maps, in the order in which they first appear. */
function addKeys(keys: Set<string>, rows: unknown[]): Set<string> {
  for (const row of rows) if (isMap(row)) for (const key of Object.keys(row)) keys.add(key);
  return keys;
}

export async function csvWriter(options: CsvOptions): Promise<(exchange: Exchange) => void> {
  const { stringify } = await import('csv-stringify/sync');
  const { header, quoteMode, nullString = '', delimiter = ',' } = options;
  if (quoteMode === 'NONE' && options.escape === undefined)
    throw mistake(
      'missing-option',
      'quoteMode NONE needs an "escape".',
      'quoteMode NONE necesita un "escape".',
    );
  const hasQuotes = !options.quoteDisabled && quoteMode !== 'NONE';
  const rowEnd = (options.trailingDelimiter ? delimiter : '') + options.recordSeparator;

  function isQuoted(value: unknown, text: string, column: number): boolean {
    if (value === null) return false;
    if (quoteMode === 'MINIMAL') return needsDefensiveQuotes(text, column) || /[\r\n]/.test(text);
    return quoteMode !== 'NON_NUMERIC' || !isNumber(value);
  }

  function escaped(text: string): string {
    const { escape } = options;
    if (escape === undefined) return text;
    const marked = text
      .replaceAll(escape, () => escape + escape)
      .replaceAll(delimiter, () => escape + delimiter);
    return marked.replace(/[\r\n]/g, (found) => escape + (found === '\n' ? 'n' : 'r'));
  }

  function textOf(value: unknown): string {
    const text = value === null ? nullString : toText(value);
    const trimmed = options.trim ? text.trim() : text;
    return options.escapeFormulas && value !== null ? escapeFormula(trimmed) : trimmed;
  }

  /** The library doubles a quote even when it writes none around the field. */
  function withoutQuotes(rows: unknown[][]): string {
    return rows.map((row) => row.map((value) => escaped(textOf(value))).join(delimiter) + rowEnd).join('');
  }

  const dialect: Options = {
    delimiter,
    quote: options.quote,
    escape: options.escape ?? options.quote,
    record_delimiter: rowEnd,
    cast: {
      // Each field comes wrapped, so that the library leaves null and numbers to this one rule.
      object({ value }: { value?: unknown }, { index }) {
        const text = textOf(value);
        const quoted = isQuoted(value, text, index);
        return { value: text, quoted, quoted_empty: text === '' && quoted };
      },
    },
  };

  function fieldsOf(row: unknown, columns: string[]): unknown[] {
    if (!isMap(row)) return isList(row) ? row : [row];
    return columns.map((name) => entryOf(row, name) ?? null);
  }

  function write(items: unknown[], columns: string[], isStart: boolean): string {
    const rows = items.map((item) => fieldsOf(item, columns));
    if (isStart && header && !options.skipHeaderRecord) rows.unshift(header);
    if (!hasQuotes) return withoutQuotes(rows);
    return stringify(
      rows.map((row) => row.map((value) => ({ value }))),
      dialect,
    );
  }

  function writeWhole(body: unknown): string {
    const items = isList(body) ? body : body === null ? [] : [body];
    return write(items, header ?? [...addKeys(new Set(), items)], true);
  }

  async function* writeInPieces(list: Batches): AsyncGenerator<string> {
    const keys = new Set<string>();
    // The last row may bring a column that the first must leave room for, so the rows are read twice.
    if (!header) for await (const items of list()) addKeys(keys, items);
    const columns = header ?? [...keys];
    yield write([], columns, true);
    for await (const items of list()) yield write(items, columns, false);
  }

  return (exchange) => {
    const { content } = exchange;
    const list = streamedListOf(content);
    exchange.content = list
      ? new StreamedText(content as StreamedData, writeWhole, () => writeInPieces(list))
      : writeWhole(exchange.body);
  };
}
