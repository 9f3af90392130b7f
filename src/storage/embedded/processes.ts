import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { codeOf } from '../../message/errors.js';

interface LiveProcess {
  /**
   * Made from the time at which it started. It distinguishes this process from a later one that is given the same id.
   */
  startStamp: string;
  command: string;
}

/** A file's text, or undefined when it is not there. A file of /proc gives ESRCH as its process ends. */
export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT' || code === 'ESRCH') return undefined;
    throw error;
  }
}

function fromProc(pid: number): LiveProcess | undefined {
  const stat = readIfPresent(`/proc/${pid}/stat`);
  if (!stat) return undefined;
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (state === 'Z' || state === 'X') return undefined;
  const boot = readIfPresent('/proc/sys/kernel/random/boot_id') ?? '';
  const startTicks = fields[18] ?? '';
  return {
    startStamp: `${boot.slice(0, 8)}${startTicks}`,
    command: readIfPresent(`/proc/${pid}/cmdline`) ?? '',
  };
}

function fromPs(pid: number): LiveProcess | undefined {
  const { stdout, error } = spawnSync(
    '/bin/ps',
    ['-ww', '-o', 'state=,lstart=,command=', '-p', String(pid)],
    {
      encoding: 'utf8',
      env: { LC_ALL: 'C', TZ: 'UTC' },
    },
  );
  if (error) throw error;
  const [state, ...words] = stdout.trim().split(/\s+/);
  if (!state || state.startsWith('Z')) return undefined;
  return { startStamp: words.slice(0, 5).join('').replaceAll(':', ''), command: words.slice(5).join(' ') };
}

/** Undefined when no process has this id, or it has ended and waits to be reaped. */
export function liveProcess(pid: number): LiveProcess | undefined {
  if (!Number.isInteger(pid) || pid <= 0) return undefined;
  return existsSync('/proc/self/stat') ? fromProc(pid) : fromPs(pid);
}
