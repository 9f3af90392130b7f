import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { messageOf, RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { Headers } from '../../message/headers.js';
import { streamedListOf, type Batches } from '../../message/streamed-body.js';
import { isList, toText } from '../../message/values.js';
import { words } from '../../message/words.js';
import type { Pollers } from '../triggers/pollers.js';
import { compileQuery, type Binder } from './binding.js';
import type { BoundStatement, DataSource, Dialect, SqlResult } from './data-source.js';
import { execute, executeInParts } from './execution.js';
import { BAD_GRAMMAR } from './failures.js';
import { compileWritten, countOf, putResult, soleValue, useDataSource, wantedKeys } from './queries.js';
import { areReads, noteStatements, readOnly, replyOf, resultsFrom } from './record.js';
import { sqlConsumer, sqlReceiver } from './sql-consumer.js';
import { sqlOptions, type SqlOptions } from './sql-options.js';
import { describeStatements } from './statement-span.js';

const REMEMBERED_QUERIES = 100;

/** Compiles SQL that a message carries. Simple is refused there, since it can read the router's settings. */
function messageQueryCompiler(separator: string, dialect: Dialect): (sql: string) => Promise<Binder> {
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

function setResult(
  result: SqlResult,
  exchange: Exchange,
  { outputType, outputHeader, noop }: SqlOptions,
): void {
  if ('updated' in result) return exchange.headers.set('CamelSqlUpdateCount', result.updated);
  const value = outputType === 'SelectOne' ? soleValue(result.rows, result.columns) : result.rows;
  exchange.headers.set('CamelSqlRowCount', value === null ? 0 : result.rows.length);
  if (!noop) putResult(exchange, value, outputHeader);
}

function setGeneratedKeys(results: SqlResult[], headers: Headers): void {
  const rows = results.flatMap((result) => ('updated' in result ? (result.keys ?? []) : []));
  headers.set('CamelSqlGeneratedKeyRows', rows);
  headers.set('CamelSqlGeneratedKeysRowCount', rows.length);
}

interface Database {
  dataSource: DataSource;
  name: string;
  /** Reading the ledger's own database is a look-up, and no part of what a route sends. */
  isLedgers: boolean;
}

/** Undefined in a dry run, for statements whose rows are not on record. */
export async function run(
  { dataSource, name, isLedgers }: Database,
  statements: BoundStatement[],
  exchange: Exchange,
): Promise<SqlResult[] | undefined> {
  const { dryRun } = exchange;
  if (isLedgers && areReads(statements))
    return dryRun
      ? readOnly(dataSource, statements, exchange, dryRun)
      : execute(dataSource, statements, exchange);
  const outgoing = noteStatements(exchange, name, statements);
  if (dryRun) return resultsFrom(outgoing && dryRun.replyTo(outgoing), statements);
  const results = await execute(dataSource, statements, exchange);
  if (outgoing) outgoing.reply = replyOf(results);
  return results;
}

/** A batch of rows that are read as they are needed. Like any batch, it commits whole or not at all. */
async function runStreamedBatch(
  rows: Batches,
  bind: Binder,
  { dataSource, name }: Database,
  exchange: Exchange,
): Promise<void> {
  exchange.dryRun?.halt(
    words('runs a batch too large to keep', 'ejecuta un lote demasiado grande para conservarlo'),
  );
  let count = 0;
  let isFirst = true;
  await executeInParts(dataSource, exchange, async (runPart) => {
    for await (const items of rows()) {
      const statements = items.flatMap((item) => bind(exchange, item));
      if (!statements[0]) continue;
      if (isFirst) noteStatements(exchange, name, statements, true);
      // The size of the whole batch is not known yet, so the span is given none.
      if (isFirst) describeStatements(dataSource, statements.slice(0, 1));
      isFirst = false;
      count += countOf(await runPart(statements));
    }
  });
  exchange.headers.set('CamelSqlUpdateCount', count);
}

export const sql = (pollers: Pollers, ledgerDataSource: DataSource): ComponentDefinition =>
  defineComponent({
    name: 'sql',
    description:
      'Runs SQL with bound values. Rows replace the body; an update leaves it and sets a count. In `from`, it polls.',
    path: ['query'],
    options: sqlOptions,
    allowsDryRun: true,
    reach: {
      async of({ dataSource }, context) {
        const isLedgers = dataSource !== undefined && (await context.bean(dataSource)) === ledgerDataSource;
        return isLedgers ? 'ledger' : 'outside';
      },
    },
    consumer: (given, route, context) => sqlConsumer(given, route, context, pollers),
    receiver: sqlReceiver,

    async producer(given, context) {
      const { query, separator, batch, useMessageBodyForSql, allowQueryFromHeader } = given;
      const dataSource = await useDataSource(given.dataSource, context);
      const name = given.dataSource?.replace(/^#(bean:)?/, '') ?? '';
      const database = { dataSource, name, isLedgers: dataSource === ledgerDataSource };
      const written = useMessageBodyForSql
        ? undefined
        : await compileWritten(query, separator, dataSource, context);
      const compileFromMessage = messageQueryCompiler(separator, dataSource.dialect);

      return async (exchange) => {
        const { headers } = exchange;
        const replacement = allowQueryFromHeader ? headers.get('CamelSqlQuery') : null;
        const bind =
          written && replacement === null
            ? written
            : await compileFromMessage(toText(written ? replacement : exchange.body));
        const keys = wantedKeys(headers, 'CamelSqlRetrieveGeneratedKeys', 'CamelSqlGeneratedColumns');
        let source = useMessageBodyForSql ? headers.get('CamelSqlParameters') : exchange.content;
        const rows = batch ? streamedListOf(source) : undefined;
        if (rows && !keys) return runStreamedBatch(rows, bind, database, exchange);
        // The generated keys of every row are kept, so a batch that asks for them cannot be streamed.
        if (rows) source = exchange.body;
        const items = batch && isList(source) ? source : batch && source === null ? [] : [source];
        const statements = items.flatMap((item) => bind(exchange, item));
        if (!exchange.dryRun) describeStatements(dataSource, statements);
        const results = await run(
          database,
          keys ? statements.map((each) => ({ ...each, keys })) : statements,
          exchange,
        );
        if (!results) {
          if (batch || given.noop) return;
          const unknown = exchange.dryRun?.unknownReply();
          if (given.outputHeader === undefined) exchange.content = unknown;
          else headers.set(given.outputHeader, unknown?.whole());
          return;
        }
        // Of several statements, JDBC gives the first one's result.
        if (batch) headers.set('CamelSqlUpdateCount', countOf(results));
        else if (results[0]) setResult(results[0], exchange, given);
        if (keys) setGeneratedKeys(results, headers);
      };
    },
  });
