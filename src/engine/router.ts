import type { Catalog } from './catalog.js';
import type { Role } from './definitions.js';
import { messageOf } from './errors.js';
import { LONGEST_TIMER_MS } from './errors/redelivery.js';
import type { Exchange, Processor } from './exchange.js';
import { Handover } from './handover.js';
import { runLimit } from './loading/configured.js';
import { discover } from './loading/discover.js';
import type { StandIns } from './loading/endpoints.js';
import { LoadError, showFault, type Fault } from './loading/faults.js';
import { load } from './loading/load.js';
import type { Program } from './loading/program.js';
import { Scope } from './loading/scope.js';
import { SourceFiles } from './loading/source-files.js';
import type { Log, Service } from './ports.js';
import { RouteHost, runUnitOfWork, type Route } from './route.js';
import type { Settings } from './settings.js';

export interface RouterOptions {
  /** Route files, or folders of them. */
  paths: readonly string[];
  /** Values for placeholders, which outrank `application.properties`. */
  properties?: Record<string, string>;
  role?: Role | 'all';
  /** Told when `camel.main.durationMaxSeconds` or `durationMaxMessages` is reached. The routes go on until stopped. */
  onLimit?: (property: string) => void;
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
  private limitTimer: NodeJS.Timeout | undefined;
  /** True from the end of `start` to the beginning of `stop`, but for the moment of a reload. */
  ready = false;

  constructor(
    private readonly catalog: Catalog,
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly options: RouterOptions,
  ) {}

  /** The routes that take messages on this replica. */
  get routes(): Route[] {
    return this.program?.running ?? [];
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

  find(id: string): { route: Route; consumer: Service } | undefined {
    return this.program?.routes.find(({ route }) => route.id === id);
  }

  /** Checks the files without starting or connecting to anything. */
  async validate(): Promise<{ routes: number; faults: Fault[] }> {
    const { routes, faults } = await this.load('warning');
    return { routes: routes.length, faults };
  }

  /** Each route's graph by its id, also without starting anything. */
  async draw(): Promise<{ graphs: Map<string, Route['graph']>; faults: Fault[] }> {
    const { routes, faults } = await this.load('warning');
    return { graphs: new Map(routes.map(({ route }) => [route.id, route.graph])), faults };
  }

  /** Loads the routes with stand-ins for their endpoints. Starting and stopping them is for the caller. */
  rehearse(standIns: (program: Program) => StandIns): Promise<Program> {
    return this.load('warning', this.findFiles(), standIns);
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
   * It must not overlap another reload, or a stop.
   */
  async reload(): Promise<void> {
    const lastGood = this.program?.files;
    const handover = new Handover();
    try {
      const program = await this.loadLatest();
      await this.halt(handover);
      await this.run(program, handover);
      this.log.info('Routes reloaded', { routes: this.routes.length });
    } catch (error) {
      this.logFaults(error);
      // Routes that have stopped cannot start again, but they can be loaded again from what was read then.
      if (!this.program && lastGood) {
        await this.load('error', lastGood)
          .then((program) => this.run(program, handover))
          .catch((again: unknown) => this.logFaults(again));
      }
      const state = this.program ? 'the last good routes go on' : 'no routes are running';
      this.log.warn(`Not reloaded: ${state}. Mend the fault and save again`);
    } finally {
      await handover.close();
    }
  }

  private logFaults(error: unknown): void {
    for (const line of messageOf(error).split('\n')) this.log.error(line);
  }

  private async loadLatest(): Promise<Program> {
    const program = await this.load('error', (this.latestFiles = this.findFiles()));
    if (program.faults.some(({ severity }) => severity === 'error')) throw new LoadError(program.faults);
    for (const warning of program.faults) this.log.warn(showFault(warning));
    return program;
  }

  private async run(program: Program, handover?: Handover): Promise<void> {
    const host = program.shared(RouteHost);
    host.handover = handover;
    this.program = program;
    try {
      this.watchLimits(program);
      await program.start(this.options.role ?? 'all');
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
    const source = { file: uri, root: process.cwd() };
    const scope = new Scope(this.program, source, { file: uri, line: 1, column: 1 });
    const producer = this.producers.get(uri) ?? (await scope.producer({ uri }));
    this.producers.set(uri, producer);
    await runUnitOfWork(exchange, producer);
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
      if (--messages === 0) onLimit('camel.main.durationMaxMessages');
    };
  }

  private findFiles(): SourceFiles {
    const { ARRIERO_DATA } = this.settings.values;
    return new SourceFiles(() => discover(this.options.paths, this.catalog.documents, ARRIERO_DATA));
  }

  private load(
    missingPlaceholder: 'error' | 'warning',
    files = this.findFiles(),
    standIns?: (program: Program) => StandIns,
  ): Promise<Program> {
    return load(this.catalog, this.log, {
      files,
      standIns,
      properties: new Map(Object.entries(this.options.properties ?? {})),
      environment: this.settings.environment,
      missingPlaceholder,
    });
  }
}
