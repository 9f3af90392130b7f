import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { messageOf, RouteError } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import type { Headers } from '../../engine/headers.js';
import { splitList } from '../../engine/options.js';
import { isList, toText } from '../../engine/values.js';
import type { Pollers } from '../triggers/pollers.js';
import { compileQuery, type Binder } from './binding.js';
import type { Dialect, SqlResult } from './data-source.js';
import { execute } from './execution.js';
import { BAD_GRAMMAR } from './failures.js';
import { compileWritten, countOf, putResult, soleValue, useDataSource } from './queries.js';
import { sqlConsumer, sqlReceiver } from './sql-consumer.js';
import { sqlOptions, type SqlOptions } from './sql-options.js';

const NOTED_LENGTH = 200;

const REMEMBERED_QUERIES = 100;

/** For SQL that a message carries. Simple is refused there, since it can read the router's settings. */
function carriedQueries(separator: string, dialect: Dialect): (sql: string) => Promise<Binder> {
  const binders = new Map<string, Binder>();
  const simple = (): never => {
    throw new Error('SQL that comes in a message cannot hold ${…}. Use :?name with a header or a variable.');
  };
  return async (sql) => {
    if (binders.size > REMEMBERED_QUERIES) binders.clear();
    try {
      const binder = binders.get(sql) ?? (await compileQuery(sql, { separator, dialect, simple }));
      binders.set(sql, binder);
      return binder;
    } catch (error) {
      throw new RouteError(BAD_GRAMMAR, messageOf(error));
    }
  };
}

function deliver(
  result: SqlResult,
  exchange: Exchange,
  { outputType, outputHeader, noop }: SqlOptions,
): void {
  if ('updated' in result) return exchange.headers.set('CamelSqlUpdateCount', result.updated);
  const value = outputType === 'SelectOne' ? soleValue(result.rows, result.columns) : result.rows;
  exchange.headers.set('CamelSqlRowCount', value === null ? 0 : result.rows.length);
  if (!noop) putResult(exchange, value, outputHeader);
}

/** Enough to tell the statement from others, with none of its bound values. */
function startOf(pieces: readonly string[]): string {
  return pieces.join('?').slice(0, NOTED_LENGTH).replace(/\s+/g, ' ').trim();
}

function wantedKeys(headers: Headers): string[] | undefined {
  if (toText(headers.get('CamelSqlRetrieveGeneratedKeys')).toLowerCase() !== 'true') return undefined;
  const columns = headers.get('CamelSqlGeneratedColumns');
  return isList(columns) ? columns.map(toText) : splitList(toText(columns));
}

function deliverKeys(results: SqlResult[], headers: Headers): void {
  const rows = results.flatMap((result) => ('updated' in result ? (result.keys ?? []) : []));
  headers.set('CamelSqlGeneratedKeyRows', rows);
  headers.set('CamelSqlGeneratedKeysRowCount', rows.length);
}

export const sql = (pollers: Pollers): ComponentDefinition =>
  defineComponent({
    name: 'sql',
    description:
      'Runs SQL with bound values. Rows replace the body; an update leaves it and sets a count. In `from`, it polls.',
    path: ['query'],
    options: sqlOptions,
    consumer: (given, route, context) => sqlConsumer(given, route, context, pollers),
    receiver: sqlReceiver,

    async producer(given, context) {
      const { query, separator, batch, useMessageBodyForSql, allowQueryFromHeader } = given;
      const dataSource = await useDataSource(given.dataSource, context);
      const written = useMessageBodyForSql
        ? undefined
        : await compileWritten(query, separator, dataSource, context);
      const carried = carriedQueries(separator, dataSource.dialect);

      return async (exchange) => {
        const { body, headers } = exchange;
        const replacement = allowQueryFromHeader ? headers.get('CamelSqlQuery') : null;
        const bind =
          written && replacement === null ? written : await carried(toText(written ? replacement : body));
        const source = useMessageBodyForSql ? headers.get('CamelSqlParameters') : body;
        const items = batch && isList(source) ? source : batch && source === null ? [] : [source];
        const statements = items.flatMap((item) => bind(exchange, item));
        const keys = wantedKeys(headers);
        if (statements[0]) exchange.noteSent?.(startOf(statements[0].pieces));
        const results = await execute(
          dataSource,
          keys ? statements.map((each) => ({ ...each, keys })) : statements,
          exchange,
        );
        // Of several statements, JDBC gives the first one's result.
        if (batch) headers.set('CamelSqlUpdateCount', countOf(results));
        else if (results[0]) deliver(results[0], exchange, given);
        if (keys) deliverKeys(results, headers);
      };
    },
  });
