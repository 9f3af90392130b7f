import { Injectable } from '@nestjs/common';
import { Settings } from '../environment/settings.js';
import { Database } from '../storage/database.js';
import { leaseLost, renewalPeriod, LeaseTimer } from './lease-timer.js';
import { Ticker } from './ticker.js';

const TAKE = `
  INSERT INTO arrendamiento AS lease (nombre, vence) VALUES ($1, now() + $2 * interval '1 ms')
  ON CONFLICT (nombre) DO UPDATE SET ficha = lease.ficha + 1, vence = excluded.vence WHERE lease.vence <= now()
  RETURNING ficha, avance, now() AS now`;

const EXTEND = `
  UPDATE arrendamiento SET vence = now() + $3 * interval '1 ms', avance = coalesce($4, avance)
  WHERE nombre = $1 AND ficha = $2 RETURNING ficha`;

interface LeaseRow {
  ficha: string;
  avance: unknown;
  now: Date;
}

export interface HeldLease {
  /** Aborted when another replica may have taken over. */
  readonly signal: AbortSignal;
  /** What the last holder passed to `save`. Null if none has saved anything. */
  readonly progress: unknown;
  /**
   * The database's clock, in milliseconds: the only one that all replicas agree on. It was read when the lease was
   * taken, so it is behind by however long that reply took to come, and never ahead.
   */
  now(): number;
  /** The most that the database's clock can say. A wait that must not end early is counted from this time. */
  nowAtLatest(): number;
  /** Throws if the lease was lost. */
  save(progress: unknown): Promise<void>;
}

export interface TakenLease extends HeldLease {
  /** Stops renewing the lease and frees it. It never rejects. */
  release(): Promise<void>;
}

/**
 * A named lock that expires, for work that only one replica may do at a time. There is no leader: any replica that
 * finds the lease free takes it.
 */
@Injectable()
export class Lease {
  constructor(
    private readonly database: Database,
    private readonly ticker: Ticker,
    private readonly settings: Settings,
  ) {}

  /** Runs `work` unless another replica holds the lease, and returns whether it ran. */
  async run(name: string, work: (lease: HeldLease) => Promise<void>): Promise<boolean> {
    const lease = await this.take(name);
    if (!lease) return false;
    try {
      await work(lease);
    } finally {
      await lease.release();
    }
    return true;
  }

  /** Gives undefined while another holder has the lease. Otherwise it is renewed until it is released. */
  async take(name: string): Promise<TakenLease | undefined> {
    const leaseMs = this.settings.values.LEASE_MS;
    const askedAt = performance.now();
    const leaseTimer = new LeaseTimer(leaseMs, askedAt);
    const [taken] = await this.database.query<LeaseRow>(TAKE, [name, leaseMs]);
    if (!taken) return undefined;
    const clockOffset = taken.now.getTime() - performance.now();

    const extend = async (forMs: number, progress: string | null = null): Promise<boolean> => {
      const requestedAt = performance.now();
      const isHeld = (await this.database.query(EXTEND, [name, taken.ficha, forMs, progress])).length > 0;
      if (isHeld) leaseTimer.renewed(requestedAt);
      else leaseTimer.abort(leaseLost());
      return isHeld;
    };
    // The ticker runs a chore at once, but a lease that was just taken needs no renewal yet.
    let isFirstTick = true;
    const stopRenewing = this.ticker.every(renewalPeriod(leaseMs), `renewal of ${name}`, async () => {
      if (!isFirstTick) await extend(leaseMs).finally(() => leaseTimer.abortIfOver());
      isFirstTick = false;
    });
    return {
      signal: leaseTimer.signal,
      progress: taken.avance,
      now: () => Math.floor(clockOffset + performance.now()),
      // The driver drops the fraction of a millisecond, so one is added.
      nowAtLatest: () => Math.ceil(taken.now.getTime() + 1 + performance.now() - askedAt),
      async save(progress) {
        if (!(await extend(leaseMs, JSON.stringify(progress)))) throw leaseLost();
      },
      async release() {
        await stopRenewing();
        // If this fails, the lease runs out by itself.
        await extend(0).catch(() => undefined);
      },
    };
  }
}
