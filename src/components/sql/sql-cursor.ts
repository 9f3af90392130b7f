import type { BuildContext } from '../../engine/definitions.js';
import { Exchange } from '../../engine/exchange.js';
import type { Route } from '../../engine/route.js';
import { entryOf, toText, type ValueMap } from '../../engine/values.js';
import { markBatch, runEmpty } from '../triggers/batches.js';
import { compileDelivery, CursorWalk } from '../triggers/cursor.js';
import type { Poll } from '../triggers/poller.js';
import { columnTypesOf, TypedText } from './data-source.js';
import { execute } from './execution.js';
import { toParameter } from './postgres/values.js';
import { compileWritten, copyOf, putResult, useDataSource } from './queries.js';
import type { SqlOptions } from './sql-options.js';

/** PostgreSQL gives a parameter of this type the type of whatever it is compared with. */
const INFERRED = 0;

function checkCombination(given: SqlOptions): void {
  if (given.initialCursor === undefined)
    throw new Error('"cursorColumn" needs "initialCursor", such as 0 or 1970-01-01.');
  if (given.onConsume ?? given.onConsumeFailed ?? given.onConsumeBatchComplete)
    throw new Error('"cursorColumn" and "onConsume" are two ways to mark rows as done. Keep one.');
  if (!given.useIterator || given.outputType === 'SelectOne')
    throw new Error('With "cursorColumn", each row is a message. Remove "useIterator" and "outputType".');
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
  const deliver = await compileDelivery(given, route, context);

  async function rowsAfter(text: string): Promise<ValueMap[]> {
    const cursor = dataSource.dialect === 'postgres' ? new TypedText(text, INFERRED) : text;
    const statements = query(new Exchange({ variables: { cursor } }), null);
    if (!statements.some(({ values }) => values.includes(cursor)))
      throw new Error(
        `The query does not use the cursor. Add: WHERE ${column} > :#cursor ORDER BY ${column}`,
      );
    const [result] = await execute(dataSource, statements, {});
    if (!result || 'updated' in result) throw new Error('The query gives no rows. Poll a SELECT.');
    return result.rows;
  }

  return async (turn) => {
    const rows = await rowsAfter(turn.position.cursor ?? initialCursor);
    if (rows.length === 0 && given.sendEmptyMessageWhenIdle) await runEmpty(route);
    const cursors = rows.map((row) => cursorOf(row, column));
    // Rows that share a value go in one poll, or the cursor could never pass them.
    const last = maxMessagesPerPoll > 0 ? cursors[maxMessagesPerPoll - 1] : undefined;
    if (last !== undefined) cursors.splice(cursors.lastIndexOf(last) + 1);
    const walk = new CursorWalk(turn);
    for (const [index, cursor] of cursors.entries()) {
      await walk.reach(cursor);
      turn.signal.throwIfAborted();
      const fresh = (): Exchange => {
        const exchange = new Exchange({ variables: { cursor } });
        putResult(exchange, copyOf(rows[index]), outputHeader);
        markBatch(exchange, index, cursors.length);
        return exchange;
      };
      await deliver(turn, fresh, cursor);
      walk.passed = cursor;
    }
    await walk.commit();
    return rows.length > 0 ? 'busy' : 'idle';
  };
}
