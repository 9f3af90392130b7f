import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { FetchedJob, ManualWorker } from './queue-backends.js';
import { resultIfPrompt, type QueueClient } from './queue-client.js';

/**
 * The most jobs that this replica holds at once. A second is fetched while the first one's ids are being claimed, and
 * the rest stay in the queue for any replica.
 */
const MAX_HELD = 2;
const RETRY_MS = 500;
/** A job's rows are claimed and sent first. Its completion would compete with that for the router and the database. */
const COMPLETION_DELAY_MS = 10;
/**
 * An idle queue is still polled this often, because an announcement can be lost, and release 0.1.0 makes none on Redis.
 */
const POLL_MS = 5_000;

/** Fetches a queue's jobs whenever `wake` says that there may be some. It holds no connection while it waits. */
export class JobFetcher {
  private readonly token = randomUUID();
  private worker: ManualWorker | undefined;
  private mayHaveJobs = true;
  private fetching: Promise<void> | undefined;
  private readonly completing = new Set<Promise<unknown>>();
  private held = 0;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly client: QueueClient<ManualWorker>,
    private readonly take: (ids: string[]) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {
    void client.ready.then((worker) => {
      this.worker = worker;
      // This clears away the job of a replica that died between fetching it and completing it.
      worker?.startStalledCheckTimer().catch(onError);
      this.fetchIfNeeded();
    });
  }

  wake(): void {
    this.mayHaveJobs = true;
    this.fetchIfNeeded();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    const settled = async (): Promise<void> => {
      await this.fetching;
      await Promise.all(this.completing);
    };
    if (this.client.isAnswering) await resultIfPrompt(settled());
    await this.client.close();
  }

  private fetchIfNeeded(): void {
    const { worker } = this;
    if (!worker || this.closed || this.fetching || !this.mayHaveJobs || this.held >= MAX_HELD) return;
    // It is cleared before the fetch, so that a job announced during the fetch is not missed.
    this.mayHaveJobs = false;
    this.fetching = this.fetch(worker).finally(() => {
      this.fetching = undefined;
      this.fetchIfNeeded();
    });
  }

  private async fetch(worker: ManualWorker): Promise<void> {
    let nextPollMs = POLL_MS;
    try {
      const job = await worker.getNextJob(this.token, { block: false });
      if (job) this.handOver(job);
    } catch (error) {
      this.onError(error);
      nextPollMs = RETRY_MS;
    }
    clearTimeout(this.timer);
    // The jitter keeps queues that were opened together from all polling at the same instant.
    if (!this.closed) this.timer = setTimeout(() => this.wake(), nextPollMs * (1 + Math.random()));
  }

  /** The job is completed soon, so it needs no lock renewed. If this replica dies now, the sweep finds the rows. */
  private handOver(job: FetchedJob): void {
    this.held++;
    void this.take(job.data)
      .catch(this.onError)
      .finally(() => {
        this.held--;
        this.wake();
      });
    const completion = pause(COMPLETION_DELAY_MS)
      .then(() => job.moveToCompleted(null, this.token, false))
      .catch(this.onError);
    this.completing.add(completion);
    void completion.then(() => this.completing.delete(completion));
  }
}
