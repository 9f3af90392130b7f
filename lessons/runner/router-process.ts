import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import type { Language } from '../../src/practice/course/language.js';
import { listeningUrlIn } from '../../src/practice/listening-url.js';
import type { Notice } from '../../src/practice/notices.js';
import { projectPath } from '../../src/practice/project-path.js';
import { Sender, type Answer } from '../../src/practice/sender.js';
import { waitFor } from '../../src/practice/wait-for.js';
import { httpRequest, type RequestOptions, type Reply } from './http-request.js';
import type { Environment } from './lesson.js';

const START_LIMIT_MS = 60_000;

interface LoadedRoute {
  id: string;
  from: string;
  nextRuns: string[];
  counts: { inFlight: number };
  steps: { place: string; label: string; lastError: { type: string; message: string } | null }[];
}

export interface RouterOptions {
  routes: string;
  /** Nothing of the learner's own settings gets in: this folder has no `.env`, and the environment is given whole. */
  folder: string;
  environment: Environment & Record<'ADMIN_TOKEN', string>;
  onLine: (line: string) => void;
  signal: AbortSignal;
  language: Language;
  traces?: boolean;
}

/** `arriero run` in a process of its own, so that the checks see only what anyone outside could. */
export class RouterProcess {
  readonly environment: RouterOptions['environment'];
  hasEnded = false;

  private readonly lines: string[] = [];
  private readonly signal: AbortSignal;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;

  constructor({ routes, folder, environment, onLine, signal, language, traces }: RouterOptions) {
    this.environment = environment;
    this.signal = signal;
    const guard = pathToFileURL(projectPath('lessons/runner/orphan-guard.js')).href;
    const command = ['--import', guard, projectPath('dist', 'main.js'), 'run', routes, '--lang', language];
    // That flag also reloads on a save, but nobody saves to a run's copies.
    if (traces) command.push('--dev');
    const child = spawn(process.execPath, command, { cwd: folder, env: environment, stdio: 'pipe' });
    const hear = (line: string): void => {
      this.lines.push(line);
      onLine(line);
    };
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', hear);
    child.on('error', (error) => hear(error.message));
    this.child = child;
    this.ended = new Promise((resolve) => {
      child.on('close', () => {
        this.hasEnded = true;
        resolve();
      });
    });
  }

  /** Undefined when no route opens a door. */
  get doorsUrl(): string | undefined {
    return listeningUrlIn(this.lines);
  }

  /** Known once the router has started. */
  get adminUrl(): string {
    const url = this.lines.map((line) => / INFO Admin listening .*?(http:\S+)/.exec(line)?.[1]).find(Boolean);
    if (url === undefined) throw new Error('The router has not opened its admin listener.');
    return url;
  }

  /** Waits for it to start, and says whether it did. */
  async started(): Promise<boolean> {
    const hasStarted = (): boolean => this.lines.some((line) => line.includes(' INFO Arriero started'));
    await waitFor(() => this.hasEnded || hasStarted(), START_LIMIT_MS, this.signal);
    return hasStarted() && !this.hasEnded;
  }

  /** The ids of the routes that run, once it has started. Undefined when it never does. */
  async runningRoutes(): Promise<string[] | undefined> {
    if (!(await this.started())) return undefined;
    const { status, text } = await this.admin('/readyz');
    return status === 200 ? (JSON.parse(text) as { routes: string[] }).routes : undefined;
  }

  async routes(): Promise<LoadedRoute[]> {
    const { status, text } = await this.admin('/api/routes');
    if (status !== 200) throw new Error(`GET /api/routes: ${status || '-'}`);
    return (JSON.parse(text) as { items: LoadedRoute[] }).items;
  }

  /** Signed, if the lesson sets WEBHOOK_SECRET. Throws when no answer comes. */
  async send(notice: Notice): Promise<Answer> {
    if (!this.doorsUrl) throw new Error('No route opens a door.');
    return new Sender(this.doorsUrl, this.environment.WEBHOOK_SECRET).send(notice, this.signal);
  }

  /** Exactly this request, unsigned, at a door. */
  async request(path: string, options: RequestOptions = {}): Promise<Reply> {
    // The port of a router that has ended may be another run's by now.
    if (!this.doorsUrl || this.hasEnded) return { status: 0, text: '', headers: {} };
    return httpRequest(this.doorsUrl + path, options, this.signal);
  }

  /** The admin listener, with its token: a GET, or a POST of the body. */
  admin(path: string, body?: object): Promise<Reply> {
    const headers = { Authorization: `Bearer ${this.environment.ADMIN_TOKEN}` };
    return httpRequest(this.adminUrl + path, { headers, body }, this.signal);
  }

  /** kill -9. There is nothing worth draining in a throwaway system, and a learner's route may never end. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.ended;
  }
}
