import { setTimeout as pause } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Job } from 'bullmq';
import { messageOf } from '../engine/errors.js';
import { Log, type Service } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { Database } from './database.js';
import { postgresBackend, redisBackend, type Closable, type QueueBackend } from './queue-backends.js';

/** One BullMQ queue. Its jobs are hints that carry ids: a lost or doubled one costs only time. */
export interface JobQueue {
  /** Resolves whether or not the job got through. */
  add(ids: string[]): Promise<void>;
  /** False also when the queue cannot be asked. */
  hasWaiting(): Promise<boolean>;
  /** Gives the function that stops it. */
  consume(take: (ids: string[]) => Promise<void>): () => Promise<void>;
}

const PATIENCE_MS = 2_000;
const JOB = { removeOnComplete: true, removeOnFail: true };

/** A client that waits for its server to return must not make us wait with it. */
async function briefly<T>(work: Promise<T>, otherwise: T): Promise<T> {
  const done = new AbortController();
  try {
    return await Promise.race([work, pause(PATIENCE_MS, otherwise, { signal: done.signal })]);
  } catch {
    return otherwise;
  } finally {
    done.abort();
  }
}

/** Closing what is still connecting would leave its connection behind. */
async function close(client: Closable): Promise<void> {
  await briefly<unknown>(client.waitUntilReady(), undefined);
  await client.close();
}

/** BullMQ, on Redis when REDIS_URL is set and otherwise on the ledger's database. Use it after the Database. */
@Injectable()
export class JobQueues implements Service {
  private backend: QueueBackend | undefined;
  private readonly closers: (() => Promise<void>)[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    const { REDIS_URL } = this.settings.values;
    this.backend = await (REDIS_URL ? redisBackend(REDIS_URL, this.log) : postgresBackend(this.database.url));
  }

  async stop(): Promise<void> {
    await Promise.all(this.closers.splice(0).map((close) => briefly(close(), undefined)));
    if (this.backend) await briefly(this.backend.close(), undefined);
    this.backend = undefined;
  }

  /** Undefined when Redis is not in use. */
  get redisIsUp(): boolean | undefined {
    return this.settings.values.REDIS_URL ? this.backend?.isUp() : undefined;
  }

  open(name: string): JobQueue {
    const { backend } = this;
    if (!backend) throw new Error('The job queues are not started.');
    const note = (error: unknown): void => this.log.debug(`Queue ${name}: ${messageOf(error)}`);
    const queue = backend.queue(name);
    queue.on('error', note);
    this.closers.push(() => close(queue));

    return {
      async add(ids) {
        if (backend.isUp()) await briefly<unknown>(queue.add('ids', ids, JOB).catch(note), undefined);
      },
      hasWaiting: async () => backend.isUp() && (await briefly(queue.getWaitingCount(), 0)) > 0,
      consume(take) {
        const worker = backend.worker(name, (job: Job<string[]>) => take(job.data));
        worker.on('error', note);
        return () => briefly(close(worker), undefined);
      },
    };
  }
}
