import type { Catalog } from '../catalog.js';
import type { Role } from '../definitions.js';
import { messageOf } from '../errors.js';
import type { Log, Service } from '../ports.js';
import { RouteHost, type Route } from '../route.js';
import { Beans } from './beans.js';
import type { StandIns } from './endpoints.js';
import type { Fault } from './faults.js';
import type { Properties } from './properties.js';
import type { SourceFiles } from './source-files.js';

/** How long a shutdown waits for the messages in flight. */
export const DRAIN_MS = 25_000;

interface LoadedRoute {
  route: Route;
  consumer: Service;
  role: Role | 'all';
  autoStartup: boolean;
}

/** One set of loaded route files, and everything that has to start and stop with it. */
export class Program {
  readonly routes: LoadedRoute[] = [];
  /** What works for no route in particular. It starts and stops with the routes of role `worker`. */
  readonly workers = new Set<Service>();
  readonly faults: Fault[] = [];
  /** Why each part is left out that could not be built with a placeholder unfilled. */
  readonly unbuilt: Fault[] = [];
  readonly checks: (() => Promise<void>)[] = [];
  readonly beans: Beans;
  private readonly instances = new Map<unknown, unknown>();
  private readonly services = new Map<Service, Promise<void> | undefined>();
  private readonly consuming: LoadedRoute[] = [];
  private readonly working: Service[] = [];
  started = false;
  standIns: StandIns | undefined;

  constructor(
    readonly catalog: Catalog,
    readonly properties: Properties,
    readonly log: Log,
    readonly files: SourceFiles,
  ) {
    this.beans = new Beans((name) => catalog.bean(name));
  }

  shared<T>(type: new () => T): T {
    if (!this.instances.has(type)) this.instances.set(type, new type());
    return this.instances.get(type) as T;
  }

  /** An endpoint that `toD` makes while running has its services started at once. */
  async use(service: Service): Promise<void> {
    if (this.services.get(service) === undefined) {
      this.services.set(service, this.started ? this.begin(service) : undefined);
    }
    await this.services.get(service);
  }

  private async begin(service: Service): Promise<void> {
    if (!this.shared(RouteHost).handover?.take(service, Object)) await service.start?.();
  }

  async start(role: Role | 'all'): Promise<void> {
    this.started = true;
    for (const service of this.services.keys()) await this.use(service);
    const wanted = this.routes.filter(
      (loaded) => loaded.autoStartup && (role === 'all' || loaded.role === 'all' || loaded.role === role),
    );
    // Routes that others call start first, then workers, and the doors last; they stop the other way round.
    for (const turn of ['all', 'worker', 'intake']) {
      for (const loaded of wanted.filter((candidate) => candidate.role === turn)) {
        this.consuming.push(loaded);
        await loaded.consumer.start?.();
      }
      if (turn !== 'worker' || role === 'intake') continue;
      for (const worker of this.workers) {
        this.working.push(worker);
        await worker.start?.();
      }
    }
  }

  /** The routes whose consumers were started. */
  get running(): Route[] {
    return this.consuming.map(({ route }) => route);
  }

  async stop(): Promise<void> {
    this.shared(RouteHost).stopping.abort();
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<'late'>((resolve) => (timer = setTimeout(resolve, DRAIN_MS, 'late')));
    if ((await Promise.race([this.drain(), late])) === 'late') {
      this.log.warn(`Stopping with messages still in flight after ${DRAIN_MS / 1000} s`);
    }
    clearTimeout(timer);
    const started = [...this.services].filter(([, starting]) => starting !== undefined);
    this.services.clear();
    const { handover } = this.shared(RouteHost);
    for (const [service, starting] of started.reverse()) {
      const staysUp = handover && service.lasting && (await starting?.then(() => true).catch(() => false));
      if (staysUp) handover.leave(service, service);
      else await this.stopQuietly(service);
    }
  }

  private async drain(): Promise<void> {
    const consuming = this.consuming.splice(0);
    for (const turn of [['intake', 'worker'], ['all']]) {
      const stopping = consuming.filter(({ role }) => turn.includes(role));
      const services = [...this.working.splice(0), ...stopping.map(({ consumer }) => consumer)];
      await Promise.all(services.map((service) => this.stopQuietly(service)));
      await Promise.all(stopping.map(({ route }) => route.drained()));
    }
  }

  private async stopQuietly(service: Service): Promise<void> {
    try {
      await service.stop?.();
    } catch (error) {
      this.log.warn(`Something did not stop cleanly: ${messageOf(error)}`);
    }
  }
}
