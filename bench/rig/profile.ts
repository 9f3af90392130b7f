import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stopAtEnd } from '../../test/support/cleanup.js';
import type { Router } from './arriero.js';
import { OWN, sql, type Postgres } from './postgres.js';
import { interruption } from './program.js';

const TOP = 30;

const STATEMENTS = `
  SELECT total_exec_time AS ms, calls, left(regexp_replace(query, '\\s+', ' ', 'g'), 130) AS text
  FROM pg_stat_statements JOIN pg_database d ON d.oid = dbid
  WHERE datname = $1 AND strpos(query, $2) = 0 ORDER BY ms DESC LIMIT 12`;

const FORGET = 'SELECT pg_stat_statements_reset(0, oid, 0) FROM pg_database WHERE datname = $1';

const nameOf = (database: string): string => new URL(database).pathname.slice(1);

function selfTimes(profile: Profiler.Profile, startMs: number): [string, number][] {
  const { nodes, samples = [], timeDeltas = [] } = profile;
  const names = new Map(
    nodes.map(({ id, callFrame: { functionName, url, lineNumber } }) => {
      const place = url && `${url.replace(/^.*\/node_modules\/|^.*\/(?=dist\/)/, '')}:${lineNumber + 1}`;
      return [id, `${functionName || '(anonymous)'} ${place}`.trim()];
    }),
  );
  const times = new Map<string, number>();
  let elapsed = 0;
  samples.forEach((id, index) => {
    const [name, ms] = [names.get(id) ?? '', (timeDeltas[index] ?? 0) / 1000];
    if ((elapsed += ms) > startMs) times.set(name, (times.get(name) ?? 0) + ms);
  });
  times.delete('(idle)');
  return [...times].sort(([, a], [, b]) => b - a);
}

/** Stops the router, since Node writes a profile on exit, and prints to standard error where its time went. */
async function print(
  { name, program, database }: Router,
  postgres: Postgres,
  startMs: number,
): Promise<void> {
  await program.end('SIGTERM');
  const file = readdirSync(program.folder).find((entry) => entry.endsWith('.0.001.cpuprofile'));
  if (!file) return console.error(`${name} left no profile.`);
  const kept = join(tmpdir(), `arriero-${file}`);
  copyFileSync(join(program.folder, file), kept);
  const times = selfTimes(JSON.parse(readFileSync(kept, 'utf8')) as Profiler.Profile, startMs);
  const busy = times.reduce((sum, [, ms]) => sum + ms, 0);
  console.error(`\n${name}: self time, of ${busy.toFixed(0)} ms busy once started (${kept})`);
  for (const [place, ms] of times.slice(0, TOP)) {
    console.error(`${((100 * ms) / busy).toFixed(1).padStart(6)}%  ${place}`);
  }
  if (!database || !postgres.countsStatements) return;

  console.error(`\n${name}: statements`);
  const values = [nameOf(database), OWN];
  const statements = await sql<{ ms: number; calls: string; text: string }>(postgres.url, STATEMENTS, values);
  for (const { ms, calls, text } of statements) {
    console.error(`${ms.toFixed(0).padStart(7)} ms ${calls.padStart(7)} calls  ${text}`);
  }
}

/** Reports, when the row ends, on all that the router does from now on. */
export async function profile(router: Router, postgres: Postgres): Promise<void> {
  const startMs = performance.now() - router.program.startedAt;
  if (router.database && postgres.countsStatements)
    await sql(postgres.url, FORGET, [nameOf(router.database)]);
  stopAtEnd(() => interruption.signal.aborted || print(router, postgres, startMs));
}
