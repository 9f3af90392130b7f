import type { BuildContext, Receiver } from '../../engine/definitions.js';
import { asError, blamedIn, messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import type { Service } from '../../engine/ports.js';
import { RouteHost, type Route } from '../../engine/route.js';
import { markBatch, runEmpty } from '../triggers/batches.js';
import type { Finding } from '../triggers/poll-schedule.js';
import type { Poll } from '../triggers/poller.js';
import type { Pollers } from '../triggers/pollers.js';
import { endOfWait, lookUntilFound } from '../triggers/receivers.js';
import type { Binder } from './binding.js';
import { execute } from './execution.js';
import { compileWritten, copyOf, countOf, putResult, soleValue, useDataSource } from './queries.js';
import { compileCursorPoll } from './sql-cursor.js';
import type { SqlOptions } from './sql-options.js';

interface Item {
  exchange: Exchange;
  /** Runs `onConsume` or `onConsumeFailed`. */
  settle(failure: Error | undefined): Promise<void>;
}

interface Source {
  /** The query's parameters, and its transaction, come from `asking`. */
  fetch(asking: Exchange): Promise<Item[]>;
  endBatch(): Promise<void>;
}

async function sourceOf(given: SqlOptions, context: BuildContext): Promise<Source> {
  const { separator, outputType, outputHeader, useIterator, routeEmptyResultSet, expectedUpdateCount } =
    given;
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
      async settle(failure) {
        // Nothing is wrong with the row when a destination is away, so it waits for the next poll.
        if (failure && blamedIn(failure)?.blame === 'unavailable') return;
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

async function compilePoll(given: SqlOptions, route: Route, context: BuildContext): Promise<Poll> {
  const { maxMessagesPerPoll, sendEmptyMessageWhenIdle, breakBatchOnConsumeFail, transacted } = given;
  const source = await sourceOf(given, context);

  return async ({ signal }) => {
    const items = await source.fetch(new Exchange());
    if (maxMessagesPerPoll > 0) items.splice(maxMessagesPerPoll);
    if (items.length === 0 && sendEmptyMessageWhenIdle) await runEmpty(route);
    let outcome: Finding = 'idle';
    for (const [index, item] of items.entries()) {
      if (signal.aborted) return outcome;
      markBatch(item.exchange, index, items.length);
      const failure = await route.run(item.exchange).then(() => undefined, asError);
      if (failure) route.report(item.exchange, failure);
      if (failure && transacted) return failure;
      try {
        await item.settle(failure);
        if (!failure) outcome = 'busy';
      } catch (error) {
        if (breakBatchOnConsumeFail) throw error;
        warnUnmarked(error, context);
      }
    }
    if (items.length > 0) await source.endBatch();
    return outcome;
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
    : await compilePoll(given, route, context);
  const subject = `the query of route ${route.id}`;
  return pollers.create({ ...given, subject, name: () => `sql:${route.id}`, poll }, context);
}

export async function sqlReceiver(given: SqlOptions, context: BuildContext): Promise<Receiver> {
  if (given.cursorColumn) throw new Error('"cursorColumn" works only in "from".');
  const source = await sourceOf(given, context);
  const host = context.shared(RouteHost);
  return async (asking, timeoutMs) => {
    const waiting = { timeoutMs, everyMs: given.delay, signal: endOfWait(host, asking) };
    const item = await lookUntilFound(async () => (await source.fetch(asking))[0], waiting);
    if (!item) return undefined;
    asking.completions.push(async (failure) => {
      try {
        await item.settle(failure);
        await source.endBatch();
      } catch (error) {
        warnUnmarked(error, context);
      }
    });
    return item.exchange;
  };
}
