import type { Tenure } from './tenure.js';

export interface Claim<Work> {
  claimed: Work[];
  /** Ids that were due, and that a limit held back. They are tried again after `waitMs`. */
  held: string[];
  waitMs: number;
}

/** A table of work, as a WorkQueue sees it. The table is the only truth: every method checks it again. */
export interface WorkSource<Work> {
  /** The ids that are due, oldest first, counting those whose lease ran out. */
  due(limit: number): Promise<string[]>;
  /** Leases up to `limit` of the ids that are still due, each under a new fencing number. Others are forgotten. */
  claim(ids: string[], limit: number): Promise<Claim<Work>>;
  /** Extends the leases, and gives the work whose lease is gone. */
  renew(works: Work[]): Promise<Work[]>;
  /** Does the work and settles it, behind its fence. */
  perform(work: Work, tenure: Tenure): Promise<void>;
}
