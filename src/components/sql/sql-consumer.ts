import type { BuildContext, Receiver } from '../../engine/definitions.js';
import type { Route } from '../../engine/runtime/route.js';
import type { Service } from '../../engine/runtime/service.js';
import { coded, mistake } from '../../message/coded.js';
import { isError, isOutage, messageOf } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import { words } from '../../message/words.js';
import { emptyMessage, markBatch } from '../triggers/batches.js';
import type { PollActivity } from '../triggers/poll-schedule.js';
import type { Poll } from '../triggers/poll.js';
import type { Pollers } from '../triggers/pollers.js';
import { pollingReceiver } from '../triggers/receivers.js';
import type { Binder } from './binding.js';
import { execute } from './execution.js';
import { compileWritten, copyOf, countOf, putResult, soleValue, useDataSource } from './queries.js';
import { compileCursorPoll, warnOfCursorOptions } from './sql-cursor.js';
import type { SqlOptions } from './sql-options.js';

interface Item {
  exchange: Exchange;
  /** Runs `onConsume` or `onConsumeFailed`, to mark the row as done or failed. */
  mark(failure: Error | undefined): Promise<void>;
}

interface Source {
  /** The query's parameters, and its transaction, come from `asking`. */
  fetch(asking: Exchange): Promise<Item[]>;
  endBatch(): Promise<void>;
}

async function sourceOf(given: SqlOptions, context: BuildContext): Promise<Source> {
  const { separator, outputType, outputHeader, useIterator, routeEmptyResultSet, expectedUpdateCount } =
    given;
  warnOfCursorOptions(given, context);
  const dataSource = await useDataSource(given.dataSource, context);
  const compile = async (sql: string | undefined): Promise<Binder | undefined> =>
    sql ? compileWritten(sql, separator, dataSource, context) : undefined;
  const query = await compileWritten(given.query, separator, dataSource, context);
  const onConsume = await compile(given.onConsume);
  const onFailed = await compile(given.onConsumeFailed);
  const onBatchComplete = await compile(given.onConsumeBatchComplete);

  function itemOf(data: unknown): Item {
    const exchange = new Exchange();
    putResult(exchange, copyOf(data), outputHeader);
    return {
      exchange,
      async mark(failure) {
        // Nothing is wrong with the row when a destination is unavailable, so it waits for the next poll.
        if (failure && isOutage(failure)) return;
        if (failure) exchange.properties.set('CamelExceptionCaught', failure);
        const bind = failure ? onFailed : onConsume;
        if (!bind) return;
        const count = countOf(await execute(dataSource, bind(exchange, data), {}));
        if (expectedUpdateCount >= 0 && count !== expectedUpdateCount) {
          throw new Error(`Expected update count ${expectedUpdateCount} but was ${count}.`);
        }
      },
    };
  }

  return {
    async fetch(asking) {
      const [result] = await execute(dataSource, query(asking, asking.body), asking);
      if (!result || 'updated' in result)
        throw new Error('The query gives no rows. Poll a SELECT, or add RETURNING.');
      const { rows, columns } = result;
      if (outputType === 'SelectOne') {
        const value = soleValue(rows, columns);
        return value !== null || routeEmptyResultSet ? [itemOf(value)] : [];
      }
      if (useIterator) return rows.map((row) => itemOf(row));
      return rows.length > 0 || routeEmptyResultSet ? [itemOf(rows)] : [];
    },
    async endBatch() {
      if (onBatchComplete) await execute(dataSource, onBatchComplete(new Exchange(), null), {});
    },
  };
}

function warnUnmarked(error: unknown, { log, routeId }: BuildContext): void {
  log.warn(`Route ${routeId} could not mark its row, which may come again: ${messageOf(error)}`);
}

async function compilePoll(given: SqlOptions, context: BuildContext): Promise<Poll> {
  const { maxMessagesPerPoll, sendEmptyMessageWhenIdle, breakBatchOnConsumeFail, transacted } = given;
  const source = await sourceOf(given, context);

  return async function* ({ signal }) {
    const items = await source.fetch(new Exchange());
    if (maxMessagesPerPoll > 0) items.splice(maxMessagesPerPoll);
    if (items.length === 0 && sendEmptyMessageWhenIdle) yield emptyMessage();
    // An error here is a route's failure that ends the poll, and is already in the log.
    let pollResult = 'idle' as PollActivity | Error;
    async function acknowledge(item: Item, failure: Error | undefined): Promise<void> {
      if (failure && transacted) {
        pollResult = failure;
        return;
      }
      try {
        await item.mark(failure);
        if (!failure) pollResult = 'busy';
      } catch (error) {
        if (breakBatchOnConsumeFail) throw error;
        warnUnmarked(error, context);
      }
    }
    for (const [index, item] of items.entries()) {
      if (signal.aborted) return pollResult;
      markBatch(item.exchange, index, items.length);
      yield { exchange: item.exchange, acknowledge: (failure) => acknowledge(item, failure) };
      if (isError(pollResult)) return pollResult;
    }
    if (items.length > 0) await source.endBatch();
    return pollResult;
  };
}

export async function sqlConsumer(
  given: SqlOptions,
  route: Route,
  context: BuildContext,
  pollers: Pollers,
): Promise<Service> {
  const { cursorColumn } = given;
  const poll = cursorColumn
    ? await compileCursorPoll(given, cursorColumn, route, context)
    : await compilePoll(given, context);
  const subject = `the query of route ${route.id}`;
  const remembers = cursorColumn ? words('its cursor', 'su cursor') : undefined;
  return pollers.create(
    { ...given, subject, route, remembers, leaseName: () => `sql:${route.id}`, poll },
    context,
  );
}

export async function sqlReceiver(given: SqlOptions, context: BuildContext): Promise<Receiver> {
  if (given.cursorColumn)
    throw mistake(
      'misplaced',
      '"cursorColumn" works only in "from".',
      '"cursorColumn" solo funciona en "from".',
    );
  if (given.durable)
    context.afterLoad(() =>
      coded(
        'no-effect',
        '"durable" has an effect only in "from". Remove it.',
        '"durable" solo tiene efecto en "from". Quítalo.',
      ),
    );
  const source = await sourceOf(given, context);
  async function receive(asking: Exchange): Promise<Exchange | undefined> {
    const [item] = await source.fetch(asking);
    if (!item) return undefined;
    asking.completions.push(async (failure) => {
      try {
        await item.mark(failure);
        await source.endBatch();
      } catch (error) {
        warnUnmarked(error, context);
      }
    });
    return item.exchange;
  }
  return pollingReceiver(receive, given, context);
}
