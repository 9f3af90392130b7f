import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { liveProcess, readIfPresent } from './processes.js';

interface Postmaster {
  pid: number;
  port: number;
  ready: boolean;
}

const NO_SUCH_PID = 2 ** 31 - 1;

/** Goes on the server's command line. It follows the folder when moved, and differs in a copy. */
export function clusterName(data: string): string {
  const { dev, ino } = statSync(data, { bigint: true });
  return `arriero-${dev.toString(36)}-${ino.toString(36)}-db`;
}

/** The server now running on a data folder. Its pid file alone proves nothing, since ids are reused. */
export function findPostmaster(data: string): Postmaster | undefined {
  const lines = readIfPresent(join(data, 'postmaster.pid'))?.split('\n');
  if (!lines) return undefined;
  const pid = Number(lines[0]);
  if (!liveProcess(pid)?.command.includes(clusterName(data))) return undefined;
  return { pid, port: Number(lines[3]), ready: lines[7]?.trim() === 'ready' };
}

/**
 * Keeps PostgreSQL from taking whoever now has a dead server's id for that server.
 * The other lines stay: they let it wait for the dead server's last backends.
 */
export function disownStalePidFile(data: string): void {
  const path = join(data, 'postmaster.pid');
  if (!existsSync(path)) return;
  const [pid, ...rest] = (readIfPresent(path) ?? '').split('\n');
  const command = liveProcess(Number(pid))?.command ?? '';
  const mayBeStartedByHand = /^\S*postgres[\0 ]/.test(command) && !command.includes('cluster_name=arriero-');
  if (mayBeStartedByHand) return;
  if (rest.length === 0) rmSync(path, { force: true });
  else writeFileSync(path, [NO_SUCH_PID, ...rest].join('\n'));
}
