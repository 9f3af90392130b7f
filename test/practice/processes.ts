import { readdirSync, readlinkSync } from 'node:fs';

/** The ids of the processes that work inside the folder, as a router and a PostgreSQL server do. */
export function processesUsing(folder: string) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
    } catch {
      return false;
    }
  });
}
