import { z } from 'zod';
import { defineComponent, type BuildContext } from '../../engine/definitions.js';
import { illegalArgument, messageOf, RouteError } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { flag, integer, oneOf, text } from '../../engine/options.js';
import { isList, toText, type ValueMap } from '../../engine/values.js';
import { compileQuery, type Binder } from './binding.js';
import { DataSource, type SqlResult } from './data-source.js';
import { execute } from './execution.js';

const options = z.strictObject({
  query: text().describe(
    'The SQL, or `file:PATH`. Values are bound at `:#name`, `:#${simple}`, `:#in:name`, or in order at each `#`.',
  ),
  dataSource: text()
    .optional()
    .describe('The bean to use. It may be left out when the files define just one.'),
  outputType: oneOf('SelectList', 'SelectOne')
    .default('SelectList')
    .describe('A list of rows; or the one row, or its value if it has one column.'),
  outputHeader: text().optional().describe('Puts the result in this header and leaves the body.'),
  noop: flag().default(false).describe('Discards the result and leaves the body.'),
  batch: flag().default(false).describe('Runs the query for each item of the body, all or none.'),
  useMessageBodyForSql: flag()
    .default(false)
    .describe('Runs the body as SQL, with the values for bare markers in the header `CamelSqlParameters`.'),
  allowQueryFromHeader: flag().default(true).describe('Lets the header `CamelSqlQuery` replace the query.'),
  separator: text().min(1).default(',').describe('What splits a text body among bare markers.'),
  parametersCount: integer(0).optional().describe('No effect: the markers are always counted.'),
  alwaysPopulateStatement: flag().optional().describe('No effect.'),
  lazyStartProducer: flag().optional().describe('No effect: nothing connects before the first message.'),
});
type Options = z.output<typeof options>;

const REMEMBERED_QUERIES = 100;

async function findDataSource(name: string | undefined, context: BuildContext): Promise<DataSource> {
  if (name !== undefined) return context.bean(name, DataSource);
  const defined = await context.beansOf(DataSource);
  const [only] = defined.values();
  if (only && defined.size === 1) return only;
  const names = [...new Set([...defined.keys(), 'estado'])].map((each) => `"#${each}"`);
  throw new Error(`Say which database with "dataSource": ${names.join(' or ')}.`);
}

/** For SQL that a message carries. Simple is refused there, since it can read the router's settings. */
function carriedQueries(separator: string): (sql: string) => Promise<Binder> {
  const binders = new Map<string, Binder>();
  const simple = (): never => {
    throw new Error('SQL that comes in a message cannot hold ${…}. Use :?name with a header or a variable.');
  };
  return async (sql) => {
    if (binders.size > REMEMBERED_QUERIES) binders.clear();
    try {
      const binder = binders.get(sql) ?? (await compileQuery(sql, { separator, simple }));
      binders.set(sql, binder);
      return binder;
    } catch (error) {
      throw new RouteError('org.springframework.jdbc.BadSqlGrammarException', messageOf(error));
    }
  };
}

function soleValue(rows: ValueMap[], columns: string[]): unknown {
  if (rows.length > 1) {
    const message = `Query result not unique for outputType=SelectOne. Got ${rows.length} count instead.`;
    throw new RouteError('org.springframework.dao.DataIntegrityViolationException', message, {
      cause: new RouteError('java.sql.SQLDataException', message),
    });
  }
  const [row] = rows;
  if (!row) return null;
  return columns.length === 1 ? Object.values(row)[0] : row;
}

function deliver(result: SqlResult, exchange: Exchange, { outputType, outputHeader, noop }: Options): void {
  if ('updated' in result) return exchange.headers.set('CamelSqlUpdateCount', result.updated);
  const value = outputType === 'SelectOne' ? soleValue(result.rows, result.columns) : result.rows;
  exchange.headers.set('CamelSqlRowCount', value === null ? 0 : result.rows.length);
  if (noop) return;
  if (outputHeader === undefined) exchange.body = value;
  else exchange.headers.set(outputHeader, value);
}

function countOf(results: SqlResult[]): number {
  return results.reduce(
    (sum, result) => sum + ('updated' in result ? result.updated : result.rows.length),
    0,
  );
}

export const sql = defineComponent({
  name: 'sql',
  description: 'Runs SQL with bound values. Rows replace the body; an update leaves it and sets a count.',
  path: ['query'],
  options,

  async producer(given, context) {
    const { query, separator, batch, useMessageBodyForSql, allowQueryFromHeader } = given;
    const simple = (source: string): ReturnType<BuildContext['simple']> => context.simple(source);
    const isFile = /^(resource:)?(file|classpath):/.test(query);
    const written = useMessageBodyForSql
      ? undefined
      : await compileQuery(isFile ? await context.resource(query) : query, { separator, simple });
    const carried = carriedQueries(separator);
    const dataSource = await findDataSource(given.dataSource, context);
    for (const service of [...dataSource.needs, dataSource]) await context.use(service);

    return async (exchange) => {
      const { body, headers } = exchange;
      const replacement = allowQueryFromHeader ? headers.get('CamelSqlQuery') : null;
      const bind =
        written && replacement === null ? written : await carried(toText(written ? replacement : body));
      const source = useMessageBodyForSql ? headers.get('CamelSqlParameters') : body;
      if (toText(headers.get('CamelSqlRetrieveGeneratedKeys')) === 'true') {
        throw illegalArgument(
          'CamelSqlRetrieveGeneratedKeys is not supported. End the statement with RETURNING.',
        );
      }
      if (batch) {
        const items = isList(source) ? source : source === null ? [] : [source];
        const statements = items.flatMap((item) => bind(exchange, item));
        headers.set('CamelSqlUpdateCount', countOf(await execute(dataSource, statements, exchange)));
        return;
      }
      // Of several statements, JDBC gives the first one's result.
      const [result] = await execute(dataSource, bind(exchange, source), exchange);
      if (result) deliver(result, exchange, given);
    };
  },
});
