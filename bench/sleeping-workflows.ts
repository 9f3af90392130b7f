// What sleeping executions cost a router, and how late one wakes among them. After `npm run build`:
//   npx tsx bench/sleeping-workflows.ts [STARTED]
// STARTED of the 100,000 go through the door. The rest are copies of their rows, which saves minutes.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import pg from 'pg';
import { request } from 'undici';

const EXECUTIONS = 100_000;
const STARTED = Number(process.argv[2] ?? 10_000);
const SENDERS = 32;
const PROBES = 100;
const PROBE_GAP_MS = 73;
const SETTLE_MS = 5_000;
const MAIN = join(process.cwd(), 'dist', 'main.js');

const WORKFLOW = {
  StartAt: 'Sleep',
  States: { Sleep: { Type: 'Wait', TimestampPath: '$.until', End: true } },
};
const DOOR = `
- from:
    uri: inbound:/start?verify=none
    steps:
      - setVariable: { name: llave, jsonpath: $.name }
      - to: workflow:sleep`;
const COPY = `
  WITH copia AS (
    INSERT INTO ejecucion (flujo, nombre, version, semilla, entrada, estado, memoria, sucesos)
    SELECT flujo, 'copy-' || n, version, semilla, entrada, estado, memoria, sucesos
    FROM ejecucion, generate_series(1, $1) n WHERE id = $2 RETURNING id
  ), historia AS (
    INSERT INTO suceso (ejecucion, n, tipo, estado, detalles)
    SELECT copia.id, n, tipo, estado, detalles FROM copia, suceso WHERE ejecucion = $2
  )
  INSERT INTO paso (ejecucion, flujo, clave, vence)
  SELECT copia.id, flujo, clave, vence FROM copia, paso WHERE ejecucion = $2`;
const LATENESS = `
  SELECT extract(epoch FROM fin - (entrada->>'until')::timestamptz)::float8 * 1000 AS ms
  FROM ejecucion WHERE flujo = 'sleep' AND estado = 'SUCCEEDED' ORDER BY ms`;

const folder = mkdtempSync(join(tmpdir(), 'arriero-bench-'));
// Under root, the embedded server runs as another user.
chmodSync(folder, 0o755);
writeFileSync(join(folder, 'sleep.asl.json'), JSON.stringify(WORKFLOW));
writeFileSync(join(folder, 'door.camel.yaml'), DOOR);
const options = { cwd: folder, env: { PATH: process.env.PATH, PORT: '0', ADMIN_PORT: '0' } };

async function startRouter(): Promise<{ child: ChildProcess; url: string }> {
  const child = spawn(process.execPath, [MAIN, 'run', '.'], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  child.stdout.on('data', (chunk: Buffer) => (output += chunk.toString()));
  while (!output.includes('Arriero started')) {
    if (child.exitCode !== null) throw new Error(`The router did not start:\n${output}`);
    await pause(50);
  }
  return { child, url: /Routes listening.*?(http:\S+)/.exec(output)?.[1] ?? '' };
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

function residentMb({ pid }: ChildProcess): number {
  return Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)]).toString()) / 1024);
}

async function start(url: string, name: string, until: number): Promise<void> {
  const body = JSON.stringify({ name, until: new Date(until).toISOString() });
  const reply = await request(`${url}/start`, { method: 'POST', body });
  const text = await reply.body.text();
  if (reply.statusCode !== 200) throw new Error(`${name} got ${reply.statusCode}: ${text}`);
}

const router = await startRouter();
let client: pg.Client | undefined;
try {
  await pause(SETTLE_MS);
  console.log(`none asleep: ${residentMb(router.child)} MB resident`);

  const began = Date.now();
  let sent = 0;
  const sender = async (): Promise<void> => {
    while (sent < STARTED) {
      const n = ++sent;
      await start(router.url, `sleeper-${n}`, began + 14 * 86_400_000);
      if (n % (STARTED / 5) === 0) console.log(`${n} asleep, still starting: ${residentMb(router.child)} MB`);
    }
  };
  await Promise.all(Array.from({ length: SENDERS }, sender));
  console.log(`${Math.round((STARTED * 1000) / (Date.now() - began))} starts a second`);

  client = new pg.Client(execFileSync(process.execPath, [MAIN, 'sql', '--url'], options).toString().trim());
  await client.connect();
  const { rows: models } = await client.query<{ id: string }>('SELECT min(id) AS id FROM ejecucion');
  await client.query(COPY, [EXECUTIONS - STARTED, models[0]?.id]);
  const { rows: asleep } = await client.query<{ count: string }>('SELECT count(*) FROM paso');
  await pause(SETTLE_MS);
  console.log(`${asleep[0]?.count} asleep: ${residentMb(router.child)} MB resident`);

  const first = Date.now() + SETTLE_MS;
  for (let n = 0; n < PROBES; n++) await start(router.url, `probe-${n}`, first + n * PROBE_GAP_MS);
  await pause(first + PROBES * PROBE_GAP_MS + 2_000 - Date.now());
  const { rows } = await client.query<{ ms: number }>(LATENESS);
  if (rows.length !== PROBES) throw new Error(`${rows.length} executions woke, and ${PROBES} were due.`);
  const [least, median, most] = [0, PROBES / 2, PROBES - 1].map((at) => Math.round(rows[at]?.ms ?? NaN));
  console.log(`${PROBES} woke late by ${least} ms at least, ${median} ms in the median, ${most} ms at most`);
  console.log(
    `${availableParallelism()} cores, load average ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`,
  );
} finally {
  await client?.end();
  await stop(router.child);
  rmSync(folder, { recursive: true, force: true });
}
