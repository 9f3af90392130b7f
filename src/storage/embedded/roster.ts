import { randomBytes, randomInt } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { liveProcess } from './processes.js';

/**
 * A folder with one empty file for each member, named after its process.
 * A killed member's file stays behind, and the next reader sees that its process is gone.
 */
export class Roster {
  private readonly me = [process.pid, liveProcess(process.pid)?.birth, randomBytes(4).toString('hex')].join(
    '-',
  );

  constructor(private readonly folder: string) {}

  join(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(this.folder, this.me), '');
  }

  leave(): void {
    rmSync(join(this.folder, this.me), { force: true });
  }

  hasOthers(): boolean {
    return readdirSync(this.folder).some((name) => name !== this.me && this.isAlive(name));
  }

  /** Runs `work` as the only member. Each joins before it looks, so two can never both find themselves alone. */
  async alone<T>(work: () => Promise<T>): Promise<T> {
    for (this.join(); this.hasOthers(); this.join()) {
      this.leave();
      await pause(randomInt(10, 60));
    }
    try {
      return await work();
    } finally {
      this.leave();
    }
  }

  private isAlive(name: string): boolean {
    const [pid, birth] = name.split('-');
    if (birth !== undefined && liveProcess(Number(pid))?.birth === birth) return true;
    rmSync(join(this.folder, name), { force: true });
    return false;
  }
}
