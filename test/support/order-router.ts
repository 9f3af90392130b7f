import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ArrieroOptions } from '../../src/arriero.module.js';
import { PracticeApi } from '../../src/practice/sandbox/practice-api.js';
import { PracticeErp } from '../../src/practice/sandbox/practice-erp.js';
import { stopAtEnd } from './cleanup.js';
import { temporaryFolder } from './folders.js';
import { startOpenSsh } from './openssh.js';
import { query, type startPostgres } from './postgres.js';
import { startRoutes } from './routes.js';
import { until } from './until.js';

export const ROUTES = join(process.cwd(), 'routes');

/** Posts a notice, as text or as data, and gives the reply with its JSON body. */
export async function post(url: string, door: string, notice: unknown, headers: Record<string, string> = {}) {
  const body = typeof notice === 'string' ? notice : JSON.stringify(notice);
  const reply = await fetch(url + door, {
    method: 'POST',
    body,
    headers: { 'Content-Type': 'application/json', ...headers },
  });
  return { status: reply.status, headers: reply.headers, body: await reply.json() };
}

let erps = 0;

/** The shipped routes' surroundings: a new ledger database, the practice API and ERP, and a real OpenSSH server. */
export async function startSurroundings(postgres: Awaited<ReturnType<typeof startPostgres>>, more = {}) {
  const data = temporaryFolder();
  const api = new PracticeApi(data);
  const erp = new PracticeErp(data, { server: postgres.url, database: `erp_${++erps}` });
  stopAtEnd(() => api.stop());
  const ssh = await startOpenSsh();
  for (const folder of ['entrada', 'salida']) mkdirSync(join(ssh.folder, folder));
  const environment = {
    ...(await api.start()),
    ...(await erp.start()),
    SFTP_URL: ssh.url,
    SFTP_KEY_FILE: ssh.keyFile,
    SFTP_HOST_KEY: ssh.hostKey,
    DATABASE_URL: await postgres.createDatabase(),
    ARRIERO_DATA: data,
    RETRY_DELAY_MS: '50',
    SWEEP_MS: '100',
    ...more,
  };
  const sql = (text: string, values?: unknown[]) => query(environment.DATABASE_URL, text, values);
  return {
    api,
    erp,
    ssh,
    data,
    environment,
    sql,
    /** Waits until the order has this many operations, all accepted. */
    delivered: (orden: string, count: number) =>
      until(async () => {
        const rows = await sql('SELECT estado, motivo FROM operacion WHERE orden = $1', [orden]);
        expect(rows).toEqual(Array(count).fill({ estado: 'aceptada', motivo: null }));
      }),
    /** One more replica of the order router, in this process. */
    startReplica: (options: Partial<ArrieroOptions> = {}) =>
      startRoutes(
        {},
        { paths: [ROUTES], ...options, environment: { ...environment, ...options.environment } },
      ),
  };
}
