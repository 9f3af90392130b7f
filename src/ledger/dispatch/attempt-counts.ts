import type { Outcome } from './outcome.js';

/** The upper ends of the buckets, in seconds. */
const DURATION_BOUNDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 60];

/** One channel's attempts on this replica, as plain numbers. */
export class AttemptCounts {
  readonly outcomes: Record<Outcome['desenlace'], number> = { aceptada: 0, rechazada: 0, no_se_sabe: 0 };
  /** For each bound, the attempts that took no longer. */
  readonly within = DURATION_BOUNDS.map((bound) => ({ bound, count: 0 }));
  total = 0;
  seconds = 0;

  add(desenlace: Outcome['desenlace'], seconds: number): void {
    this.outcomes[desenlace]++;
    this.total++;
    this.seconds += seconds;
    for (const bucket of this.within) if (seconds <= bucket.bound) bucket.count++;
  }
}
