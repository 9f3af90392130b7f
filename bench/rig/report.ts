import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import type { Options } from './bench.js';
import { sql, type Postgres } from './postgres.js';
import type { Result } from './race.js';

export interface Line {
  work: string;
  arriero: string;
  beside?: string;
  ratio?: number;
  target?: string;
  /** Unset when there is no target, or nothing to compare with. */
  met?: boolean;
  samples: unknown;
}

export const HEADING = '| Work | Arriero | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|';

export function percentile(values: number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = share * (sorted.length - 1);
  const [below = NaN, above = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

export const median = (values: number[]): number => percentile(values, 0.5);

export const figure = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });

/** The median, then the least and the most. */
export function spread(values: number[], unit: string): string {
  return `${figure(median(values))}${unit} (${figure(Math.min(...values))}–${figure(Math.max(...values))})`;
}

export const rates = ({ samples }: Result): number[] => samples.map(({ rate }) => rate);
const p99 = ({ samples }: Result): number => median(samples.map((sample) => sample.p99 ?? NaN));

function describe(result: Result): string {
  const tail = Number.isNaN(p99(result)) ? '' : `, p99 ${figure(p99(result))} ms`;
  const doubts = `${result.isCold ? ', still warming' : ''}${result.isDisturbed ? ', disturbed' : ''}`;
  return `${spread(rates(result), '/s')}${tail}${doubts}`;
}

export interface RateTarget {
  times: number;
  noWorseP99?: boolean;
}

/** Arriero's messages a second, beside another's if there is one. */
export function rateLine(work: string, ours: Result, theirs: Result | undefined, goal: RateTarget): Line {
  const target = `≥ ${goal.times}×${goal.noWorseP99 ? ', no worse p99' : ''}`;
  const line = { work, arriero: describe(ours), target, samples: [ours] };
  if (!theirs) return line;
  const ratio = median(rates(ours)) / median(rates(theirs));
  const met = ratio >= goal.times && (!goal.noWorseP99 || p99(ours) <= p99(theirs));
  return { ...line, beside: `${theirs.name}: ${describe(theirs)}`, ratio, met, samples: [ours, theirs] };
}

export interface Amounts {
  name: string;
  values: number[];
}

/** A time or a size beside another. With `times`, it should be at most that multiple of the other. */
export function costLine(work: string, unit: string, [ours, theirs]: Amounts[], times?: number): Line {
  const target = times === undefined ? undefined : `≤ ${times}×`;
  const line = { work, arriero: spread(ours!.values, unit), target, samples: [ours, theirs] };
  if (!theirs) return line;
  const ratio = median(ours!.values) / median(theirs.values);
  const met = times === undefined ? undefined : ratio <= times;
  return { ...line, beside: `${theirs.name}: ${spread(theirs.values, unit)}`, ratio, met };
}

export function tableRow({ work, arriero, beside = '', ratio, target = '', met }: Line): string {
  const verdict = met === undefined ? '' : met ? 'yes' : '**no**';
  return `| ${[work, arriero, beside, ratio ? `${ratio.toFixed(2)}×` : '', target, verdict].join(' | ')} |`;
}

export async function hardware(
  postgres: Postgres,
  { rounds, seconds, withoutCamel }: Options,
): Promise<string> {
  const [server] = await sql<{ text: string }>(
    postgres.url,
    `SELECT format('PostgreSQL %s with fsync %s and synchronous commit %s',
       split_part(current_setting('server_version'), ' ', 1),
       current_setting('fsync'), current_setting('synchronous_commit')) AS text`,
  );
  const java = withoutCamel ? '' : /"(.+?)"/.exec(String(spawnSync('java', ['-version']).stderr))?.[1];
  return (
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${figure(totalmem() / 2 ** 30)} GiB, ${type()}, ` +
    `load ${figure(loadavg()[0] ?? 0)} at the start. Node ${process.versions.node}, ${java ? `Java ${java}, ` : ''}` +
    `${server?.text}.\nMedians of ${rounds} × ${seconds} s, with the least and the most in brackets.`
  );
}
