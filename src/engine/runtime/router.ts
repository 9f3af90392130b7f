import type { Log } from '../../environment/log.js';
import { LONGEST_TIMER_MS } from '../../environment/timers.js';
import { explanationOr, type Coded } from '../../message/coded.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import type { Program } from './program.js';
import type { Role } from '../definitions.js';
import { runLimit } from '../model/camel-properties.js';
import { LoadError, showFault, type Fault } from '../model/faults.js';
import type { SourceFiles } from '../model/source-files.js';
import { Handover } from './handover.js';
import { healthOf, type Health } from './health.js';
import { RouteHost, type Route } from './route.js';
import type { Service } from './service.js';
import type { StepListener } from './step-hook.js';
import { inUnitOfWork } from './unit-of-work.js';

/** The part of the compiler that the router uses. `runtime/` may not import `compile/`. */
export interface RouteLoader {
  findFiles(): SourceFiles;
  /** Starts nothing. What is wrong with the files is in the program's `faults`. */
  load(missingPlaceholder: 'error' | 'warning', files?: SourceFiles): Promise<Program>;
}

export interface RouterOptions {
  role?: Role | 'all';
  /** False leaves the routes that fetch their own messages, such as timers and pollers, to another process. */
  runsSources?: boolean | undefined;
  /**
   * Called when `camel.main.durationMaxSeconds` or `durationMaxMessages` is reached. The routes go on until stopped.
   */
  onLimit?: (property: string) => void;
}

export interface Validation {
  routes: number;
  /** Each route file. */
  files: { file: string; loads: boolean }[];
  faults: Fault[];
}

export interface RouteView {
  id: string;
  from: string;
  /** Whether it takes messages on this replica. */
  running: boolean;
  /** Empty unless it follows a cron expression. */
  nextRuns: Date[];
}

/** Loads route files and runs them. */
export class Router {
  private program: Program | undefined;
  /** What the last start or reload read, whether or not it came to run. */
  private latestFiles: SourceFiles | undefined;
  private readonly producers = new Map<string, Processor>();
  private stepListeners: readonly StepListener[] = [];
  private readonly companions: ((program: Program) => Service)[] = [];
  private limitTimer: NodeJS.Timeout | undefined;
  /** True from the end of `start` to the beginning of `stop`, except while a reload swaps the routes. */
  ready = false;

  constructor(
    private readonly loader: RouteLoader,
    private readonly log: Log,
    private readonly options: RouterOptions,
  ) {}

  /** The routes that take messages on this replica. */
  get routes(): Route[] {
    return this.program?.running ?? [];
  }

  /** Also those that do not run on this replica. */
  get loadedRoutes(): Route[] {
    return (this.program?.routes ?? []).map(({ route }) => route);
  }

  /** Every loaded route, with its next `runs` due times. */
  describeRoutes(runs = 5): RouteView[] {
    const running = new Set(this.routes);
    return (this.program?.routes ?? []).map(({ route, consumer }) => ({
      id: route.id,
      from: route.from,
      running: running.has(route),
      nextRuns: consumer.calendar?.nextRuns(runs) ?? [],
    }));
  }

  health(): Promise<Health> {
    return healthOf(this.program);
  }

  find(id: string): { route: Route; consumer: Service } | undefined {
    return this.program?.routes.find(({ route }) => route.id === id);
  }

  /** Tells the listener of every step that runs, through reloads too, until the function that this returns is called. */
  listenToSteps(listener: StepListener): () => void {
    const use = (listeners: readonly StepListener[]): void => {
      this.stepListeners = listeners;
      this.program?.hook.setListeners(listeners);
    };
    use([...this.stepListeners, listener]);
    return () => use(this.stepListeners.filter((other) => other !== listener));
  }

  /**
   * Gives each set of routes one more service. It starts after the services that they use, such as the database, and
   * before they take a message. It stops between the two as well.
   */
  accompany(serviceFor: (program: Program) => Service): void {
    this.companions.push(serviceFor);
  }

  /** Checks the files without starting or connecting to anything. */
  async validate(): Promise<Validation> {
    const { routes, faults, files: read, refusedFiles } = await this.loader.load('warning');
    const failed = new Set([
      ...refusedFiles,
      ...faults.filter(({ severity }) => severity === 'error').map(({ place }) => place.file),
    ]);
    const files = (await read.sources()).routes.map(({ file }) => ({ file, loads: !failed.has(file) }));
    return { routes: routes.length, files, faults };
  }

  /** Each route's graph by its id, also without starting anything. */
  async draw(): Promise<{ graphs: Map<string, Route['graph']>; faults: Fault[] }> {
    const { routes, faults } = await this.loader.load('warning');
    return { graphs: new Map(routes.map(({ route }) => [route.id, route.graph])), faults };
  }

  async start(): Promise<void> {
    await this.run(await this.loadLatest());
  }

  stop(): Promise<void> {
    return this.halt();
  }

  /** Empty unless the files have changed since they were last read. See `SourceFiles.changes`. */
  async changes(): Promise<string> {
    return (await this.latestFiles?.changes()) ?? '';
  }

  /**
   * Drains the routes and runs what the files now say. If that is wrong, it logs why, and the last good routes go on.
   * It must not overlap another reload, or a stop. Gives the faults that it logged.
   */
  async reload(): Promise<readonly Coded[]> {
    const lastGood = this.program?.files;
    const handover = new Handover();
    try {
      const program = await this.loadLatest();
      await this.halt(handover);
      await this.run(program, handover);
      this.log.info('Routes reloaded', { routes: this.routes.length });
      return [];
    } catch (error) {
      const faults = this.logFaults(error);
      // Routes that have stopped cannot start again, but they can be loaded again from what was read then.
      if (!this.program && lastGood) {
        await this.loader
          .load('error', lastGood)
          .then((program) => this.run(program, handover))
          .catch((again: unknown) => this.logFaults(again));
      }
      const state = this.program ? 'the last good routes go on' : 'no routes are running';
      this.log.warn(`Not reloaded: ${state}. Mend the fault and save again`);
      return faults;
    } finally {
      await handover.close();
    }
  }

  private logFaults(error: unknown): readonly Coded[] {
    const faults = explanationOr('load-failed', error);
    for (const { code, en } of faults) for (const line of en.split('\n')) this.log.error(line, { code });
    return faults;
  }

  private async loadLatest(): Promise<Program> {
    this.latestFiles = this.loader.findFiles();
    const program = await this.loader.load('error', this.latestFiles);
    if (program.faults.some(({ severity }) => severity === 'error')) throw new LoadError(program.faults);
    for (const warning of program.faults) this.log.warn(showFault(warning), { code: warning.code });
    return program;
  }

  private async run(program: Program, handover?: Handover): Promise<void> {
    const host = program.shared(RouteHost);
    host.handover = handover;
    this.program = program;
    program.hook.setListeners(this.stepListeners);
    try {
      for (const serviceFor of this.companions) await program.use(serviceFor(program));
      this.watchLimits(program);
      await program.start(this.options.role ?? 'all', this.options.runsSources);
    } catch (error) {
      await this.halt(handover);
      throw error;
    }
    host.handover = undefined;
    this.ready = true;
  }

  private async halt(handover?: Handover): Promise<void> {
    this.ready = false;
    if (this.program) this.program.shared(RouteHost).handover = handover;
    clearTimeout(this.limitTimer);
    await this.program?.stop();
    this.program = undefined;
    this.producers.clear();
  }

  /** Sends an exchange to an endpoint such as `direct:name`, and gives it back as the route left it. */
  async send(uri: string, exchange: Exchange): Promise<Exchange> {
    if (!this.program) throw new Error('The router is not running.');
    const producer = this.producers.get(uri) ?? (await this.program.producer(uri));
    this.producers.set(uri, producer);
    await inUnitOfWork(exchange, producer);
    return exchange;
  }

  private watchLimits(program: Program): void {
    const { onLimit } = this.options;
    if (!onLimit) return;
    const milliseconds = runLimit(program.properties, 'Seconds') * 1000;
    if (milliseconds <= LONGEST_TIMER_MS)
      this.limitTimer = setTimeout(onLimit, milliseconds, 'camel.main.durationMaxSeconds');
    let messages = runLimit(program.properties, 'Messages');
    program.shared(RouteHost).messageEnded = () => {
      messages--;
      if (messages === 0) onLimit('camel.main.durationMaxMessages');
    };
  }
}
