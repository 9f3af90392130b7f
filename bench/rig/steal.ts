import { existsSync, readFileSync } from 'node:fs';

const COUNTS = '/proc/stat';
/** The place of "steal" among the kinds of time, and the last that is not counted twice. */
const STEAL = 7;

function ticks(): { all: number; stolen: number } {
  const kinds = readFileSync(COUNTS, 'utf8')
    .split(/\s+/, STEAL + 2)
    .slice(1)
    .map(Number);
  return { all: kinds.reduce((sum, kind) => sum + kind), stolen: kinds[STEAL]! };
}

/** Tells what share of a virtual machine's time its host has given to others since now. Only Linux says. */
export function stolenShare(): (() => number) | undefined {
  if (!existsSync(COUNTS)) return undefined;
  const before = ticks();
  return () => {
    const now = ticks();
    return (now.stolen - before.stolen) / (now.all - before.all);
  };
}
