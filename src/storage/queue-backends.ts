import { once } from 'node:events';
import type { Job, JobsOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf } from '../engine/errors.js';
import type { Log } from '../engine/ports.js';
import { createPool } from './pool.js';

export interface Closable {
  on(event: 'error', listener: (error: Error) => void): unknown;
  waitUntilReady(): Promise<unknown>;
  close(force?: boolean): Promise<void>;
}

/** What differs between BullMQ on PostgreSQL and on Redis. */
export interface QueueBackend {
  queue(name: string): Closable & {
    add(name: string, ids: string[], options: JobsOptions): Promise<unknown>;
    getWaitingCount(): Promise<number>;
  };
  worker(name: string, process: (job: Job<string[]>) => Promise<void>): Closable & { run(): Promise<void> };
  isUp(): boolean;
  close(): Promise<void>;
}

const SCHEMA = 'bullmq';
const QUEUE = { streams: { events: { maxLen: 100 } } };
// A second job is fetched while the first one's ids are being claimed.
const WORKER = { concurrency: 2, runRetryDelay: 500, autorun: false };

export async function postgresBackend(url: string): Promise<QueueBackend> {
  const { createPostgresBackend, Queue, runMigrations, Worker } = await import('bullmq');
  // Each worker keeps one connection to listen on. Jobs are disposable, so their commits need not wait for the disk.
  const connection = await createPool(url, { max: 64, idleTimeoutMillis: 2_000, pipeline: true });
  // Every queue and worker listens for its errors.
  connection.setMaxListeners(0);
  connection.on('connect', (client) => {
    client.query(`SET search_path = ${SCHEMA}; SET synchronous_commit = off`).catch(() => undefined);
  });
  const client = await connection.connect();
  try {
    await runMigrations(client, SCHEMA);
  } finally {
    client.release(true);
  }
  return {
    queue: (name) => new Queue(name, { ...QUEUE, connection }, createPostgresBackend),
    worker: (name, process) => new Worker(name, process, { ...WORKER, connection }, createPostgresBackend),
    isUp: () => true,
    close: () => connection.end(),
  };
}

async function warnOfEviction(redis: Redis, log: Log): Promise<void> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1];
  if (policy === undefined || policy === 'noeviction') return;
  const advice = 'Set its maxmemory-policy to noeviction';
  log.warn(`Redis may evict jobs, which delays deliveries until a sweep. ${advice}`, { policy });
}

export async function redisBackend(url: string, log: Log): Promise<QueueBackend> {
  const [{ Queue, Worker }, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);
  const connection = new Redis(url, {
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy: (tries) => Math.min(tries * 100, 1_000),
  });
  let away = false;
  connection.on('error', (error) => {
    if (!away) log.warn(`Redis is away, so the sweep carries the deliveries: ${messageOf(error)}`);
    away = true;
  });
  connection.on('ready', () => {
    if (away) log.info('Redis is back');
    away = false;
  });
  connection.once('ready', () => void warnOfEviction(connection, log).catch(() => undefined));
  // The router works without Redis, and the connection goes on trying.
  await once(connection, 'ready', { signal: AbortSignal.timeout(2_000) }).catch(() => undefined);
  const shared = { connection, prefix: 'arriero', skipVersionCheck: true };
  return {
    queue: (name) => new Queue(name, { ...QUEUE, ...shared }),
    worker: (name, process) => new Worker(name, process, { ...WORKER, ...shared }),
    isUp: () => connection.status === 'ready',
    close: () => Promise.resolve(connection.disconnect()),
  };
}
