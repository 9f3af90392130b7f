import { setTimeout as pause } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Log } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';
import { JobQueues, type JobQueue } from '../storage/job-queues.js';
import { ClaimLoop } from './claim-loop.js';
import { renewalPeriod } from './tenure.js';
import { Ticker } from './ticker.js';
import type { WorkSource } from './work-source.js';

const IDS_PER_JOB = 256;
/** A job costs more than its ids do. The first go at once; the fuller that job was, the longer the next one gathers. */
const GATHER_MS = { least: 10, perId: 4, most: 100 };
const SWEEP_PAGE = 500;
/** Beyond this many unsent ids the queue is not keeping up, and the sweep will find them. */
const MAX_UNSENT = 50_000;
/** Retries and lapsed leases have no job, so a queue that never runs dry may put the sweep off only this often. */
const MAX_SKIPPED_SWEEPS = 4;
const STOP_GRACE_MS = 20_000;

/** Rows that are due, worked on by any replica. BullMQ makes it quick; the sweep makes it certain. */
export class WorkQueue {
  private readonly unsent: string[] = [];
  private sending: Promise<void> | undefined;
  private skippedSweeps = 0;
  private loop: Pick<ClaimLoop<unknown>, 'isFreeFor' | 'take'> | undefined;

  constructor(
    private readonly name: string,
    private readonly jobs: JobQueue,
    private readonly tools: { ticker: Ticker; settings: Settings; log: Log },
  ) {}

  /** Says that these rows are due. Call it after their commit; it never waits and never fails. */
  offer(ids: readonly string[]): void {
    // A job would only make some worker look again at what this one is about to claim.
    if (this.loop?.isFreeFor(ids.length)) return void this.loop.take(ids);
    if (this.unsent.length < MAX_UNSENT) this.unsent.push(...ids);
    this.sending ??= this.send();
  }

  async flushed(): Promise<void> {
    await this.sending;
  }

  /** Works on this replica until the function it gives is called. Work that is due by the clock may sweep sooner. */
  work<Work>(source: WorkSource<Work>, concurrency: number, longestSweepMs = Infinity): () => Promise<void> {
    const { ticker, settings, log } = this.tools;
    const leaseMs = settings.values.LEASE_MS;
    const sweepMs = Math.min(settings.values.SWEEP_MS, longestSweepMs);
    const loop = new ClaimLoop(source, { name: this.name, concurrency, leaseMs }, log);
    this.loop = loop;
    const stopConsuming = this.jobs.consume((ids) => loop.take(ids));
    const stopRenewing = ticker.every(renewalPeriod(leaseMs), `renewal of ${this.name}`, () => loop.renew());
    const stopSweeping = ticker.every(sweepMs, `sweep of ${this.name}`, () => this.sweep(source, loop));
    return async () => {
      this.loop = undefined;
      await Promise.all([stopConsuming(), stopSweeping(), loop.stop(STOP_GRACE_MS)]);
      await stopRenewing();
    };
  }

  private async send(): Promise<void> {
    do {
      const ids = this.unsent.splice(0, IDS_PER_JOB);
      await this.jobs.add(ids);
      const { least, perId, most } = GATHER_MS;
      if (this.unsent.length < IDS_PER_JOB) await pause(Math.min(least + perId * ids.length, most));
    } while (this.unsent.length > 0);
    this.sending = undefined;
  }

  /** Feeds this replica's own worker, so that deliveries go on without Redis. */
  private async sweep<Work>(source: WorkSource<Work>, loop: ClaimLoop<Work>): Promise<void> {
    const isBusy = loop.hasWaiting || (await this.jobs.hasWaiting());
    if (isBusy && this.skippedSweeps++ < MAX_SKIPPED_SWEEPS) return;
    this.skippedSweeps = 0;
    while (this.loop) {
      const started = loop.started;
      const page = await source.due(SWEEP_PAGE);
      await loop.take(page);
      if (page.length < SWEEP_PAGE || loop.started === started || (await this.jobs.hasWaiting())) return;
    }
  }
}

@Injectable()
export class WorkQueues {
  constructor(
    private readonly jobs: JobQueues,
    private readonly ticker: Ticker,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** Only once JobQueues has started. */
  open(name: string): WorkQueue {
    const { ticker, settings, log } = this;
    return new WorkQueue(name, this.jobs.open(name), { ticker, settings, log });
  }
}
