/** Replaces a piece of text that occurs once in a file of `solucion/orden-router/`. */
export interface Edit {
  file: string;
  from: string;
  to: string;
}

/** A mistake that a learner could plausibly make, which the test suite holds the lesson's checks to catching. */
export interface WrongAnswer {
  /** It completes "is red for …". */
  mistake: string;
  edits: Edit[];
  /** The first check that it turns red. Checks are numbered from 1. */
  firstRed: number;
  /** Found in what is printed under that check, in English. */
  says?: RegExp;
}
