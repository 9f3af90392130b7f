import { within } from '../../engine/within.js';
import type { Family } from './family.js';

const PATIENCE_MS = 2_000;
/** A reading serves for this many times what it took, so that it uses a twentieth of one connection at most. */
const REST = 19;
const FREE_MS = 50;

/** What the database's tables say, which is the same on every replica. */
export class PacedGauges {
  private latest: Family[] = [];
  private reading: Promise<void> | undefined;
  private restUntil = 0;

  constructor(private readonly read: () => Promise<Family[]>) {}

  /** The latest reading if a new one is slow, and none if it fails. */
  async families(): Promise<Family[]> {
    if (performance.now() >= this.restUntil) {
      this.reading ??= this.refresh().finally(() => (this.reading = undefined));
      await within(PATIENCE_MS, this.reading);
    }
    return this.latest;
  }

  private async refresh(): Promise<void> {
    const start = performance.now();
    try {
      this.latest = await this.read();
      const took = performance.now() - start;
      if (took > FREE_MS) this.restUntil = performance.now() + took * REST;
    } catch {
      this.latest = [];
    }
  }
}
