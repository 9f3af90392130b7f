import type { Options } from 'csv-stringify/sync';
import { isNumber } from '../../engine/exact-number.js';
import type { Exchange } from '../../engine/exchange.js';
import { entryOf, isList, isMap, toText } from '../../engine/values.js';
import type { CsvOptions } from './options.js';

/** Besides what needs quotes, Camel quotes what a reader might trim, or take for a comment or an empty line. */
function looksFragile(text: string, column: number): boolean {
  return text === '' ? column === 0 : /^[\s!"#]|\s$/.test(text);
}

export async function csvWriter(options: CsvOptions): Promise<(exchange: Exchange) => void> {
  const { stringify } = await import('csv-stringify/sync');
  const { header, quoteMode, nullString = '', delimiter = ',' } = options;
  if (quoteMode === 'NONE' && options.escape === undefined)
    throw new Error('quoteMode NONE needs an "escape".');
  const hasQuotes = !options.quoteDisabled && quoteMode !== 'NONE';
  const rowEnd = (options.trailingDelimiter ? delimiter : '') + options.recordSeparator;

  function isQuoted(value: unknown, text: string, column: number): boolean {
    if (value === null) return false;
    if (quoteMode === 'MINIMAL') return looksFragile(text, column) || /[\r\n]/.test(text);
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
    return options.trim ? text.trim() : text;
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

  function fieldsOf(row: unknown): unknown[] {
    if (!isMap(row)) return isList(row) ? row : [row];
    return header ? header.map((name) => entryOf(row, name) ?? null) : Object.values(row);
  }

  return (exchange) => {
    const { body } = exchange;
    const rows = (isList(body) ? body : body === null ? [] : [body]).map(fieldsOf);
    if (header && !options.skipHeaderRecord) rows.unshift(header);
    exchange.body = hasQuotes
      ? stringify(
          rows.map((row) => row.map((value) => ({ value }))),
          dialect,
        )
      : withoutQuotes(rows);
  };
}
