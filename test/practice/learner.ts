import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { projectPath } from '../../src/practice/project-path.js';
import { temporaryFolder } from '../support/folders.js';
import { until } from '../support/until.js';

/** The suite draws the same values every time, unless ARRIERO_SEED asks for others. */
export const SEED = Number(process.env.ARRIERO_SEED ?? 1);

const NOT_LINKED = /^(\.|lessons$|node_modules$)/;

/** Someone at a terminal in a lesson's folder, in a clone that has none of the developer's `mio` or `.env`. */
export class Learner {
  readonly folder: string;
  private readonly running = new Set<{ interrupt(): Promise<unknown> }>();

  constructor(
    lesson: string,
    private readonly data: string,
  ) {
    const clone = temporaryFolder();
    for (const name of readdirSync(projectPath()).filter((entry) => !NOT_LINKED.test(entry)))
      symlinkSync(projectPath(name), join(clone, name));
    this.folder = join(clone, 'lessons', lesson);
    mkdirSync(this.folder, { recursive: true });
    for (const name of readdirSync(projectPath('lessons')).filter((entry) => entry !== lesson))
      symlinkSync(projectPath('lessons', name), join(clone, 'lessons', name));
    const filter = (path: string) => !/^(mio(\.\d+)?|\.env)$/.test(basename(path));
    cpSync(projectPath('lessons', lesson), this.folder, { recursive: true, filter });
  }

  read(path: string) {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  write(path: string, text: string) {
    writeFileSync(join(this.folder, path), text);
  }

  /** Starts a command line as a terminal's job. */
  start(line: string, environment = {}) {
    const npm = { npm_config_cache: join(this.data, 'npm'), npm_config_offline: 'true' };
    const env = { PATH: process.env.PATH, HOME: process.env.HOME, POSTGRES_BIN: process.env.POSTGRES_BIN };
    const child = spawn('sh', ['-c', line.startsWith('./verifica') ? `exec ${line}` : line], {
      cwd: this.folder,
      env: {
        ...env,
        ...npm,
        LANG: 'C.UTF-8',
        ARRIERO_DATA: this.data,
        ARRIERO_SEED: String(SEED),
        ...environment,
      },
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const job = {
      pid: child.pid!,
      output: '',
      result: once(child, 'close').then(([code]) => {
        this.running.delete(job);
        return { code: code as number | null, output: job.output, red: redIn(job.output) };
      }),
      /** Waits for the text, and fails with the output if the job ends first. */
      prints: async (text: string) => {
        await until(() => job.output.includes(text) || !this.running.has(job));
        expect(job.output).toContain(text);
      },
      interrupt: () => {
        if (this.running.has(job)) process.kill(-job.pid, 'SIGINT');
        return job.result;
      },
    };
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (job.output += text));
    this.running.add(job);
    return job;
  }

  type(line: string, environment = {}) {
    return this.start(line, environment).result;
  }

  async leave() {
    await Promise.all([...this.running].map((job) => job.interrupt()));
  }
}

export function redIn(output: string) {
  return [...output.matchAll(/^❌ (\d+)\./gm)].map(([, number]) => Number(number));
}
