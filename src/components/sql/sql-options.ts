import { z } from 'zod';
import { flag, integer, lazyStartProducer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { idleShape } from '../triggers/batches.js';
import { poisonShape } from '../triggers/cursor.js';
import { durableShape, pollingShape } from '../triggers/poll-schedule.js';

const consumerShape = {
  ...pollingShape,
  ...idleShape,
  ...durableShape,
  cursorColumn: text()
    .optional()
    .describe(
      'The column that tracks progress. The query gets its value in the last processed row as `:#cursor`, and must order the rows by it.',
    ),
  initialCursor: text().optional().describe('The value of `:#cursor` until a row has finished.'),
  ...poisonShape,
  onConsume: text()
    .optional()
    .describe("SQL to run after each row's route succeeds; `:#name` is the row's column."),
  onConsumeFailed: text()
    .optional()
    .describe(
      "SQL to run after a row's route fails. It does not run if the failure was due to something being unavailable.",
    ),
  onConsumeBatchComplete: text().optional().describe("SQL to run after a poll's last row."),
  useIterator: flag()
    .default(true)
    .describe(
      'Whether each polled row is a message of its own. If false, one message has the list of all the rows.',
    ),
  routeEmptyResultSet: flag()
    .default(false)
    .describe(
      'With `useIterator=false` or `outputType=SelectOne`, whether a poll that finds no rows still starts the route.',
    ),
  maxMessagesPerPoll: integer()
    .default(0)
    .describe('The most rows that one poll processes. 0 means no limit.'),
  expectedUpdateCount: integer(-1)
    .default(-1)
    .describe(
      'How many rows `onConsume` or `onConsumeFailed` must change. Any other count is an error. -1 turns the check off.',
    ),
  breakBatchOnConsumeFail: flag().default(false).describe('Whether a poll ends when `onConsume` fails.'),
  transacted: flag()
    .default(false)
    .describe(
      "Whether a failure of a row's route ends the poll, without running `onConsumeFailed`. It opens no transaction.",
    ),
};

export const sqlOptions = z.strictObject({
  query: text().describe(
    'The SQL, or `file:PATH`. Values are bound at `:#name`, `:#${simple}`, `:#in:name`, or in order at each `#`.',
  ),
  dataSource: text()
    .optional()
    .describe('The data source bean. It may be left out when the route files define only one.'),
  outputType: oneOf('SelectList', 'SelectOne', 'StreamList')
    .default('SelectList')
    .describe(
      "The shape of a query's result. `SelectList` is a list of rows. `SelectOne` is the single row, or its value if it has one column. `StreamList` is also a list, and is not streamed.",
    ),
  outputHeader: text().optional().describe('Puts the result in this header and leaves the body.'),
  noop: flag().default(false).describe('Discards the result and leaves the body.'),
  batch: flag().default(false).describe('Runs the query once for each item of the body, in one transaction.'),
  useMessageBodyForSql: flag()
    .default(false)
    .describe(
      'Runs the body as the SQL. The values for its positional `#` parameters come from the header `CamelSqlParameters`.',
    ),
  allowQueryFromHeader: flag().default(true).describe('Lets the header `CamelSqlQuery` replace the query.'),
  separator: text()
    .min(1)
    .default(',')
    .describe('The separator at which a text body is split into values for the positional `#` parameters.'),
  ...consumerShape,
  parametersCount: integer(0)
    .optional()
    .describe(noEffectSince('the markers are always counted.', 'los parámetros siempre se cuentan.')),
  alwaysPopulateStatement: flag().optional().describe('No effect.'),
  lazyStartProducer,
});
export type SqlOptions = z.output<typeof sqlOptions>;
