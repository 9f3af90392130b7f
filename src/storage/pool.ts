import { setTimeout as pause } from 'node:timers/promises';
import type { Pool, PoolClient, PoolConfig } from 'pg';
import { loadClientClass, socketOf } from './client-socket.js';
import { isBroken, isTooManyConnections } from './failures.js';

const CONNECT_PATIENCE_MS = 5_000;
const CROWDED_RETRY_MS = 50;

const ignore = (): void => undefined;

// The driver reads times in the ISO style only, and a server that rounds doubles would change values. A server's own
// zone is the one that its machine had when it was set up, so it gives way to UTC. One that was chosen for the
// database, the role or the connection stays.
const SESSION_SETTINGS = `SET DateStyle = ISO; SET extra_float_digits = 3;
  SELECT set_config(name, 'UTC', false) FROM pg_settings
  WHERE name = 'TimeZone' AND source NOT IN ('database', 'user', 'database user', 'client')`;

/** Makes a commit wait for the disk, whatever the server's default. A stricter setting stays. */
export const DURABLE_COMMITS = `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** A pool that never waits for ever, and whose broken connections fail their queries rather than the process. */
export async function createPool(url: string, config: PoolConfig = {}): Promise<Pool> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({
    Client: await loadClientClass(),
    connectionString: url,
    application_name: 'arriero',
    connectionTimeoutMillis: CONNECT_PATIENCE_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // A connection keeps the plans that it made while the tables were tiny, so none is kept for long.
    maxLifetimeSeconds: 120,
    // A new connection must log in and plan each statement, which a burst after a lull would wait for.
    idleTimeoutMillis: 60_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, though its types do not say so.
    onConnect: (client) => client.query(SESSION_SETTINGS),
    ...config,
  });
  pool.on('error', ignore);
  pool.on('connect', (client) => client.on('error', ignore));
  return pool;
}

/** A pool whose connections can all be replaced, as they must be once the server has changed under them. */
export class RenewablePool {
  private readonly open = new Set<PoolClient>();
  private readonly borrowed = new Set<PoolClient>();
  private readonly retired = new WeakSet<PoolClient>();

  constructor(readonly pool: Pool) {
    pool.on('connect', (client) => {
      this.open.add(client);
      client.once('end', () => this.open.delete(client));
    });
    pool.on('acquire', (client) => this.borrowed.add(client));
    pool.on('release', (_error, client) => {
      this.borrowed.delete(client);
      if (this.retired.has(client)) socketOf(client).destroy();
    });
  }

  get isEmpty(): boolean {
    return [...this.open].every(isBroken);
  }

  /** Whether a borrower would have to wait for another to finish. */
  get isExhausted(): boolean {
    return this.borrowed.size > 0 && this.pool.totalCount >= this.pool.options.max;
  }

  get onLoan(): PoolClient[] {
    return [...this.borrowed];
  }

  async borrow(): Promise<PoolClient> {
    const deadline = performance.now() + CONNECT_PATIENCE_MS;
    for (;;) {
      try {
        const client = await this.pool.connect();
        if (!isBroken(client)) return client;
        client.release(true);
      } catch (error) {
        // A server that takes no more connections still serves those that we have, so one of them will do.
        if (!isTooManyConnections(error) || this.isEmpty || performance.now() > deadline) throw error;
        await pause(CROWDED_RETRY_MS);
      }
    }
  }

  /** No connection that is open now is lent again. Those on loan finish their work first. */
  retire(): void {
    for (const client of this.open) {
      if (this.borrowed.has(client)) this.retired.add(client);
      else socketOf(client).destroy();
    }
  }

  /** Closes every connection now, which fails the statements that wait on them. */
  abort(): void {
    for (const client of this.open) socketOf(client).destroy();
  }
}
