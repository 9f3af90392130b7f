import type { Pool, PoolConfig } from 'pg';
import { codeOf, messageOf } from '../engine/errors.js';

const ignore = (): void => undefined;

/** A pool that never waits for ever, and whose broken connections fail their queries rather than the process. */
export async function createPool(url: string, config: PoolConfig = {}): Promise<Pool> {
  const { default: pg } = await import('pg');
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'arriero',
    connectionTimeoutMillis: 5_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // A connection keeps the plans that it made while the tables were tiny, so none is kept for long.
    maxLifetimeSeconds: 120,
    // A new connection must log in and plan each statement, which a burst after a lull would wait for.
    idleTimeoutMillis: 60_000,
    ...config,
  });
  pool.on('error', ignore);
  pool.on('connect', (client) => client.on('error', ignore));
  return pool;
}

/** Whether the error says that the server cannot be reached or cannot serve now, rather than that the SQL is wrong. */
export function isOutage(error: unknown): boolean {
  const code = codeOf(error);
  if (typeof code === 'string') return /^(E[A-Z_]{3,}$|08|53|57P|58|25006)/.test(code);
  return /connection|timeout|not queryable|after calling end/i.test(messageOf(error));
}

/** Whether the statement lost to another over a lock or ran out of time, and may succeed later. */
export function isContention(error: unknown): boolean {
  return ['55P03', '40P01', '40001', '57014', '25P03'].includes(codeOf(error) as string);
}
