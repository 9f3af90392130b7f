import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { stopAtEnd } from '../../test/support/cleanup.js';
import { temporaryFolder } from '../../test/support/folders.js';

const PATIENCE_MS = 180_000;

/** Aborted by Ctrl-C, after which nothing more starts. */
export const interruption = new AbortController();

export async function until(
  what: string,
  holds: () => boolean | Promise<boolean>,
  pollMs = 10,
): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Waited ${PATIENCE_MS / 1000} s for ${what}.`);
    await pause(pollMs, undefined, { signal: interruption.signal });
  }
}

/** A child process in a folder of its own, with its output in a file, so that reading it costs the run nothing. */
export class Program {
  readonly folder = temporaryFolder();
  readonly startedAt = performance.now();
  private readonly logFile = join(this.folder, 'output.log');
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;
  private failure?: string;

  constructor(
    private readonly command: string,
    args: string[],
    env: NodeJS.ProcessEnv,
  ) {
    interruption.signal.throwIfAborted();
    const log = openSync(this.logFile, 'a');
    this.child = spawn(command, args, { cwd: this.folder, env, stdio: ['ignore', log, log] });
    closeSync(log);
    this.ended = new Promise((resolve) => {
      this.child.once('error', ({ message }) => resolve((this.failure = `could not run (${message})`)));
      this.child.once('exit', (code, signal) => resolve((this.failure = `ended with ${code ?? signal}`)));
    });
    const kill = (): boolean => this.child.kill('SIGKILL');
    interruption.signal.addEventListener('abort', kill);
    void this.ended.then(() => interruption.signal.removeEventListener('abort', kill));
    stopAtEnd(() => this.end('SIGKILL'));
  }

  get pid(): number {
    return this.child.pid!;
  }

  get output(): string {
    return readFileSync(this.logFile, 'utf8');
  }

  residentMegabytes(): number {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(this.child.pid)]).toString()) / 1024;
  }

  /** The most that was ever resident, as Linux reports it. */
  peakMegabytes(): number {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.pid}/status`, 'utf8'))?.[1]) / 1024;
  }

  assertRunning(): void {
    if (this.failure) throw this.error();
  }

  async says(text: string): Promise<void> {
    await until(`"${text}"`, () => (this.assertRunning(), this.output.includes(text)), 50);
  }

  /** Its output, once it has exited with 0. */
  async succeeds(): Promise<string> {
    await this.ended;
    if (this.child.exitCode !== 0) throw this.error();
    return this.output;
  }

  async frozenDuring(work: () => Promise<void>): Promise<void> {
    this.child.kill('SIGSTOP');
    await work().finally(() => this.child.kill('SIGCONT'));
  }

  async end(signal: NodeJS.Signals): Promise<void> {
    this.child.kill(signal);
    await this.ended;
  }

  private error(): Error {
    return new Error(`${this.command} ${this.failure}:\n${this.output.slice(-4000)}`);
  }
}
