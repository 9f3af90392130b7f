import type { Service } from '../../engine/runtime/service.js';
import { inOrder } from '../../message/key-order.js';
import { caseInsensitive, setEntry, type ValueMap } from '../../message/values.js';
import { abortFailure, unlessAborted } from './failures.js';

export type Dialect = 'postgres' | 'mysql';

/** One statement: its text, cut at each place where a value goes. */
export interface BoundStatement {
  pieces: readonly string[];
  values: readonly unknown[];
  /** What the query calls each value, for the record. Absent where values go only by their place. */
  names?: readonly string[] | undefined;
  /** Asks for the generated keys: these columns, or with none the database's choice. */
  keys?: readonly string[];
}

export type SqlResult =
  { rows: ValueMap[]; columns: string[] } | { updated: number; keys?: ValueMap[] | undefined };

/** A connection on loan. It takes one call at a time, and its failures carry Spring's class names. */
export interface Connection {
  run(statement: BoundStatement, signal: AbortSignal | undefined): Promise<SqlResult>;
  /**
   * Runs several statements of a transaction together, and gives undefined if they must go one by one. Rows that are
   * joined into one INSERT share one result.
   */
  runTogether?(
    statements: BoundStatement[],
    signal: AbortSignal | undefined,
  ): Promise<SqlResult[] | undefined>;
  begin(signal: AbortSignal | undefined): Promise<void>;
  /** Fails unless the work really was committed. */
  commit(signal: AbortSignal | undefined): Promise<void>;
  rollback(): Promise<void>;
  release(): void;
}

/** All that `sql:` and `jdbc:` need of a database's driver. */
export abstract class DataSource implements Service {
  readonly dialect: Dialect = 'postgres';
  /** The services that must be started before this data source. */
  readonly needs: readonly Service[] = [];

  /** A connection that arrives after its borrower gave up goes straight back. */
  async connect(signal: AbortSignal | undefined): Promise<Connection> {
    if (signal?.aborted) throw abortFailure(signal);
    const connecting = this.borrow();
    return unlessAborted(connecting, signal, () => {
      connecting.then((late) => late.release()).catch(() => undefined);
    });
  }

  abstract stop(): Promise<void>;

  protected abstract borrow(): Promise<Connection>;
}

/** A row as routes see it: its names ignore case, and of two columns with one name the first counts. */
export function rowOf(columns: readonly string[], values: readonly unknown[]): ValueMap {
  const row: ValueMap = {};
  for (const [index, name] of columns.entries()) {
    if (!Object.hasOwn(row, name)) setEntry(row, name, values[index]);
  }
  return caseInsensitive(inOrder(row, columns));
}

/** A value that routes see as text, with the database's own name for its type. */
export class TypedText {
  constructor(
    readonly text: string,
    readonly type: number,
  ) {}
}

/** The types of a row's uuid, date, JSON and similar columns, so that `:#name` binds them back with no cast. */
export const columnTypesOf = new WeakMap<ValueMap, ReadonlyMap<string, number>>();
