import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LessonSystem } from '../runner/lesson-system.js';
import { COPIES } from '../runner/route-files.js';

const DELAY_OF_15_MINUTES = /^[^#\n]*\bdelay(: +|=)['"]?(15m|900s|900000)\b/m;

/** The time between the sweep's next runs, such as `15 min`, or `-` when it has no schedule that can be read. */
export async function sweepIntervalOf(system: LessonSystem): Promise<string> {
  const runs = (await system.router.routes()).find(({ id }) => id === 'rescate')?.nextRuns ?? [];
  const times = runs.map((run) => Date.parse(run));
  const gaps = times.slice(1).map((time, index) => (time - (times[index] ?? time)) / 60_000);
  if (gaps.length > 0) return `${[...new Set(gaps)].map((gap) => Number(gap.toFixed(2))).join(', ')} min`;
  // A delay is as right as a cron, but the router lists no next runs for one.
  const written = readFileSync(join(system.folder, COPIES, 'rescate.camel.yaml'), 'utf8');
  return DELAY_OF_15_MINUTES.test(written) ? '15 min' : '-';
}
