import type { Router } from './arriero.js';
import type { Options } from './bench.js';
import { CAMEL } from './camel.js';
import type { Sample } from './load.js';
import { sql } from './postgres.js';

/** The rate has stopped rising when this many slices in a row beat the best before them by under 3%. */
const FLAT_SLICES = 3;
const RISE = 1.03;

export interface Contender extends Pick<Router, 'name' | 'database'> {
  /** One checked run. */
  run: (seconds: number) => Promise<Sample>;
}

export interface Result {
  name: string;
  samples: Sample[];
  /** The rate in each slice of the warm-up. */
  warmUp: number[];
  /** A JVM whose warm-up met the cap before its rate was flat. */
  isCold: boolean;
}

function isFlat(rates: number[]): boolean {
  return Math.max(...rates.slice(-FLAT_SLICES)) < RISE * Math.max(0, ...rates.slice(0, -FLAT_SLICES));
}

async function warm({ name, database, run }: Contender, options: Options): Promise<Result> {
  const slice = Math.max(1, options.seconds / 2);
  const cap = name === CAMEL ? (options.warmUp ?? 6 * options.seconds) : options.seconds;
  const warmUp: number[] = [];
  do {
    warmUp.push((await run(slice)).rate);
    // As autovacuum soon would, so that nobody is measured on plans made for empty tables.
    if (database && warmUp.length === 2) await sql(database, 'ANALYZE');
  } while (warmUp.length * slice < cap && !isFlat(warmUp));
  return { name, samples: [], warmUp, isCold: name === CAMEL && !isFlat(warmUp) };
}

/** Warms each contender, then has them take turns, so that a slow minute of the machine falls on all. */
export async function race(contenders: Contender[], options: Options): Promise<Result[]> {
  const results: Result[] = [];
  for (const contender of contenders) results.push(await warm(contender, options));
  const turns = [...contenders.entries()];
  for (let round = 0; round < options.rounds; round++, turns.reverse()) {
    for (const [index, { run }] of turns) results[index]!.samples.push(await run(options.seconds));
  }
  return results;
}
