import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { Participant } from '../../message/transaction.js';
import type { BoundStatement, Connection, DataSource, SqlResult } from './data-source.js';

/** Bounds the memory of one round trip, and how long preparing it keeps the doors waiting. */
const MOST_TOGETHER = 500;

/** A connection between BEGIN and its end. The parts of a parallel split take turns on it. */
class OpenTransaction implements Participant {
  private turn: Promise<unknown> = Promise.resolve();
  private ended = false;

  private constructor(
    private readonly connection: Connection,
    private readonly signal: AbortSignal | undefined,
  ) {}

  static async begin(dataSource: DataSource, signal: AbortSignal | undefined): Promise<OpenTransaction> {
    const connection = await dataSource.connect(signal);
    try {
      await connection.begin(signal);
    } catch (error) {
      connection.release();
      throw error;
    }
    return new OpenTransaction(connection, signal);
  }

  run(statements: BoundStatement[], signal: AbortSignal | undefined): Promise<SqlResult[]> {
    return this.inTurn(async () => {
      const results: SqlResult[] = [];
      for (let start = 0; start < statements.length; start += MOST_TOGETHER) {
        const some = statements.slice(start, start + MOST_TOGETHER);
        const together = some.length > 1 ? await this.connection.runTogether?.(some, signal) : undefined;
        if (together) results.push(...together);
        else for (const statement of some) results.push(await this.connection.run(statement, signal));
      }
      return results;
    });
  }

  commit(): Promise<void> {
    return this.end(() => this.connection.commit(this.signal));
  }

  rollback(): Promise<void> {
    return this.end(() => this.connection.rollback());
  }

  private end(how: () => Promise<void>): Promise<void> {
    const ending = this.inTurn(() => how().finally(() => this.connection.release()));
    this.ended = true;
    return ending;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    // After the end, the connection may already be serving another message.
    if (this.ended) {
      return Promise.reject(
        new RouteError('java.lang.IllegalStateException', 'The transaction has already ended.'),
      );
    }
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }
}

export type ExecutionScope = Partial<Pick<Exchange, 'transaction' | 'signal'>>;

/** Undefined unless the scope has a transaction that covers the data source. */
function enlist(
  dataSource: DataSource,
  { transaction, signal }: ExecutionScope,
): Promise<OpenTransaction> | undefined {
  return transaction?.enlist(dataSource, () => OpenTransaction.begin(dataSource, signal));
}

/** Whether the exchange is in a transaction that covers the data source, which then joins it. */
export async function joins(dataSource: DataSource, exchange: Exchange): Promise<boolean> {
  return (await enlist(dataSource, exchange)) !== undefined;
}

/** Runs statements, all or none: in the exchange's transaction if it covers this data source, or else by themselves. */
export async function execute(
  dataSource: DataSource,
  statements: BoundStatement[],
  { transaction, signal }: ExecutionScope,
): Promise<SqlResult[]> {
  const enlisted = enlist(dataSource, { transaction, signal });
  if (enlisted) return (await enlisted).run(statements, signal);

  const [first] = statements;
  if (first && statements.length === 1) {
    const connection = await dataSource.connect(signal);
    try {
      return [await connection.run(first, signal)];
    } finally {
      connection.release();
    }
  }

  return inOwnTransaction(dataSource, signal, (own) => own.run(statements, signal));
}

/** As `execute`, for more statements than fit in memory. `work` runs them a few at a time, and they commit together. */
export async function executeInParts(
  dataSource: DataSource,
  { transaction, signal }: Exchange,
  work: (run: (statements: BoundStatement[]) => Promise<SqlResult[]>) => Promise<void>,
): Promise<void> {
  const within = (open: OpenTransaction): Promise<void> => work((statements) => open.run(statements, signal));
  const enlisted = enlist(dataSource, { transaction, signal });
  return enlisted ? within(await enlisted) : inOwnTransaction(dataSource, signal, within);
}

async function inOwnTransaction<T>(
  dataSource: DataSource,
  signal: AbortSignal | undefined,
  work: (own: OpenTransaction) => Promise<T>,
): Promise<T> {
  const own = await OpenTransaction.begin(dataSource, signal);
  const result = await work(own).catch(async (error: unknown) => {
    await own.rollback().catch(() => undefined);
    throw error;
  });
  await own.commit();
  return result;
}
