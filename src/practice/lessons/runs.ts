import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findPostmaster } from '../../storage/embedded/postmaster.js';
import { liveProcess } from '../../storage/embedded/processes.js';
import { writePrivately } from '../sandbox/kept-files.js';
import { clusterOf } from './lesson-system.js';

const RUN_NAME = /^run-(\d+)-/;

/** The data folders of one lesson's runs. Each run has its own, so two at once do not meet; the last is kept. */
export class Runs {
  private readonly pointer: string;

  constructor(private readonly folder: string) {
    this.pointer = join(folder, 'last');
  }

  last(): string | undefined {
    const run = existsSync(this.pointer) && join(this.folder, readFileSync(this.pointer, 'utf8'));
    return run && existsSync(run) ? run : undefined;
  }

  async inNewRun<T>(work: (runFolder: string) => Promise<T>): Promise<T> {
    const name = `run-${process.pid}-${Date.now()}`;
    mkdirSync(join(this.folder, name), { recursive: true });
    try {
      return await work(join(this.folder, name));
    } finally {
      writePrivately(this.pointer, name);
      await this.removeOldRuns();
    }
  }

  private async removeOldRuns(): Promise<void> {
    for (const name of readdirSync(this.folder)) {
      const run = join(this.folder, name);
      const runner = RUN_NAME.exec(name)?.[1];
      if (runner === undefined || liveProcess(Number(runner)) || run === this.last()) continue;
      // A runner that was killed outright left its server up: joining it and leaving stops it.
      if (findPostmaster(join(run, 'postgres', 'data'))) {
        const cluster = clusterOf(run);
        await cluster.start();
        await cluster.stop();
      }
      rmSync(run, { recursive: true, force: true });
    }
  }
}
