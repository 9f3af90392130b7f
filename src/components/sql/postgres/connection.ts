import { connect } from 'node:net';
import type { CustomTypesConfig, PoolClient, QueryArrayConfig, QueryArrayResult } from 'pg';
import { RouteError } from '../../../message/errors.js';
import type { ValueMap } from '../../../message/values.js';
import { socketOf } from '../../../storage/client-socket.js';
import { isBroken, sqlStateOf } from '../../../storage/failures.js';
import {
  columnTypesOf,
  rowOf,
  type BoundStatement,
  type Connection,
  type SqlResult,
} from '../data-source.js';
import {
  abortFailure,
  driverFault,
  notCommitted,
  transactionAborted,
  UNCATEGORIZED,
  unlessAborted,
} from '../failures.js';
import { statementFailure } from './failures.js';
import { JoinableInsert } from './joined-insert.js';
import { isPlainText, MAX_PARAMETERS, readerFor, toParameter } from './values.js';

const MAX_PREPARED = 200;
/** Fewer rows than this would not repay the look at their table. */
const FEWEST_JOINED = 20;
const CHANGES_ROWS = /^\s*(insert|update|delete|merge)\b/i;
const AFTER_FAILURE = '25P02';
const CANCEL_REQUEST = 80_877_102;
/** A prepared statement that the server no longer has, or whose columns have changed under it. */
const OUTDATED = new Set(['26000', '0A000']);

const plain = (text: string): BoundStatement => ({ pieces: [text], values: [] });
const SAVEPOINT = plain('SAVEPOINT arriero_batch');
const UNDO = plain('ROLLBACK TO arriero_batch');
const RELEASE = plain('RELEASE arriero_batch');

/** The names of one connection's prepared statements, by text and parameter types. */
class PreparedNames {
  private readonly names = new Map<string, string>();
  private given = 0;

  /**
   * Returns undefined once the connection holds as many statements as it may, so that generated SQL cannot grow the
   * server's memory.
   */
  of(key: string): string | undefined {
    if (!this.names.has(key) && this.given < MAX_PREPARED) this.names.set(key, `route_${++this.given}`);
    return this.names.get(key);
  }

  forget(key: string): boolean {
    return this.names.delete(key);
  }
}

const preparedOn = new WeakMap<PoolClient, PreparedNames>();

const texts = new WeakMap<readonly string[], string>();

function textOf(pieces: readonly string[]): string {
  const text = texts.get(pieces) ?? pieces.reduce((sql, piece, index) => `${sql} $${index} ${piece}`);
  texts.set(pieces, text);
  return text;
}

interface Query {
  query: QueryArrayConfig;
  /** What its prepared name is kept under. */
  key: string;
  statement: BoundStatement;
}

function resultOf(
  { command, fields, rows, rowCount }: QueryArrayResult,
  { keys }: BoundStatement,
): SqlResult {
  if (fields.length === 0) return { updated: rowCount ?? 0 };
  const columns = fields.map(({ name }) => name);
  const typed = fields.filter(({ dataTypeID }) => !isPlainText(dataTypeID));
  const types = new Map(typed.map(({ name, dataTypeID }) => [name.toLowerCase(), dataTypeID]));
  const toRow = (values: unknown[]): ValueMap => {
    const row = rowOf(columns, values);
    columnTypesOf.set(row, types);
    return row;
  };
  const givesKeys = keys && command !== 'SELECT';
  return givesKeys ? { updated: rows.length, keys: rows.map(toRow) } : { columns, rows: rows.map(toRow) };
}

/** Asks for the generated keys as the JDBC driver does: with no columns named, for the whole row. */
function returning(sql: string, columns: readonly string[]): string {
  const code = sql.replace(/'[^']*'|"[^"]*"|--.*|\/\*[^]*?\*\//g, ' ');
  if (!/^\s*(insert|update|delete)\b/i.test(code) || /\breturning\b/i.test(code)) return sql;
  const quoted = columns.map((name) => `"${name.replaceAll('"', '""')}"`);
  return `${sql}\nRETURNING ${quoted.join() || '*'}`;
}

/**
 * Closing a connection does not stop its statement, which could still commit much later. pg has no documented way to
 * cancel one, so this reads the session's key from two undocumented fields and sends PostgreSQL's own CancelRequest.
 * `pg_cancel_backend` would need a second login, which a server with no free connection refuses.
 */
function cancelStatement(client: PoolClient): void {
  const { host, port, processID, secretKey } = client as PoolClient & {
    processID: number;
    secretKey: number;
  };
  const request = Buffer.alloc(16);
  [16, CANCEL_REQUEST, processID, secretKey].forEach((word, index) => request.writeInt32BE(word, index * 4));
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.setTimeout(5_000, () => socket.destroy());
  socket.on('error', () => socket.destroy()).end(request);
}

export class PostgresConnection implements Connection {
  private readonly prepared: PreparedNames;
  private inTransaction = false;
  /** What made the connection unfit for any further use. */
  private lost: RouteError | undefined;
  /** The error that aborted the transaction. It is given as the cause when later statements are refused. */
  private abortedBy: RouteError | undefined;
  private readonly onError = (error: Error): void => {
    this.lost ??= statementFailure(error);
  };

  constructor(
    private readonly client: PoolClient,
    private readonly infersText: boolean,
  ) {
    this.prepared = preparedOn.get(client) ?? new PreparedNames();
    preparedOn.set(client, this.prepared);
    client.on('error', this.onError);
  }

  async run(
    statement: BoundStatement,
    signal: AbortSignal | undefined,
    mayRepeat = true,
  ): Promise<SqlResult> {
    const { query, key } = this.queryOf(statement);
    try {
      return resultOf(await this.send(query, signal), statement);
    } catch (error) {
      const isOutdated = OUTDATED.has(sqlStateOf(error) ?? '') && this.prepared.forget(key);
      if (isOutdated && mayRepeat && !this.inTransaction) return this.run(statement, signal, false);
      throw this.failure(error);
    }
  }

  /**
   * Sends many statements in one write, without waiting for each answer. After a failure the server refuses the rest
   * of a transaction, so none takes effect that would not have run one by one. A COMMIT or a ROLLBACK among them would
   * end that refusal, which is why only statements that change rows go this way.
   */
  async runTogether(
    statements: BoundStatement[],
    signal: AbortSignal | undefined,
  ): Promise<SqlResult[] | undefined> {
    if (!this.inTransaction || !statements.every(({ pieces }) => CHANGES_ROWS.test(pieces[0] ?? '')))
      return undefined;
    return (
      (await this.runJoined(statements, signal)) ??
      this.sendAll(
        statements.map((statement) => this.queryOf(statement)),
        signal,
      )
    );
  }

  async begin(signal: AbortSignal | undefined): Promise<void> {
    this.inTransaction = true;
    await this.command('BEGIN', signal);
  }

  async commit(signal: AbortSignal | undefined): Promise<void> {
    const done = await this.command('COMMIT', signal);
    this.inTransaction = false;
    if (done === 'COMMIT') return;
    const reason = 'a statement failed earlier, and PostgreSQL then rolls back the whole transaction';
    throw notCommitted(reason, this.abortedBy);
  }

  async rollback(): Promise<void> {
    await this.command('ROLLBACK', undefined);
    this.inTransaction = false;
  }

  /**
   * Returns the connection to the pool. If a transaction is still open on it, as after a route's own BEGIN, it is
   * closed instead, or the next borrower would inherit that.
   */
  release(): void {
    const isUnfit = this.lost !== undefined || this.inTransaction;
    if (!isUnfit) this.client.off('error', this.onError);
    this.client.release(isUnfit);
    // The driver would first wait for the statements on their way, which a frozen server never answers.
    if (this.lost) socketOf(this.client).destroy();
  }

  private async command(text: string, signal: AbortSignal | undefined): Promise<string> {
    try {
      return (await this.send({ text, rowMode: 'array' }, signal)).command;
    } catch (error) {
      throw this.failure(error);
    }
  }

  private async sendAll(queries: Query[], signal: AbortSignal | undefined): Promise<SqlResult[]> {
    const write = (): Promise<SqlResult[]> => {
      const { stream } = this.client.connection;
      stream.cork();
      const results = queries.map(({ query, statement }) =>
        this.client.query(query).then((sent) => resultOf(sent, statement)),
      );
      stream.uncork();
      return Promise.all(results);
    };
    try {
      return await this.whileWanted(write, signal);
    } catch (error) {
      if (OUTDATED.has(sqlStateOf(error) ?? '')) for (const { key } of queries) this.prepared.forget(key);
      throw this.failure(error);
    }
  }

  /**
   * Stores the rows of a batch with as few INSERTs as will hold them. It gives undefined, with nothing changed, if they
   * must go one by one. That includes a batch with a bad row, since a joined INSERT may not blame the first of several.
   */
  private async runJoined(
    statements: BoundStatement[],
    signal: AbortSignal | undefined,
  ): Promise<SqlResult[] | undefined> {
    const insert = statements.length >= FEWEST_JOINED ? JoinableInsert.of(statements) : undefined;
    if (!insert) return undefined;
    const plainTable = await this.run(insert.tableCheck, signal);
    if (!('rows' in plainTable) || plainTable.rows.length === 0) return undefined;
    const joined = insert
      .join(statements)
      .map((each) => this.queryOf(each, (types) => insert.isRegular(each, types)));
    try {
      const results = await this.sendAll([this.queryOf(SAVEPOINT), ...joined, this.queryOf(RELEASE)], signal);
      return results.slice(1, -1);
    } catch (error) {
      if (!(error instanceof RouteError && error.blame === 'refused')) throw error;
      await this.sendAll(
        [UNDO, RELEASE].map((each) => this.queryOf(each)),
        signal,
      );
      this.abortedBy = undefined;
      return undefined;
    }
  }

  private queryOf(statement: BoundStatement, isWorthPreparing?: (types: number[]) => boolean): Query {
    if (statement.values.length > MAX_PARAMETERS) {
      const message = `A statement takes at most ${MAX_PARAMETERS} values, and this has ${statement.values.length}.`;
      throw new RouteError(UNCATEGORIZED, message, { blame: 'invalid' });
    }
    const parameters = statement.values.map((value) => toParameter(value, this.infersText));
    const types = parameters.map(([type]) => type);
    const written = textOf(statement.pieces);
    const text = statement.keys ? returning(written, statement.keys) : written;
    const key = `${types.join()} ${text}`;
    const query = {
      text,
      name: isWorthPreparing?.(types) === false ? undefined : this.prepared.of(key),
      values: parameters.map(([, value]) => value),
      rowMode: 'array' as const,
      queryMode: 'extended',
      // pg has no documented way to give the parameters' types. It reads them from this option, which is documented
      // only for the columns' readers, so the value serves as both.
      types: Object.assign(types, { getTypeParser: readerFor }) as CustomTypesConfig,
    };
    return { query, key, statement };
  }

  private async send(query: QueryArrayConfig, signal: AbortSignal | undefined): Promise<QueryArrayResult> {
    const result = await this.whileWanted(() => this.client.query(query), signal);
    if (result.command === 'BEGIN' || result.command === 'START') this.inTransaction = true;
    return result;
  }

  private whileWanted<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    if (this.lost) throw this.lost;
    if (signal?.aborted) throw abortFailure(signal);
    return unlessAborted(work(), signal, () => {
      if (signal) this.lost = abortFailure(signal);
      cancelStatement(this.client);
    });
  }

  private failure(error: unknown): RouteError {
    if (error instanceof RouteError) return error;
    if (this.abortedBy && sqlStateOf(error) === AFTER_FAILURE) return transactionAborted(this.abortedBy);
    // Neither the server nor the socket failed, so the fault is on this side. It may have left a statement half sent.
    if (sqlStateOf(error) === undefined && !isBroken(this.client)) {
      this.lost ??= driverFault(error);
      return this.lost;
    }
    const failure = statementFailure(error);
    this.abortedBy = failure;
    if (failure.blame === 'unavailable') this.lost ??= failure;
    return failure;
  }
}
