import type { JobsOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import type { PoolClient } from 'pg';
import type { Log } from '../environment/log.js';
import { sleep } from '../environment/timers.js';
import { coded, errorOf, wordsOf } from '../message/coded.js';
import { messageOf } from '../message/errors.js';
import { words } from '../message/words.js';
import type { Database } from './database.js';
import { lacksPrivilege } from './failures.js';
import { Notifications } from './notifications.js';
import { createPool, RenewablePool } from './pool.js';
import { RedisConnection } from './redis-connection.js';

export interface Closable {
  on(event: 'error', listener: (error: Error) => void): unknown;
  waitUntilReady(): Promise<unknown>;
  close(force?: boolean): Promise<void>;
}

export interface FetchedJob {
  data: string[];
  moveToCompleted(result: null, token: string, fetchNext: false): Promise<unknown>;
}

/** A BullMQ worker that is asked for each job, and so needs no connection of its own to wait on. */
export interface ManualWorker extends Closable {
  getNextJob(token: string, options: { block: false }): Promise<FetchedJob | undefined>;
  startStalledCheckTimer(): Promise<void>;
}

/** What differs between BullMQ on PostgreSQL and on Redis. */
export interface QueueBackend {
  queue(
    name: string,
  ): Closable & { add(name: string, ids: string[], options: JobsOptions): Promise<unknown> };
  worker(name: string): ManualWorker;
  /** Tells every listening replica that the queue has a new job. */
  announce(name: string): void;
  /** Opens the one connection on which this replica hears of all queues' jobs, unless it is open. */
  listen(): void;
  isUp(): boolean;
  close(): Promise<void>;
}

/** Called with the name of a queue that has a new job, or with none when announcements may have been missed. */
type Wake = (name?: string) => void;

const SCHEMA = 'bullmq';
/** Jobs are disposable, so their commits need not wait for the disk. */
const SESSION = `SET search_path = ${SCHEMA}; SET synchronous_commit = off`;
/** BullMQ notifies this channel of each job that it adds, with the queue's name as the payload. */
const POSTGRES_CHANNEL = 'bullmq_jobs';
const QUEUE = { streams: { events: { maxLen: 100 } } };
const WORKER = { autorun: false, stalledInterval: 60_000 };
const QUERY_TIMEOUT_MS = 10_000;
const RELISTEN_MS = 250;

const ignore = (): void => undefined;

/** PostgreSQL asks for CREATE on the database even when IF NOT EXISTS leaves nothing to do, and many roles lack that. */
function withoutCreateSchema(client: PoolClient): Pick<PoolClient, 'query'> {
  const query = (text: string, values?: unknown[]): Promise<unknown> =>
    client.query(text.startsWith('CREATE SCHEMA IF NOT EXISTS') ? '' : text, values);
  return { query } as Pick<PoolClient, 'query'>;
}

async function migrateQueues(url: string): Promise<void> {
  const { runMigrations } = await import('bullmq');
  const pool = await createPool(url, { max: 1 });
  const client = await pool.connect();
  try {
    await client.query(SESSION);
    const { rowCount } = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [SCHEMA]);
    await runMigrations(rowCount ? withoutCreateSchema(client) : client, SCHEMA);
  } catch (error) {
    if (!lacksPrivilege(error)) throw error;
    const remedy = words(
      `Have its owner run CREATE SCHEMA ${SCHEMA} AUTHORIZATION with this role's name, or set REDIS_URL.`,
      `Pide a su dueño que ejecute CREATE SCHEMA ${SCHEMA} AUTHORIZATION con el nombre de este rol, o define REDIS_URL.`,
    );
    throw errorOf(
      coded(
        'unusable-database',
        `The role in DATABASE_URL cannot set up the job queue: ${messageOf(error)}.`,
        `El rol de DATABASE_URL no puede preparar la cola de trabajos: ${wordsOf(error).es}.`,
        remedy,
      ),
      {
        cause: error,
      },
    );
  } finally {
    client.release(true);
    await pool.end();
  }
}

async function keepListening(notifications: Notifications, wake: Wake, signal: AbortSignal): Promise<void> {
  const isWanted = (): boolean => !signal.aborted;
  while (isWanted()) {
    try {
      const subscription = await notifications.subscribe(POSTGRES_CHANNEL, wake);
      // A close that came while the driver was loading found no connection to end.
      if (!isWanted()) return await subscription.end();
      wake();
      await subscription.lost;
    } catch {
      // The database's health check reports the outage.
    }
    await sleep(RELISTEN_MS, signal);
  }
}

interface PostgresOptions {
  /** The size of the pool that all queues share. */
  connections?: number;
  wake?: Wake;
  /** Says when the connections must be replaced. */
  database?: Pick<Database, 'onRenewal'>;
}

export async function postgresBackend(
  url: string,
  { connections = 1, wake = ignore, database }: PostgresOptions = {},
): Promise<QueueBackend> {
  const { createPostgresBackend, Queue, Worker } = await import('bullmq');
  await migrateQueues(url);
  const connection = await createPool(url, {
    max: connections,
    pipeline: true,
    query_timeout: QUERY_TIMEOUT_MS,
  });
  // Every queue and worker listens for its errors.
  connection.setMaxListeners(0);
  connection.on('connect', (client) => {
    client.query(SESSION).catch(ignore);
  });
  const pool = new RenewablePool(connection);
  const notifications = new Notifications(() => url, 'arriero jobs');
  const stopRenewing = database?.onRenewal(() => {
    pool.abort();
    notifications.disconnect();
  });
  const closing = new AbortController();
  let listening: Promise<void> | undefined;
  // A worker asks for a blocking connection through the factory's third argument. Dropping it keeps each worker from
  // opening one.
  const withoutListener: typeof createPostgresBackend = (name, options) =>
    createPostgresBackend(name, options);
  return {
    queue: (name) => new Queue(name, { ...QUEUE, connection }, createPostgresBackend),
    worker: (name) => new Worker(name, null, { ...WORKER, connection }, withoutListener),
    announce: ignore,
    listen: () => void (listening ??= keepListening(notifications, wake, closing.signal)),
    isUp: () => true,
    async close() {
      stopRenewing?.();
      closing.abort();
      notifications.disconnect();
      await Promise.all([listening, connection.end()]);
    },
  };
}

async function warnOfEviction(redis: Redis, log: Log): Promise<void> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1];
  if (policy === undefined || policy === 'noeviction') return;
  const advice = 'Set its maxmemory-policy to noeviction';
  log.warn(`Redis may evict jobs, which delays deliveries until a sweep. ${advice}`, { policy });
}

export async function redisBackend(
  url: string,
  installation: string,
  log: Log,
  wake: Wake,
): Promise<QueueBackend> {
  const { createRedisBackend, Queue, Worker } = await import('bullmq');
  const options = {
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy: (tries: number) => Math.min(tries * 100, 1_000),
  };
  const redis = await RedisConnection.open(url, options, (cause) => {
    if (cause === undefined) log.info('Redis is back');
    else log.warn(`Redis is away, so the sweep carries the deliveries: ${cause}`);
  });
  const connection = redis.client;
  const checkEviction = (): void => void warnOfEviction(connection, log).catch(ignore);
  if (connection.status === 'ready') checkEviction();
  else connection.once('ready', checkEviction);
  // A job holds ids of one database's rows, so a router with another database must never take it.
  const prefix = `arriero:${installation}`;
  const shared = { connection, prefix, skipVersionCheck: true };
  const channel = `${prefix}:jobs`;
  let subscriber: Redis | undefined;
  const subscribe = (): Redis => {
    const client = connection.duplicate({ autoResubscribe: false });
    client.on('error', ignore);
    client.on('message', (_channel: string, name: string) => wake(name));
    client.on('ready', () => void client.subscribe(channel).then(() => wake(), ignore));
    return client;
  };
  connection.on('ready', () => {
    // The subscriber may still be on the server that this connection has just left.
    if (subscriber?.status === 'ready') subscriber.disconnect(true);
    wake();
  });
  const withoutListener: typeof createRedisBackend = (name, options) => createRedisBackend(name, options);
  return {
    queue: (name) => new Queue(name, { ...QUEUE, ...shared }),
    worker: (name) => new Worker(name, null, { ...WORKER, ...shared }, withoutListener),
    announce: (name) => void connection.publish(channel, name).catch(ignore),
    listen: () => void (subscriber ??= subscribe()),
    isUp: () => redis.isUp,
    close() {
      subscriber?.disconnect();
      return Promise.resolve(redis.close());
    },
  };
}
