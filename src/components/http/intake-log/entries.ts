export type Result = 'accepted' | 'repeat' | 'conflict' | 'bad signature' | 'stale' | 'refused';

export interface Entry {
  door: string;
  at: number;
  result: Result;
  status: number;
  event: string | null;
  /** In the clear only while it waits to be written. */
  sender: string | null;
  times: number;
}

const ENTRY_LIMITS = {
  /** Entries that may wait for the database, one by one. */
  waiting: 20_000,
  /** Refusals that get an entry of their own, in each period. */
  refusals: 100,
  periodMs: 60_000,
};

const TAKEN: ReadonlySet<Result> = new Set(['accepted', 'repeat', 'conflict']);

/** Entries on their way to the database. Past its limits it keeps counts, so every request still adds up. */
export class WaitingEntries {
  private single: Entry[] = [];
  private readonly counted = new Map<string, Entry>();
  private refusalsLeft = 0;
  private periodEnd = -Infinity;

  constructor(private readonly limits = ENTRY_LIMITS) {}

  add(entry: Entry): void {
    const hasRoom = this.single.length < this.limits.waiting;
    if (hasRoom && (TAKEN.has(entry.result) || this.spendOnRefusal())) return void this.single.push(entry);
    // No part of this key is the sender's to choose, so the counts are few.
    const key = `${entry.status} ${entry.result} ${entry.door}`;
    const count = this.counted.get(key);
    if (count) count.times += entry.times;
    else this.counted.set(key, { ...entry, event: null, sender: null });
  }

  takeAll(): Entry[] {
    const entries = [...this.single, ...this.counted.values()];
    this.single = [];
    this.counted.clear();
    return entries;
  }

  private spendOnRefusal(): boolean {
    const now = performance.now();
    if (now >= this.periodEnd) {
      this.periodEnd = now + this.limits.periodMs;
      this.refusalsLeft = this.limits.refusals;
    }
    return this.refusalsLeft-- > 0;
  }
}
