import { Injectable } from '@nestjs/common';
import type { Job } from 'bullmq';
import { messageOf } from '../engine/errors.js';
import { Log, type Service } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { Database } from './database.js';
import { postgresBackend, redisBackend, type QueueBackend } from './queue-backends.js';
import { briefly, QueueClient } from './queue-client.js';

/** One BullMQ queue. Its jobs are hints that carry ids: a lost or doubled one costs only time. */
export interface JobQueue {
  /** Resolves whether or not the job got through. */
  add(ids: string[]): Promise<void>;
  /** False also when the queue cannot be asked. */
  hasWaiting(): Promise<boolean>;
  /** Gives the function that stops it. */
  consume(take: (ids: string[]) => Promise<void>): () => Promise<void>;
}

const JOB = { removeOnComplete: true, removeOnFail: true };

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
    await Promise.all(this.closers.splice(0).map((close) => close()));
    if (this.backend) await briefly(this.backend.close());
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
    const queue = new QueueClient(() => backend.queue(name), backend, note);
    this.closers.push(() => queue.close());

    return {
      async add(ids) {
        await queue.ask((client) => client.add('ids', ids, JOB));
      },
      hasWaiting: async () => ((await queue.ask((client) => client.getWaitingCount())) ?? 0) > 0,
      consume(take) {
        const process = (job: Job<string[]>): Promise<void> => take(job.data);
        const worker = new QueueClient(() => backend.worker(name, process), backend, note);
        worker.ready.then((client) => client?.run()).catch(note);
        return () => worker.close();
      },
    };
  }
}
