import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { PoolClient } from 'pg';
import type { Dependency, Service } from '../engine/runtime/service.js';
import { Log } from '../environment/log.js';
import { Settings } from '../environment/settings.js';
import { explained } from '../message/coded.js';
import { codeOf, RouteError } from '../message/errors.js';
import { words, type Words } from '../message/words.js';
import { connectionShares, type ConnectionShares } from './connection-shares.js';
import { DatabaseHealth } from './database-health.js';
import { EmbeddedPostgres } from './embedded/embedded-postgres.js';
import { isBroken, isContention, isServerFault, sqlStateOf } from './failures.js';
import { reachDatabase } from './startup-checks.js';
import { createPool, DURABLE_COMMITS, RenewablePool } from './pool.js';
import { Queryable, type PoolName } from './queryable.js';
import { WriteProbe } from './write-probe.js';

const QUERY_TIMEOUT_MS = 20_000;

// A 2xx means committed to disk, whatever the server's default; and a frozen replica soon loses its locks.
const SESSION = `
  ${DURABLE_COMMITS};
  SET default_transaction_isolation = 'read committed';
  SET idle_in_transaction_session_timeout = '5s';
  SET statement_timeout = '15s';
  SET TimeZone = 'UTC'; SET IntervalStyle = postgres; SET standard_conforming_strings = on;
  SET jit = off`;

// The hot statements only ever follow keys. With scans ruled out, a plan made for tiny tables suits large ones.
const KEYED_SESSION = `${SESSION};
  SET lock_timeout = '1s'; SET plan_cache_mode = force_generic_plan;
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off`;

const ABOUT = `SELECT id, current_setting('search_path') AS path FROM instalacion`;

async function poolOf(url: string, max: number, session: string): Promise<RenewablePool> {
  const pool = await createPool(url, { max, pipeline: true, query_timeout: QUERY_TIMEOUT_MS });
  pool.on('connect', (client) => void client.query(session).catch(() => undefined));
  return new RenewablePool(pool);
}

const AWAY = 'org.springframework.jdbc.CannotGetJdbcConnectionException';

const BUSY = 'org.springframework.dao.TransientDataAccessException';

function unavailable(javaClass: string, reason: Words, cause?: unknown): RouteError {
  const error = new RouteError(javaClass, reason.en, { cause, blame: 'unavailable', retryAfterMs: 2_000 });
  return explained(error, [{ code: 'unavailable', ...reason }]);
}

function away(cause?: unknown): RouteError {
  return unavailable(
    AWAY,
    words(
      'The database is away. Send the message again later.',
      'La base de datos no está disponible. Envía el mensaje de nuevo más tarde.',
    ),
    cause,
  );
}

/** Whether the database failed as a whole, rather than over something in the statement. */
export function isDatabaseAway(error: unknown): boolean {
  return error instanceof RouteError && error.javaClass === AWAY;
}

/**
 * `column = value`, for a join that must look its rows up. Given the plain form and a table that was empty
 * when analysed, the planner reads the whole of an index instead, and goes on doing so as the table grows.
 */
export function keyed(column: string, value: string): string {
  return `${column} = ANY (ARRAY[${value}])`;
}

export function embeddedFolder(settings: Settings): string {
  return join(settings.values.ARRIERO_DATA, 'postgres');
}

/** The ledger's database: the one at DATABASE_URL, or else an embedded cluster. Starting it migrates it. */
@Injectable()
export class Database extends Queryable implements Service {
  /** Known once started. */
  url = '';
  /** The id of this database among all of Arriero's, while it is started. */
  installation: string | undefined;
  readonly lasting = true;
  private pool: RenewablePool | undefined;
  /** The pool of `pipelined`. Its connections keep the planner's settings, so that no transaction has to set them. */
  private keyedPool: RenewablePool | undefined;
  private embedded: EmbeddedPostgres | undefined;
  private health: DatabaseHealth | undefined;
  /** The search path that connections start with, and the schema that stands before it on those that have one. */
  private searchPath = '';
  private readonly schemas = new WeakMap<PoolClient, string | undefined>();
  private readonly renewals = new Set<() => void>();

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    super();
  }

  get started(): boolean {
    return this.pool !== undefined;
  }

  get shares(): ConnectionShares {
    return connectionShares(this.settings.values);
  }

  async start(url = this.settings.values.DATABASE_URL): Promise<void> {
    if (url !== undefined) this.url = url;
    else this.url = await (this.embedded = new EmbeddedPostgres(embeddedFolder(this.settings))).start();

    await reachDatabase(this.url, this.log);
    this.keyedPool = await poolOf(this.url, this.shares.keyed, KEYED_SESSION);
    this.pool = await poolOf(this.url, this.shares.general, SESSION);
    const pools = [this.pool, this.keyedPool];
    const { migrate } = await import('./migrate.js');
    await migrate(this.url);
    const [about] = await this.query<{ id: string; path: string }>(ABOUT);
    this.installation = about?.id;
    this.searchPath = about?.path ?? '';
    this.health = new DatabaseHealth(new WriteProbe(this.url), pools, this.log, {
      renew: () => this.renewals.forEach((renew) => renew()),
      // Nobody else will bring back an embedded server that has died.
      revive: async () => this.embedded?.start(),
    });
  }

  async stop(): Promise<void> {
    const { pool, keyedPool, embedded, health } = this;
    this.pool = this.keyedPool = this.embedded = this.health = this.installation = undefined;
    await health?.stop();
    await Promise.all([pool?.pool.end(), keyedPool?.pool.end()]);
    await embedded?.stop();
  }

  /** Tries a commit now. Gives the reason why the ledger cannot commit, or undefined if it can. */
  async whyUnfit(): Promise<string | undefined> {
    return this.health ? this.health.whyUnfit() : 'It is not started';
  }

  async checkDependency(): Promise<Dependency> {
    const whyUnready = await this.whyUnfit();
    return { name: 'database', isUp: whyUnready === undefined, whyUnready };
  }

  /** Calls `renew` whenever connections made so far may be dead, read-only or to a former primary. */
  onRenewal(renew: () => void): () => void {
    this.renewals.add(renew);
    return () => void this.renewals.delete(renew);
  }

  /** With a `schema`, names are looked for there first, and then where they would be without it. */
  async lend<T>(pool: PoolName, work: (client: PoolClient) => Promise<T>, schema?: string): Promise<T> {
    const client = await this.borrow(pool === 'keyed' ? this.keyedPool : this.pool);
    try {
      if (this.schemas.get(client) !== schema) await this.enter(client, schema);
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      const explained = this.explain(error, client);
      // Closing the connection rolls back whatever it had begun.
      client.release(true);
      throw explained;
    }
  }

  /** It is awaited rather than pipelined, so that if it fails, nothing runs against another ledger's tables. */
  private async enter(client: PoolClient, schema: string | undefined): Promise<void> {
    const path =
      schema === undefined ? this.searchPath : `${client.escapeIdentifier(schema)}, ${this.searchPath}`;
    await client.query(`SELECT set_config('search_path', $1, false)`, [path]);
    this.schemas.set(client, schema);
  }

  private async borrow(pool: RenewablePool | undefined): Promise<PoolClient> {
    if (!pool) throw away(new Error('The database is not started'));
    if (this.health?.isShut && !(await this.health.reopens())) throw away();
    try {
      return await pool.borrow();
    } catch (error) {
      // The pool's own time-out has no code. It says nothing of the server, which the health check watches anyway.
      if (pool.isExhausted && codeOf(error) === undefined && !this.health?.isShut) {
        const message = words(
          "The database is busy: all of this replica's connections are in use. Send the message again.",
          'La base de datos está ocupada: todas las conexiones de esta réplica están en uso. Envía el mensaje de nuevo.',
        );
        throw unavailable(AWAY, message, error);
      }
      this.health?.suspect(error);
      throw away(error);
    }
  }

  /** The database is blamed only for what its server reported, or for a connection that broke. The rest is a bug. */
  private explain(error: unknown, client: PoolClient): unknown {
    if (error instanceof RouteError) return error;
    if (isContention(error))
      return unavailable(
        BUSY,
        words(
          'The database is busy. Send the message again.',
          'La base de datos está ocupada. Envía el mensaje de nuevo.',
        ),
        error,
      );
    const isOutage = sqlStateOf(error) === undefined ? isBroken(client) : isServerFault(error);
    if (!isOutage) return error;
    this.health?.suspect(error);
    return away(error);
  }
}
