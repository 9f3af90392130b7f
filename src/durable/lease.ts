import { Injectable } from '@nestjs/common';
import { Settings } from '../engine/settings.js';
import { Database } from '../storage/database.js';
import { leaseLost, renewalPeriod, Tenure } from './tenure.js';
import { Ticker } from './ticker.js';

const TAKE = `
  INSERT INTO arrendamiento AS a (nombre, vence) VALUES ($1, now() + $2 * interval '1 ms')
  ON CONFLICT (nombre) DO UPDATE SET ficha = a.ficha + 1, vence = excluded.vence WHERE a.vence <= now()
  RETURNING ficha, avance, now() AS ahora`;

const EXTEND = `
  UPDATE arrendamiento SET vence = now() + $3 * interval '1 ms', avance = coalesce($4, avance)
  WHERE nombre = $1 AND ficha = $2 RETURNING ficha`;

interface Taken {
  ficha: string;
  avance: unknown;
  ahora: Date;
}

export interface HeldLease {
  /** Aborted when another replica may have taken over. */
  readonly signal: AbortSignal;
  /** What the last holder saved; null at first. */
  readonly progress: unknown;
  /** The database's clock, in milliseconds: the only one that all replicas agree on. */
  now(): number;
  /** Throws if the lease was lost. */
  save(progress: unknown): Promise<void>;
}

/** Work that one replica does at a time, with no leader: whoever finds the lease free takes it. */
@Injectable()
export class Lease {
  constructor(
    private readonly database: Database,
    private readonly ticker: Ticker,
    private readonly settings: Settings,
  ) {}

  /** Runs `work` unless another holder is at it, and says whether it ran. */
  async run(name: string, work: (lease: HeldLease) => Promise<void>): Promise<boolean> {
    const leaseMs = this.settings.values.LEASE_MS;
    const tenure = new Tenure(leaseMs, performance.now());
    const [taken] = await this.database.query<Taken>(TAKE, [name, leaseMs]);
    if (!taken) return false;
    const clockOffset = taken.ahora.getTime() - performance.now();

    const extend = async (forMs: number, progress: string | null = null): Promise<boolean> => {
      const asked = performance.now();
      const isHeld = (await this.database.query(EXTEND, [name, taken.ficha, forMs, progress])).length > 0;
      if (isHeld) tenure.renewed(asked);
      else tenure.abort(leaseLost());
      return isHeld;
    };
    let isFresh = true;
    const stopRenewing = this.ticker.every(renewalPeriod(leaseMs), `renewal of ${name}`, async () => {
      if (!isFresh) await extend(leaseMs).finally(() => tenure.abortIfOver());
      isFresh = false;
    });
    try {
      await work({
        signal: tenure.signal,
        progress: taken.avance,
        now: () => Math.floor(clockOffset + performance.now()),
        async save(progress) {
          if (!(await extend(leaseMs, JSON.stringify(progress)))) throw leaseLost();
        },
      });
    } finally {
      await stopRenewing();
      // If this fails, the lease runs out by itself.
      await extend(0).catch(() => undefined);
    }
    return true;
  }
}
