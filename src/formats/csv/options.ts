import { z } from 'zod';
import { flag, oneOf, text, textList } from '../../environment/options.js';
import { NOT_EMPTY } from '../../environment/schema-words.js';
import { readSpeltEscapes } from '../../environment/spelt-escapes.js';

/** Text in which `\t`, `\n` and `\r` may be spelt out. */
function characters(): z.ZodType<string> {
  return text().min(1, NOT_EMPTY).overwrite(readSpeltEscapes);
}

function disables(option: string): z.ZodType<boolean> {
  return flag().default(false).describe(`Turns \`${option}\` off, even if it is set.`);
}

export const csvOptions = z.strictObject({
  format: oneOf('DEFAULT', 'EXCEL', 'RFC4180', 'TDF')
    .default('DEFAULT')
    .describe(
      'The CSV dialect. `DEFAULT` skips empty lines, and `EXCEL` and `RFC4180` keep them. `TDF` is tab-separated, skips empty lines and trims the spaces around fields.',
    ),
  delimiter: characters().optional().describe('The separator between fields. Default: a comma.'),
  quote: characters().default('"').describe('What encloses a field.'),
  quoteMode: oneOf('MINIMAL', 'ALL', 'ALL_NON_NULL', 'NON_NUMERIC', 'NONE')
    .default('MINIMAL')
    .describe('Which fields are written in quotes.'),
  escape: characters()
    .optional()
    .describe('The character that escapes a quote inside a quoted field. Default: the quote is doubled.'),
  commentMarker: characters().optional().describe('What starts a line that is skipped.'),
  escapeFormulas: flag()
    .default(false)
    .describe(
      "Whether text that starts with `=`, `+`, `-` or `@` is written after a `'`, so that no spreadsheet runs it. Numbers stay as they are.",
    ),
  nullString: text().optional().describe('The text that stands for null.'),
  recordSeparator: characters()
    .default('\r\n')
    .describe('The text that ends each written row. When reading, any line break ends a row.'),
  header: textList()
    .optional()
    .describe(
      "The names of the columns. When writing, they make the first line, and select and order each map's values. When reading with `useMaps`, they are the keys.",
    ),
  skipHeaderRecord: flag()
    .default(false)
    .describe(
      'When reading, whether the first line is skipped as a header. When writing, whether the header line is left out.',
    ),
  captureHeaderRecord: flag()
    .default(false)
    .describe('Whether the line of names goes to the header `CamelCsvHeaderRecord`.'),
  useMaps: flag()
    .default(false)
    .describe('Whether each row is read as a map, by `header` or the first line.'),
  useOrderedMaps: flag().default(false).describe('The same as `useMaps`.'),
  allowMissingColumnNames: flag()
    .default(false)
    .describe('Whether a column with no name is dropped from maps.'),
  ignoreHeaderCase: flag().default(false).describe("Whether a map's keys are found in any letter case."),
  ignoreEmptyLines: flag()
    .optional()
    .describe(
      'Whether lines that are empty, or only spaces, are skipped. Default: true, unless `format` is `EXCEL` or `RFC4180`.',
    ),
  ignoreBlankRecords: flag()
    .default(false)
    .describe('Whether a row with nothing in any field, such as `,,`, is skipped.'),
  ignoreSurroundingSpaces: flag()
    .optional()
    .describe('Whether the spaces around a field are dropped on reading.'),
  trim: flag().default(false).describe('Whether values are trimmed, even in quotes.'),
  trailingDelimiter: flag().default(false).describe('Whether each row ends with a delimiter.'),
  lazyLoad: flag()
    .default(false)
    .describe('Whether the rows of a body over 1 MiB are read as a later step needs them.'),
  quoteDisabled: disables('quote'),
  escapeDisabled: disables('escape'),
  commentMarkerDisabled: disables('commentMarker'),
  nullStringDisabled: disables('nullString'),
  headerDisabled: disables('header'),
  recordSeparatorDisabled: disables('recordSeparator'),
});

export type CsvOptions = z.output<typeof csvOptions>;

/** The options with `format` and each `…Disabled` taken into account. */
export function resolveOptions(options: CsvOptions): CsvOptions {
  const hasTabs = options.format === 'TDF';
  return {
    ...options,
    delimiter: options.delimiter ?? (hasTabs ? '\t' : undefined),
    ignoreEmptyLines: options.ignoreEmptyLines ?? (hasTabs || options.format === 'DEFAULT'),
    ignoreSurroundingSpaces: options.ignoreSurroundingSpaces ?? hasTabs,
    useMaps: options.useMaps || options.useOrderedMaps,
    escape: options.escapeDisabled ? undefined : options.escape,
    commentMarker: options.commentMarkerDisabled ? undefined : options.commentMarker,
    nullString: options.nullStringDisabled ? undefined : options.nullString,
    header: options.headerDisabled ? undefined : options.header,
    recordSeparator: options.recordSeparatorDisabled ? '' : options.recordSeparator,
  };
}
