import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Pool, PoolClient, QueryResult, QueryResultRow } from 'pg';
import { codeOf, messageOf, RouteError } from '../engine/errors.js';
import { showUri } from '../engine/loading/uri.js';
import { Log, type Service } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { within } from '../engine/within.js';
import { EmbeddedPostgres } from './embedded/embedded-postgres.js';
import { createPool, isContention, isOutage } from './pool.js';

/** With a name, it is prepared once per connection. */
export interface Statement {
  name?: string;
  text: string;
  values?: unknown[];
}

const START_PATIENCE_MS = 15_000;
const PROBE_PATIENCE_MS = 250;
const QUERY_TIMEOUT_MS = 20_000;

// A 2xx means committed to disk, whatever the server's default; and a frozen replica soon loses its locks.
const SESSION = `
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
  SET default_transaction_isolation = 'read committed';
  SET idle_in_transaction_session_timeout = '5s';
  SET statement_timeout = '15s';
  SET jit = off`;

// The hot statements only ever follow keys. With scans ruled out, a plan made for tiny tables suits large ones.
const KEYED_SESSION = `${SESSION};
  SET lock_timeout = '1s'; SET plan_cache_mode = force_generic_plan;
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off`;

async function poolOf(url: string, max: number, session: string): Promise<Pool> {
  const pool = await createPool(url, { max, pipeline: true, query_timeout: QUERY_TIMEOUT_MS });
  return pool.on('connect', (client) => void client.query(session).catch(() => undefined));
}

const AWAY = 'org.springframework.jdbc.CannotGetJdbcConnectionException';

/** Whether the database failed as a whole, rather than over something in the statement. */
export function failsEveryone(error: unknown): boolean {
  return error instanceof RouteError && error.javaClass === AWAY;
}

/**
 * `column = value`, for a join that must look its rows up. Given the plain form and a table that was empty
 * when analysed, the planner reads the whole of an index instead, and goes on doing so as the table grows.
 */
export function keyed(column: string, value: string): string {
  return `${column} = ANY (ARRAY[${value}])`;
}

/** Rows as one array a field, which is how a statement takes a batch. */
export function columnsOf<Row>(rows: Row[], ...fields: (keyof Row)[]): unknown[][] {
  return fields.map((field) => rows.map((row) => row[field]));
}

export function embeddedFolder(settings: Settings): string {
  return join(settings.values.ARRIERO_DATA, 'postgres');
}

/** The ledger's database: the one at DATABASE_URL, or else an embedded cluster. Starting it migrates it. */
@Injectable()
export class Database implements Service {
  /** Known once started. */
  url = '';
  readonly lasting = true;
  private pool: Pool | undefined;
  /** For `together`. Its own connections spare each transaction the settings. */
  private keyedPool: Pool | undefined;
  private embedded: EmbeddedPostgres | undefined;
  /** While the database is away, the one call that is finding out whether it is back. */
  private probe: Promise<unknown> | undefined;
  private away = false;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  get started(): boolean {
    return this.pool !== undefined;
  }

  async start(url = this.settings.values.DATABASE_URL): Promise<void> {
    if (url !== undefined) this.url = url;
    else this.url = await (this.embedded = new EmbeddedPostgres(embeddedFolder(this.settings))).start();

    this.keyedPool = await poolOf(this.url, 12, KEYED_SESSION);
    this.pool = await poolOf(this.url, 12, SESSION);
    await this.reach(this.pool);
    const { migrate } = await import('./migrate.js');
    await migrate(this.url);
  }

  async stop(): Promise<void> {
    const { pool, keyedPool, embedded } = this;
    this.pool = this.keyedPool = this.embedded = undefined;
    await Promise.all([pool?.end(), keyedPool?.end()]);
    await this.probe;
    await embedded?.stop();
  }

  async query<Row extends QueryResultRow>(statement: Statement | string, values?: unknown[]): Promise<Row[]> {
    const config = typeof statement === 'string' ? { text: statement, values } : statement;
    return this.withClient(this.pool, async (client) => (await client.query<Row>(config)).rows);
  }

  /** Commits what `work` did, or none of it. It must not wait on anything but the database. */
  transaction<T>(work: (client: PoolClient) => Promise<T>): Promise<T> {
    return this.withClient(this.pool, async (client) => {
      await client.query('BEGIN');
      const result = await work(client);
      await client.query('COMMIT');
      return result;
    });
  }

  /**
   * Runs the statements as one transaction in one round trip, and gives the rows of each. Each sees what the
   * earlier ones did and waited for. COMMIT travels with them, so a frozen process never holds their locks.
   */
  together<Rows extends unknown[]>(...statements: Statement[]): Promise<{ [N in keyof Rows]: Rows[N][] }> {
    return this.withClient(this.keyedPool, async (client) => {
      const isAlone = statements.length === 1;
      const all = isAlone ? statements : [{ text: 'BEGIN' }, ...statements, { text: 'COMMIT' }];
      const { stream } = client.connection;
      stream.cork();
      const sent = all.map((statement): Promise<QueryResult> => client.query(statement));
      stream.uncork();
      const results = await Promise.all(sent);
      return (isAlone ? results : results.slice(1, -1)).map(({ rows }): unknown[] => rows) as {
        [N in keyof Rows]: Rows[N][];
      };
    });
  }

  private async withClient<T>(pool: Pool | undefined, work: (client: PoolClient) => Promise<T>): Promise<T> {
    let client: PoolClient | undefined;
    try {
      if (!pool) throw new Error('No connection: the database is not started');
      if (this.away) await this.awaitReturn(pool);
      client = await pool.connect();
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls back whatever it had begun.
      client?.release(true);
      throw this.explain(error);
    }
  }

  /** A server that hangs, rather than refuses, would otherwise keep every sender waiting for its timeouts. */
  private async awaitReturn(pool: Pool): Promise<void> {
    this.probe ??= this.tryAgain(pool).finally(() => (this.probe = undefined));
    await within(PROBE_PATIENCE_MS, this.probe);
    if (this.away) throw new Error('No connection yet');
  }

  private async tryAgain(pool: Pool): Promise<void> {
    try {
      await pool.query('SELECT');
    } catch (error) {
      // Nobody else will bring back an embedded server that has died.
      if (codeOf(error) === 'ECONNREFUSED') await this.embedded?.start().catch(() => undefined);
      return;
    }
    this.away = false;
    this.log.info('The database is back');
  }

  private explain(error: unknown): unknown {
    if (error instanceof RouteError) return error;
    const details = { cause: error, blame: 'unavailable', retryAfterMs: 2_000 } as const;
    if (isContention(error)) {
      const message = 'The database is busy. Send the message again.';
      return new RouteError('org.springframework.dao.TransientDataAccessException', message, details);
    }
    if (!isOutage(error)) return error;
    if (!this.away && this.pool) this.log.warn(`The database is away: ${messageOf(error)}`);
    this.away = true;
    const message = 'The database is away. Send the message again later.';
    return new RouteError(AWAY, message, details);
  }

  /** Waits a little for a server that is starting beside us. A wrong password or name fails at once. */
  private async reach(pool: Pool): Promise<void> {
    const deadline = Date.now() + START_PATIENCE_MS;
    for (let tries = 0; ; tries++) {
      try {
        await pool.query('SELECT');
        return;
      } catch (error) {
        const problem = `Cannot use the database at ${showUri(this.url)}: ${messageOf(error)}.`;
        if (!isOutage(error) || Date.now() > deadline) {
          throw new Error(`${problem} Check DATABASE_URL, or unset it to use the embedded one.`, {
            cause: error,
          });
        }
        if (tries === 0) this.log.warn(`${problem} Trying for ${START_PATIENCE_MS / 1000} s.`);
        await pause(250);
      }
    }
  }
}
