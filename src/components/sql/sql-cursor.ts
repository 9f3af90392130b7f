import type { BuildContext } from '../../engine/definitions.js';
import type { Route } from '../../engine/runtime/route.js';
import { coded, mistake } from '../../message/coded.js';
import { Exchange } from '../../message/exchange.js';
import { entryOf, toText, type ValueMap } from '../../message/values.js';
import { emptyMessage, markBatch } from '../triggers/batches.js';
import { compileItemMessage, CursorTracker, DEFAULT_MAX_ATTEMPTS } from '../triggers/cursor.js';
import type { Poll } from '../triggers/poll.js';
import { columnTypesOf, TypedText } from './data-source.js';
import { execute } from './execution.js';
import { toParameter } from './postgres/values.js';
import { compileWritten, copyOf, putResult, useDataSource } from './queries.js';
import type { SqlOptions } from './sql-options.js';

/** PostgreSQL gives a parameter of this type the type of whatever it is compared with. */
const INFERRED = 0;

function checkCombination(given: SqlOptions): void {
  if (given.initialCursor === undefined)
    throw mistake(
      'missing-option',
      '"cursorColumn" needs "initialCursor", such as 0 or 1970-01-01.',
      '"cursorColumn" necesita "initialCursor", como 0 o 1970-01-01.',
    );
  if (given.onConsume ?? given.onConsumeFailed ?? given.onConsumeBatchComplete)
    throw mistake(
      'conflicting-options',
      '"cursorColumn" and "onConsume" are two ways to mark rows as done. Keep one.',
      '"cursorColumn" y "onConsume" son dos formas de marcar filas como terminadas. Deja una.',
    );
  if (!given.useIterator || given.outputType === 'SelectOne')
    throw mistake(
      'conflicting-options',
      'With "cursorColumn", each row is a message. Remove "useIterator" and "outputType".',
      'Con "cursorColumn", cada fila es un mensaje. Quita "useIterator" y "outputType".',
    );
}

/** For a query with no `cursorColumn`. Whoever gave `deadLetterUri` would otherwise believe that failed rows are kept. */
export function warnOfCursorOptions(given: SqlOptions, context: BuildContext): void {
  const isGiven = {
    initialCursor: given.initialCursor !== undefined,
    maxAttempts: given.maxAttempts !== DEFAULT_MAX_ATTEMPTS,
    deadLetterUri: given.deadLetterUri !== undefined,
  };
  for (const [name] of Object.entries(isGiven).filter(([, isSo]) => isSo)) {
    context.afterLoad(() =>
      coded(
        'no-effect',
        `"${name}" has an effect only with "cursorColumn". Remove it. To handle a row that fails, use "onConsumeFailed".`,
        `"${name}" solo tiene efecto con "cursorColumn". Quítalo. Para atender una fila que falla, usa "onConsumeFailed".`,
      ),
    );
  }
}

/** The value as the database reads it back: a time with a zone keeps its zone. */
function cursorOf(row: ValueMap, column: string): string {
  const value = entryOf(row, column);
  if (value === undefined || value === null)
    throw new Error(
      `A row has no value in "${column}". Select that column, and leave out rows where it is null.`,
    );
  const type = columnTypesOf.get(row)?.get(column.toLowerCase());
  return toText(type === undefined ? value : toParameter(new TypedText(toText(value), type), false)[1]);
}

/** Polls a table that it does not write to: the query asks for the rows after `:#cursor`. */
export async function compileCursorPoll(
  given: SqlOptions,
  column: string,
  route: Route,
  context: BuildContext,
): Promise<Poll> {
  checkCombination(given);
  const { initialCursor = '', outputHeader, maxMessagesPerPoll } = given;
  const dataSource = await useDataSource(given.dataSource, context);
  const query = await compileWritten(given.query, given.separator, dataSource, context);
  const incomingOf = await compileItemMessage(given, route, context);

  async function rowsAfter(text: string): Promise<ValueMap[]> {
    const cursor = dataSource.dialect === 'postgres' ? new TypedText(text, INFERRED) : text;
    const statements = query(new Exchange({ variables: { cursor } }), null);
    if (!statements.some(({ values }) => values.includes(cursor)))
      throw mistake(
        'invalid-query',
        `The query does not use the cursor. Add: WHERE ${column} > :#cursor ORDER BY ${column}`,
        `La consulta no usa el cursor. Agrega: WHERE ${column} > :#cursor ORDER BY ${column}`,
      );
    const [result] = await execute(dataSource, statements, {});
    if (!result || 'updated' in result) throw new Error('The query gives no rows. Poll a SELECT.');
    return result.rows;
  }

  return async function* (poll) {
    const rows = await rowsAfter(poll.position.cursor ?? initialCursor);
    if (rows.length === 0 && given.sendEmptyMessageWhenIdle) yield emptyMessage();
    const cursors = rows.map((row) => cursorOf(row, column));
    // Rows that share a value go in one poll, or the cursor could never pass them.
    const last = maxMessagesPerPoll > 0 ? cursors[maxMessagesPerPoll - 1] : undefined;
    if (last !== undefined) cursors.splice(cursors.lastIndexOf(last) + 1);
    const tracker = new CursorTracker(poll);
    for (const [index, cursor] of cursors.entries()) {
      await tracker.reach(cursor);
      poll.signal.throwIfAborted();
      const newExchange = (): Exchange => {
        const exchange = new Exchange({ variables: { cursor } });
        putResult(exchange, copyOf(rows[index]), outputHeader);
        markBatch(exchange, index, cursors.length);
        return exchange;
      };
      yield incomingOf(poll, newExchange, cursor);
      tracker.passed = cursor;
    }
    await tracker.commit();
    return rows.length > 0 ? 'busy' : 'idle';
  };
}
