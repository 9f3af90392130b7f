import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { listeningUrlIn } from '../../src/practice/listening-url.js';
import { projectPath } from '../../src/practice/project-path.js';

export interface ReplicaOptions {
  routes: string[];
  plugins: string[];
  folder: string;
  logFile: string;
  environment: Record<string, string | undefined>;
  nodeOptions: string[];
  workers: number;
}

const STARTS = 5;
const DRAIN_LIMIT_MS = 30_000;

const isRunning = (child?: ChildProcess): child is ChildProcess =>
  child?.exitCode === null && child.signalCode === null;

/** One `arriero run`, with its workers if it has any, through all its lives. */
export class Replica {
  /** Set only while it listens: once it is dead, the port may be another program's. */
  url?: string;
  /** What it loads at its next start. */
  routes: string[];
  /** How often it ended without being told to. */
  deaths = 0;
  private child?: ChildProcess;
  private adminOrigin?: string;

  constructor(private readonly options: ReplicaOptions) {
    this.routes = options.routes;
  }

  get adminUrl() {
    return this.url && this.adminOrigin;
  }

  /** Tries again, as a supervisor would, since the database may be down just then. */
  async start(signal: AbortSignal) {
    for (let starts = 0; starts < STARTS; starts++) {
      signal.throwIfAborted();
      if (await this.launch(signal)) return;
      await pause(500, undefined, { signal });
    }
    throw new Error(`A replica did not start. See ${this.options.logFile}.`);
  }

  freeze() {
    this.child?.kill('SIGSTOP');
    this.signalWorkers('SIGSTOP');
  }

  thaw() {
    this.signalWorkers('SIGCONT');
    this.child?.kill('SIGCONT');
  }

  async kill() {
    // It stands still first, so that it replaces none of its workers.
    this.url = undefined;
    this.child?.kill('SIGSTOP');
    this.signalWorkers('SIGKILL');
    await this.end('SIGKILL');
  }

  /** Gives whether there was a worker to kill. */
  killWorker() {
    return this.signalWorkers('SIGKILL', 1) > 0;
  }

  /** Whether SIGTERM made it exit with 0. */
  async drain() {
    const impatience = setTimeout(() => this.child?.kill('SIGKILL'), DRAIN_LIMIT_MS);
    await this.end('SIGTERM');
    clearTimeout(impatience);
    return this.child?.exitCode === 0;
  }

  /** Gives how many got the signal. */
  private signalWorkers(signal: NodeJS.Signals, most = Infinity) {
    if (this.options.workers === 1 || !isRunning(this.child)) return 0;
    const { stdout } = spawnSync('pgrep', ['-P', String(this.child.pid)], { encoding: 'utf8' });
    const pids = stdout.split('\n').filter(Boolean).slice(0, most);
    return pids.filter((pid) => spawnSync('kill', ['-s', signal.slice('SIG'.length), pid]).status === 0)
      .length;
  }

  private async end(signal: NodeJS.Signals) {
    this.url = undefined;
    if (isRunning(this.child) && this.child.kill(signal)) await once(this.child, 'exit');
  }

  private async launch(signal: AbortSignal) {
    const { plugins, folder, logFile, environment, nodeOptions, workers } = this.options;
    const flags = ['--workers', String(workers), ...plugins.flatMap((plugin) => ['--plugin', plugin])];
    const command = [...nodeOptions, projectPath('dist', 'main.js'), 'run', ...this.routes, ...flags];
    const child = spawn(process.execPath, command, {
      cwd: folder,
      env: environment,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child = child;
    let opening = '';
    const hasStarted = () => opening.includes('Arriero started');
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        appendFileSync(logFile, chunk);
        if (!hasStarted()) opening += chunk;
      });
    }
    child.once('exit', () => {
      if (this.url) this.deaths++;
      this.url = undefined;
    });
    while (isRunning(child) && !hasStarted()) await pause(25, undefined, { signal });
    this.adminOrigin = /Admin listening.*?(http:\/\/[^\s"]+)/.exec(opening)?.[1];
    if (isRunning(child)) this.url = listeningUrlIn(opening.split('\n'));
    return this.url !== undefined;
  }
}
