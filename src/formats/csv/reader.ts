import type { Options } from 'csv-parse/sync';
import { codeOf, illegalArgument, RouteError } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { caseBlind, setEntry, type ValueMap } from '../../engine/values.js';
import { textBody } from '../text-body.js';
import type { CsvOptions } from './options.js';

type Row = (string | null)[];

/** The line that spreadsheets read a file's delimiter from. */
const DELIMITER_LINE = /^sep=(.)\r?\n/;

function unfit(problem: string): RouteError {
  return illegalArgument(`The CSV cannot be read as maps: ${problem}`, { blame: 'malformed' });
}

/** The library's own message quotes the field, which may be private. */
function unreadable(error: unknown): RouteError {
  const { records = 0 } = error as { records?: number };
  const problem =
    codeOf(error) === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote that is never closed' : 'text after a closing quote';
  const message = `The body is not CSV: row ${records + 1} has ${problem}`;
  return new RouteError('java.io.UncheckedIOException', message, { blame: 'malformed' });
}

function checkNames(names: string[], { delimiter, allowMissingColumnNames }: CsvOptions): void {
  const other = delimiter === undefined && names.length === 1 && /[;\t|]/.exec(names[0] ?? '')?.[0];
  if (other) throw unfit(`its first line has no comma. Set delimiter: ${JSON.stringify(other)}`);
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.has(name))
      throw unfit(`column ${index + 1} has the name of an earlier one. Name the columns in "header"`);
    if (name !== '') seen.add(name);
    else if (!allowMissingColumnNames)
      throw unfit(`column ${index + 1} has no name. Set allowMissingColumnNames to drop it`);
  }
}

function asMaps(rows: Row[], names: string[], options: CsvOptions): ValueMap[] {
  checkNames(names, options);
  return rows.map((row, index) => {
    if (row.slice(names.length).some((value) => value)) {
      throw unfit(
        `data row ${index + 1} has ${row.length} fields for ${names.length} names. Check the first line, and quote a value that holds the delimiter`,
      );
    }
    const map: ValueMap = {};
    for (const [column, name] of names.slice(0, row.length).entries())
      if (name !== '') setEntry(map, name, row[column]);
    return options.ignoreHeaderCase ? caseBlind(map) : map;
  });
}

export async function csvReader(options: CsvOptions): Promise<(exchange: Exchange) => void> {
  const { parse } = await import('csv-parse/sync');
  const { header, useMaps, captureHeaderRecord, nullString } = options;
  const dialect: Options = {
    quote: options.quoteDisabled ? false : options.quote,
    escape: options.escape ?? options.quote,
    comment: options.commentMarker ?? '',
    comment_no_infix: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    skip_empty_lines: options.ignoreEmptyLines === true,
    trim: options.ignoreSurroundingSpaces === true,
    relax_column_count: true,
    relax_quotes: true,
  };
  const startsWithNames = options.skipHeaderRecord || (!header && (useMaps || captureHeaderRecord));

  function rowsIn(text: string): string[][] {
    const [declaration = '', declared = ','] = DELIMITER_LINE.exec(text) ?? [];
    try {
      return parse(text.slice(declaration.length), { ...dialect, delimiter: options.delimiter ?? declared });
    } catch (error) {
      throw unreadable(error);
    }
  }

  function tidy(fields: string[]): Row {
    if (options.trailingDelimiter && fields.at(-1) === '') fields.pop();
    return fields
      .map((field) => (options.trim ? field.trim() : field))
      .map((field) => (field === nullString ? null : field));
  }

  return (exchange) => {
    const rows = rowsIn(textBody(exchange, 'CSV')).map(tidy);
    const firstLine = startsWithNames ? rows.shift() : undefined;
    const names = header ?? firstLine?.map((name) => name ?? '') ?? [];
    exchange.body = useMaps ? asMaps(rows, names, options) : rows;
    if (captureHeaderRecord) exchange.headers.set('CamelCsvHeaderRecord', [...names]);
  };
}
