import { createHash, randomInt } from 'node:crypto';

// No I and no O, which a learner could misread as digits.
const LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ';

export function newSeed(): number {
  return randomInt(1, 1_000_000);
}

/**
 * Values that a route cannot know beforehand. Each depends only on the seed and on its label, so a check may ask for
 * one again, and a seed gives the same run whichever checks came first.
 */
export class Draw {
  constructor(readonly seed: number) {}

  /** Both ends are included. */
  integer(label: string, least: number, most: number): number {
    const digest = createHash('sha256').update(`${this.seed} ${label}`).digest();
    return least + (digest.readUIntBE(0, 6) % (most - least + 1));
  }

  oneOf<T>(label: string, choices: readonly [T, ...T[]]): T {
    return choices[this.integer(label, 0, choices.length - 1)] ?? choices[0];
  }

  /** Capital letters, such as `KWZB`. */
  letters(label: string, length: number): string {
    const letterAt = (index: number): string =>
      LETTERS.charAt(this.integer(`${label} ${index}`, 0, LETTERS.length - 1));
    return Array.from({ length }, (_, index) => letterAt(index)).join('');
  }
}
