import { setTimeout as pause } from 'node:timers/promises';
import { asError, blamedIn, messageOf } from '../engine/errors.js';
import type { Log } from '../engine/ports.js';
import { leaseLost, Tenure } from './tenure.js';
import type { WorkSource } from './work-source.js';

const MAX_CLAIM_IDS = 256;

/** Turns ids into running work, claiming only what can start now. */
export class ClaimLoop<Work> {
  /** Ids to try, in order, each with whoever waits for it to be tried. */
  private readonly inbox = new Map<string, (() => void)[]>();
  private readonly running = new Map<Work, { tenure: Tenure; done: Promise<void> }>();
  private claiming: Promise<void> | undefined;
  private stopped = false;
  /** How many more ids than slots to ask for, since that many were stale last time. */
  private surplus = 0;
  /** Counts the work started, for telling progress from spinning. */
  started = 0;

  constructor(
    private readonly source: WorkSource<Work>,
    private readonly options: { name: string; concurrency: number; leaseMs: number },
    private readonly log: Log,
  ) {}

  get hasWaiting(): boolean {
    return this.inbox.size > 0;
  }

  /** Whether it is doing nothing, and could start that many at once. */
  isFreeFor(count: number): boolean {
    return this.inbox.size === 0 && this.running.size === 0 && count <= this.options.concurrency;
  }

  /** Resolves once each id has been claimed or found not to be due. */
  take(ids: readonly string[]): Promise<void> {
    return new Promise((resolve) => {
      let left = this.stopped ? 0 : ids.length;
      if (left === 0) return resolve();
      const tried = (): void => {
        if (--left === 0) resolve();
      };
      for (const id of ids) this.inbox.set(id, [...(this.inbox.get(id) ?? []), tried]);
      this.wake();
    });
  }

  async renew(): Promise<void> {
    const leases = [...this.running];
    if (leases.length === 0) return;
    const asked = performance.now();
    try {
      const lost = new Set(await this.source.renew(leases.map(([work]) => work)));
      for (const [work, { tenure }] of leases) {
        if (lost.has(work)) tenure.abort(leaseLost());
        else tenure.renewed(asked);
      }
    } finally {
      for (const [, { tenure }] of leases) tenure.abortIfOver();
    }
  }

  /** Claims nothing more, and waits for what is running. After `graceMs` it is told to give up. */
  async stop(graceMs: number): Promise<void> {
    this.stopped = true;
    await this.claiming;
    for (const waiters of this.inbox.values()) waiters.forEach((tried) => tried());
    this.inbox.clear();
    const late = setTimeout(() => {
      for (const { tenure } of this.running.values()) tenure.abort(new Error('The router stopped'));
    }, graceMs);
    await Promise.all([...this.running.values()].map(({ done }) => done));
    clearTimeout(late);
  }

  private wake(): void {
    if (this.claiming || this.stopped || !this.hasWaiting || this.running.size >= this.options.concurrency)
      return;
    this.claiming = this.claimOnce().finally(() => {
      this.claiming = undefined;
      this.wake();
    });
  }

  private async claimOnce(): Promise<void> {
    // Slots that free up in the same turn of the event loop share one claim.
    await new Promise(setImmediate);
    const slots = this.options.concurrency - this.running.size;
    const batch = new Map<string, (() => void)[]>();
    for (const [id, waiters] of this.inbox) {
      if (batch.size >= Math.min(slots + this.surplus, MAX_CLAIM_IDS)) break;
      batch.set(id, waiters.slice());
    }
    const asked = performance.now();
    let held: string[] = [];
    try {
      const claim = await this.source.claim([...batch.keys()], slots);
      held = claim.held;
      this.surplus = 2 * (batch.size - claim.claimed.length - held.length);
      for (const work of claim.claimed) this.start(work, new Tenure(this.options.leaseMs, asked));
      if (held.length > 0 && claim.waitMs > 0) await pause(claim.waitMs);
    } catch (error) {
      this.surplus = MAX_CLAIM_IDS;
      this.report('claim', error);
    }
    for (const id of held) batch.delete(id);
    for (const [id, waiters] of batch) {
      // An id offered again meanwhile may have become due after this claim looked.
      const since = this.inbox.get(id)?.slice(waiters.length) ?? [];
      if (since.length > 0) this.inbox.set(id, since);
      else this.inbox.delete(id);
      waiters.forEach((tried) => tried());
    }
  }

  private start(work: Work, tenure: Tenure): void {
    this.started++;
    tenure.abortIfOver();
    const done = this.source
      .perform(work, tenure)
      .catch((error: unknown) => this.report('finish', error))
      .finally(() => {
        this.running.delete(work);
        this.wake();
      });
    this.running.set(work, { tenure, done });
  }

  /** Nothing is lost either way: the row stays due, and the sweep finds it. */
  private report(action: string, error: unknown): void {
    const isOutage = blamedIn(asError(error))?.blame === 'unavailable';
    this.log.write(
      isOutage ? 'debug' : 'error',
      `Could not ${action} work of ${this.options.name}: ${messageOf(error)}`,
    );
  }
}
