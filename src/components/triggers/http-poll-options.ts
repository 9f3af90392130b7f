import { z } from 'zod';
import { byteSize, duration, flag, integer, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { charsetOption } from '../http/charsets.js';
import { connectionOptions } from '../http/client/connection-options.js';
import { timeZoneOption } from '../schedule/time-zone.js';
import { poisonShape } from './cursor.js';

export const httpPollOptions = z.strictObject({
  name: text().describe('The name under which the cursor is kept. A new name starts afresh.'),
  url: text().describe('The URL of the first page, which is read with GET.'),
  headers: z.record(text(), text()).default({}).describe('Headers for every request, by name.'),
  bearerToken: text().optional().describe('Sent as `Authorization: Bearer …`.'),
  items: text().default('$').describe("A JSONPath to a page's list of items."),
  cursor: text()
    .optional()
    .describe(
      'A JSONPath, from each item, to the value that marks how far polling has come, such as `$.id`. The next poll sends that value in `cursorParameter`.',
    ),
  pageCursor: text()
    .optional()
    .describe(
      'Instead of `cursor`: a JSONPath, from the page, to the cursor to store once all its items are done.',
    ),
  cursorParameter: text().optional().describe('The query parameter that carries the cursor.'),
  initialCursor: text()
    .optional()
    .describe('The cursor to send until one has been stored. Without it, the first request has no cursor.'),
  newestFirst: flag()
    .default(false)
    .describe(
      'Whether the source lists its newest item first. The cursor then moves only after the last page.',
    ),
  nextLink: text()
    .optional()
    .describe("A JSONPath to the next page's URL. Without it or `pageToken`, a `Link` header is followed."),
  pageToken: text().optional().describe("A JSONPath to the next page's token."),
  pageParameter: text().optional().describe('The query parameter in which the `pageToken` value is sent.'),
  maxPages: integer(1)
    .default(100)
    .describe('The most pages that one poll reads. The next poll continues where it stopped.'),
  delay: duration(1).optional().describe('The wait between polls. Default: one minute.'),
  cron: text().optional().describe('In place of `delay`, a cron expression for the times of the polls.'),
  timeZone: timeZoneOption,
  initialDelay: duration(0).default(1000).describe('The wait before the first poll, in milliseconds.'),
  retryDelay: duration(1)
    .default(60_000)
    .describe(
      'The wait after a failed poll, in milliseconds. If the next regular poll is due sooner, it is not delayed.',
    ),
  timeout: duration(1).default(30_000).describe('How long one page may take to arrive.'),
  maxResponseSize: byteSize()
    .default(16 * 1024 ** 2)
    .describe('The largest page to accept, in bytes. A larger one fails the poll.'),
  charset: charsetOption('The charset of a page that declares none.'),
  ...poisonShape,
  ...connectionOptions.shape,
});
export type HttpPollOptions = z.output<typeof httpPollOptions>;

export function checkCombination(options: HttpPollOptions): void {
  const alternatives = [
    ['cursor', 'pageCursor'],
    ['nextLink', 'pageToken'],
    ['delay', 'cron'],
  ] as const;
  for (const [one, other] of alternatives) {
    if (options[one] && options[other])
      throw mistake(
        'conflicting-options',
        `"${one}" and "${other}" do the same job. Keep one.`,
        `"${one}" y "${other}" hacen lo mismo. Deja uno.`,
      );
  }
  if (Boolean(options.cursor ?? options.pageCursor) !== Boolean(options.cursorParameter))
    throw mistake(
      'missing-option',
      'A cursor needs both "cursor" (or "pageCursor") and "cursorParameter".',
      'Un cursor necesita "cursor" (o "pageCursor") y también "cursorParameter".',
    );
  if (Boolean(options.pageToken) !== Boolean(options.pageParameter))
    throw mistake(
      'missing-option',
      'Paging by token needs both "pageToken" and "pageParameter".',
      'Paginar por token necesita "pageToken" y también "pageParameter".',
    );
}
