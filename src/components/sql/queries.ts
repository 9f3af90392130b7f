// What `jdbc:` and the producer and the consumer of `sql:` share.
import type { BuildContext } from '../../engine/definitions.js';
import { splitList } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { Headers } from '../../message/headers.js';
import { copyMap } from '../../message/key-order.js';
import { caseInsensitive, isList, isMap, toText, type ValueMap } from '../../message/values.js';
import { compileQuery, type Binder } from './binding.js';
import { columnTypesOf, DataSource, type SqlResult } from './data-source.js';
import { INTEGRITY } from './failures.js';

async function findDataSource(name: string | undefined, context: BuildContext): Promise<DataSource> {
  if (name !== undefined) return context.bean(name, DataSource);
  const defined = await context.beansOf(DataSource);
  const [only] = defined.values();
  // Quarkus's data source with no name is the usual one, however many others there are.
  const usual = defined.size === 1 ? only : defined.get('default');
  if (usual) return usual;
  const names = [...new Set([...defined.keys(), 'estado'])].map((each) => `"#${each}"`);
  throw mistake(
    'missing-option',
    `Say which database with "dataSource": ${names.join(' or ')}.`,
    `Indica qué base de datos con "dataSource": ${names.join(' o ')}.`,
  );
}

export async function useDataSource(name: string | undefined, context: BuildContext): Promise<DataSource> {
  const dataSource = await findDataSource(name, context);
  for (const service of [...dataSource.needs, dataSource]) await context.use(service);
  return dataSource;
}

/** Compiles SQL that a route file holds or names. */
export async function compileWritten(
  query: string,
  separator: string,
  { dialect }: DataSource,
  context: BuildContext,
): Promise<Binder> {
  const sql = /^(resource:)?(file|classpath):/.test(query) ? await context.resource(query) : query;
  return compileQuery(sql, { separator, dialect, simple: (source) => context.simple(source) });
}

export function soleValue(rows: ValueMap[], columns: string[]): unknown {
  if (rows.length > 1) {
    const message = `Query result not unique for outputType=SelectOne. Got ${rows.length} count instead.`;
    throw new RouteError(INTEGRITY, message, {
      cause: new RouteError('java.sql.SQLDataException', message),
    });
  }
  const [row] = rows;
  if (!row) return null;
  return columns.length === 1 ? Object.values(row)[0] : row;
}

/** A consumer's route gets a copy, so that nothing it does changes which row is marked. */
export function copyOf(data: unknown): unknown {
  if (!isMap(data)) return data;
  const copy = caseInsensitive(copyMap(data));
  const types = columnTypesOf.get(data);
  if (types) columnTypesOf.set(copy, types);
  return copy;
}

export function putResult(exchange: Exchange, result: unknown, outputHeader: string | undefined): void {
  if (outputHeader === undefined) exchange.body = result;
  else exchange.headers.set(outputHeader, result);
}

export function countOf(results: SqlResult[]): number {
  return results.reduce(
    (sum, result) => sum + ('updated' in result ? result.updated : result.rows.length),
    0,
  );
}

/** The columns whose generated keys the headers ask for, as a statement's `keys`. Undefined if they ask for none. */
export function wantedKeys(
  headers: Headers,
  flagHeader: string,
  columnsHeader: string,
): string[] | undefined {
  if (toText(headers.get(flagHeader)).toLowerCase() !== 'true') return undefined;
  const columns = headers.get(columnsHeader);
  return isList(columns) ? columns.map(toText) : splitList(toText(columns));
}
