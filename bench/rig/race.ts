import type { Router } from './arriero.js';
import type { Options } from './bench.js';
import { CAMEL } from './camel.js';
import type { Sample } from './load.js';
import { sql } from './postgres.js';
import { stolenShare } from './steal.js';

const OTHERS_WARM_UP_ROUNDS = 2;
/** A JVM whose last round beats its warm-up and its first round by this much was not warm. */
const RISE = 1.2;
/** A round from which the host kept more of the time than this is run again. */
const MOST_STOLEN = 0.05;
const MOST_TRIES = 6;

export interface Contender extends Pick<Router, 'name' | 'database'> {
  /** One checked run. */
  run: (seconds: number) => Promise<Sample>;
}

interface Round extends Sample {
  stolen: number;
  /** The tries that were more disturbed than this one. */
  discarded: Sample[];
}

export interface Result {
  name: string;
  samples: Round[];
  /** The rate in each slice of the warm-up. */
  warmUp: number[];
  isCold?: boolean;
  isDisturbed?: boolean;
}

// The JVM gets a fixed time: on two busy cores its rate stays flat for half a minute, and leaps when its compiler catches up.
async function warm({ name, database, run }: Contender, options: Options): Promise<Result> {
  const slices = name === CAMEL ? options.warmUp / options.seconds : OTHERS_WARM_UP_ROUNDS;
  const warmUp: number[] = [];
  while (warmUp.length < slices) {
    warmUp.push((await run(options.seconds)).rate);
    // As autovacuum soon would, so that nobody is measured on plans made for empty tables.
    if (database && warmUp.length === 1) await sql(database, 'ANALYZE');
  }
  return { name, samples: [], warmUp };
}

function isCold({ name, samples, warmUp }: Result): boolean {
  return name === CAMEL && samples.at(-1)!.rate > RISE * Math.max(...warmUp, samples[0]!.rate);
}

/** Chosen by the host's interference alone, never by its rate. */
async function calmestRound({ run }: Contender, seconds: number): Promise<Round> {
  const tries: (Sample & { stolen: number })[] = [];
  while (tries.length < MOST_TRIES && tries.every(({ stolen }) => stolen > MOST_STOLEN)) {
    const share = stolenShare();
    tries.push({ ...(await run(seconds)), stolen: share?.() ?? 0 });
  }
  const [calmest, ...discarded] = tries.sort((one, other) => one.stolen - other.stolen);
  return { ...calmest!, discarded };
}

/** Warms each contender, then has them take turns, so that a slow minute of the machine falls on all. */
export async function race(contenders: Contender[], options: Options): Promise<Result[]> {
  const results: Result[] = [];
  for (const contender of contenders) results.push(await warm(contender, options));
  const turns = [...contenders.entries()];
  for (let round = 0; round < options.rounds; round++, turns.reverse()) {
    for (const [index, contender] of turns)
      results[index]!.samples.push(await calmestRound(contender, options.seconds));
  }
  return results.map((result) => ({
    ...result,
    isCold: isCold(result),
    isDisturbed: result.samples.some(({ stolen }) => stolen > MOST_STOLEN),
  }));
}
