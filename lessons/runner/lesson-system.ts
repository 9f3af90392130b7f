import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import type { Language } from '../../src/practice/course/language.js';
import type { Notice } from '../../src/practice/notices.js';
import { LOOPBACK, LoopbackListener } from '../../src/practice/sandbox/loopback-listener.js';
import { Sandbox } from '../../src/practice/sandbox/sandbox.js';
import type { Answer } from '../../src/practice/sender.js';
import { waitFor } from '../../src/practice/wait-for.js';
import { clusterOf } from './clusters.js';
import { Draw } from './draw.js';
import type { Environment, Lesson } from './lesson.js';
import { COPIES, copyInto, withOrigins, type RouteFiles } from './route-files.js';
import { RouterProcess } from './router-process.js';
import { standIn, type Handler } from './stand-in.js';

const PATIENCE_MS = 15_000;
const QUICK_SETTINGS = {
  // A lesson's routes insert operations with plain SQL, which only the sweep finds.
  SWEEP_MS: '50',
  // A channel that cannot deliver gives up at once, so that its check is red at once.
  RETRY_DELAY_MS: '50',
  RETRY_MAX_DELAY_MS: '100',
  RETRY_ATTEMPTS: '3',
};
// The router picks them as it listens. A port picked for it beforehand could be taken by another run meanwhile.
const ANY_PORTS = { PORT: '0', ADMIN_PORT: '0' };

interface Run {
  lesson: Lesson;
  /** The run's data folder, with its cluster. */
  folder: string;
  files: RouteFiles;
  seed: number;
  /** The language in which a router says why it does not start. */
  language: Language;
  /** Whether the routers record the steps of every message. */
  traces?: boolean;
  signal: AbortSignal;
}

/** What a lesson's checks observe and upset: the learner's router, its database and the practice destinations. */
export class LessonSystem {
  /** ARRIERO_DATA. */
  readonly folder: string;
  readonly signal: AbortSignal;
  /** This run's random values. */
  readonly draw: Draw;
  /** Only the lesson's `destinations` are started. */
  readonly sandbox: Pick<Sandbox, 'api' | 'erp' | 'partner'>;
  /** What every router of this run has printed. */
  readonly log: string[] = [];
  /** The first replica, or the one that `restart` put in its place. */
  router!: RouterProcess;

  private readonly pool: pg.Pool;
  private readonly routes: string;
  private readonly token = randomBytes(12).toString('hex');
  private readonly made = new Map<unknown, unknown>();
  private readonly stops: (() => Promise<void>)[] = [];
  private environment: Environment;

  private constructor(
    private readonly run: Run,
    readonly databaseUrl: string,
  ) {
    this.folder = run.folder;
    this.signal = run.signal;
    this.draw = new Draw(run.seed);
    this.routes = join(run.folder, COPIES);
    this.sandbox = new Sandbox(run.folder, { server: databaseUrl, acknowledge: run.lesson.acknowledge });
    this.environment = {
      ...QUICK_SETTINGS,
      ARRIERO_DATA: run.folder,
      DATABASE_URL: databaseUrl,
      ...ANY_PORTS,
    };
    this.pool = new pg.Pool({ connectionString: databaseUrl, statement_timeout: PATIENCE_MS });
    // A lost connection also fails its query, which is where it is reported.
    this.pool.on('error', () => undefined);
    this.stops.push(() => this.pool.end());
  }

  /** Starts everything, and has stopped it all by the time it returns or throws. */
  static async around<T>(run: Run, work: (system: LessonSystem) => Promise<T>): Promise<T> {
    const cluster = clusterOf(run.folder);
    let system: LessonSystem | undefined;
    try {
      system = new LessonSystem(run, await cluster.start());
      await system.start();
      return await work(system);
    } finally {
      for (const stop of system?.stops.reverse() ?? []) await stop().catch(() => undefined);
      await cluster.stop();
    }
  }

  send(notice: Notice): Promise<Answer> {
    return this.router.send(notice);
  }

  /** kill -9, unless it is dead already, and then a new router on the same database. */
  async restart(settings: Environment = {}): Promise<void> {
    await this.router.kill();
    this.router = await this.addReplica(settings);
  }

  /** Another router on the same database, with ports of its own, once it has started. `routes` is a folder. */
  async addReplica(settings: Environment = {}, routes = this.routes): Promise<RouterProcess> {
    const replica = this.launch(settings, routes);
    if (!(await replica.started())) throw new Error(`A router did not start: ${this.log.at(-1) ?? ''}`);
    return replica;
  }

  /** Serves a made-up service on loopback until the run ends, and gives its URL. */
  async serve(handler: Handler): Promise<string> {
    const listener = new LoopbackListener(standIn(handler), join(this.folder, `port-${this.stops.length}`));
    this.stops.push(() => listener.stop());
    return `http://${LOOPBACK}:${await listener.start()}`;
  }

  /** What `make` gave the first time in this run. Checks share state so, since a module outlives a run under --watch. */
  once<T>(make: (system: LessonSystem) => T): T {
    if (!this.made.has(make)) this.made.set(make, make(this));
    return this.made.get(make) as T;
  }

  async query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return (await this.pool.query<Row>(text, values)).rows;
  }

  /** `from` is what follows FROM, such as `operacion WHERE orden = $1`. */
  async count(from: string, values?: unknown[]): Promise<number> {
    return (await this.query(`SELECT FROM ${from}`, values)).length;
  }

  /** Waits for the dispatcher to finish those operations, well or badly, so that a red check is as quick as a green one. */
  async settle(where = 'true'): Promise<void> {
    const unfinished = `operacion WHERE estado IN ('pendiente', 'enviando') AND (${where})`;
    await this.waitFor(async () => (await this.count(unfinished)) === 0);
  }

  /** Whether the condition came to hold within the limit. */
  waitFor(holds: () => boolean | Promise<boolean>, limitMs = PATIENCE_MS): Promise<boolean> {
    return waitFor(holds, limitMs, this.signal);
  }

  private async start(): Promise<void> {
    const { lesson, files } = this.run;
    copyInto(this.routes, files);
    for (const name of lesson.destinations) {
      this.stops.push(() => this.sandbox[name].stop());
      Object.assign(this.environment, await this.sandbox[name].start());
    }
    this.environment = { ...this.environment, ...lesson.settings, ...(await lesson.prepare?.(this)) };
    this.router = this.launch({});
  }

  private launch(settings: Environment, routes = this.routes): RouterProcess {
    this.signal.throwIfAborted();
    const router = new RouterProcess({
      routes,
      folder: this.folder,
      environment: { ...this.environment, ...settings, ADMIN_TOKEN: this.token },
      onLine: (line) => this.log.push(withOrigins(line, this.folder, this.run.files)),
      signal: this.signal,
      language: this.run.language,
      traces: this.run.traces,
    });
    this.stops.push(() => router.kill());
    return router;
  }
}
