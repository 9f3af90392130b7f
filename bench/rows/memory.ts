// The most memory that a router holds while it delivers at its full rate.
import type { Router } from '../rig/arriero.js';
import type { Bench } from '../rig/bench.js';
import { CAMEL, withHeapOf } from '../rig/camel.js';
import { Destinations } from '../rig/destinations.js';
import { race } from '../rig/race.js';
import { costLine, median, rates, type Amounts, type Line } from '../rig/report.js';
import { delivering, startDeliveringCamel, startOn } from './delivery.js';

const HEAPS = [48, 96, 192, 384];
const KEPT_RATE = 0.9;

/** Starts a contender with a heap of this many MB, or with its usual one. */
type Start = (heap?: number) => Promise<Router>;

interface Peaks {
  usual: number;
  /** The smallest heap that keeps the rate, and the peak with it. */
  least: { heap: number; peak: number };
}

async function peaksOf(start: Start, destinations: Destinations, { options }: Bench): Promise<Peaks> {
  async function measure(heap?: number): Promise<{ rate: number; peak: number }> {
    const router = await start(heap);
    try {
      const [result] = await race([delivering(router, destinations)], options);
      return { rate: median(rates(result!)), peak: router.program.peakMegabytes() };
    } finally {
      await router.program.end('SIGKILL');
      destinations.forget();
    }
  }
  const usual = await measure();
  for (const heap of HEAPS) {
    // A heap that is too small ends the process, or its start.
    const small = await measure(heap).catch(() => undefined);
    if (small && small.rate >= KEPT_RATE * usual.rate)
      return { usual: usual.peak, least: { heap, peak: small.peak } };
  }
  throw new Error(`No heap of up to ${HEAPS.at(-1)} MB kept ${100 * KEPT_RATE}% of the rate.`);
}

export async function* memory(bench: Bench): AsyncGenerator<Line> {
  if (process.platform !== 'linux') return;
  const destinations = await Destinations.start();
  const arriero: Start = (heap) =>
    startOn('PostgreSQL', bench, destinations, heap ? `--max-old-space-size=${heap}` : undefined);
  const camel: Start = (heap) =>
    startDeliveringCamel(bench, destinations, heap ? withHeapOf(heap) : undefined);

  const { usual, least } = await peaksOf(arriero, destinations, bench);
  const theirs = bench.options.withoutCamel ? [] : [(await peaksOf(camel, destinations, bench)).least];
  const beside: Amounts[] = theirs.map(({ heap, peak }) => ({
    name: `${CAMEL} in ${heap} MB`,
    values: [peak],
  }));
  const line = (work: string, peak: number): Line =>
    costLine(work, ' MiB', [{ name: 'Arriero', values: [peak] }, ...beside], 0.5);
  yield line("Peak memory while delivering, with Node's own heap", usual);
  yield line(`The same, in a heap of ${least.heap} MB`, least.peak);
}
