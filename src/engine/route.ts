import { setMaxListeners } from 'node:events';
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import type { BuildContext } from './definitions.js';
import { asError, messageOf, RouteError } from './errors.js';
import { Originals } from './errors/originals.js';
import { settle } from './errors/settled.js';
import type { Exchange, Processor } from './exchange.js';
import type { Graph } from './graph.js';
import type { Handover } from './handover.js';
import { fieldsAbout } from './log-fields.js';
import { isPending, placeOfFailure } from './pipeline.js';
import type { Log } from './ports.js';

/** How many routes a message may be inside at once. */
const MAX_DEPTH = 1000;
const CALLS_PER_STACK = 50;

function tooDeep(routeId: string): Error {
  const message = `Routes have called each other ${MAX_DEPTH} deep, at route ${routeId}. If it calls itself, give it a condition that ends, or use "loop".`;
  return new RouteError('java.lang.StackOverflowError', message);
}

/** What the loaded routes share with whoever runs them. */
export class RouteHost {
  /** Aborted when a shutdown begins, to cut waits short. */
  readonly stopping = new AbortController();
  /** Called as each message that a consumer took ends, well or not. */
  messageEnded: ((exchange: Exchange, failure: Error | undefined) => void) | undefined;
  /** Set while these routes replace others, or are replaced. */
  handover: Handover | undefined;

  constructor() {
    setMaxListeners(0, this.stopping.signal);
  }
}

/** On this replica, since it started. */
interface RouteCounts {
  /** Messages that have left the route, well or not. */
  total: number;
  /** Those that left with a failure that no handler of the route took. */
  failed: number;
  inFlight: number;
  /** Includes the routes that it calls. 0 before the first message. */
  meanMs: number;
}

/** A compiled route, as its consumer sees it. */
export class Route {
  private running = 0;
  private readonly whenIdle: (() => void)[] = [];
  private readonly log: Log;
  private readonly host: RouteHost;
  private readonly originals: Originals;
  private readonly tally = { total: 0, failed: 0, inFlight: 0, spentMs: 0 };
  private drawn: Graph | undefined;

  constructor(
    readonly id: string,
    /** The `from` URI, without its options. */
    readonly from: string,
    private readonly steps: Processor,
    context: BuildContext,
    /** Whether a calling route's error handler gets this one's failures. */
    private readonly passesFailures: boolean,
    private readonly draw: () => Graph,
  ) {
    this.log = context.log;
    this.host = context.shared(RouteHost);
    this.originals = context.shared(Originals);
  }

  get graph(): Graph {
    return (this.drawn ??= this.draw());
  }

  get counts(): RouteCounts {
    const { spentMs, ...counts } = this.tally;
    return { ...counts, meanMs: counts.total === 0 ? 0 : Math.round((spentMs / counts.total) * 1000) / 1000 };
  }

  /** Runs the steps as part of the caller's unit of work, as `direct:` does. */
  readonly process: Processor = (exchange) => {
    if (exchange.depth >= MAX_DEPTH) throw settle(exchange, tooDeep(this.id));
    const caller = exchange.routeId;
    const { tally } = this;
    const began = performance.now();
    const leave = (): void => {
      tally.inFlight--;
      tally.total++;
      tally.spentMs += performance.now() - began;
      exchange.routeId = caller;
      exchange.depth--;
    };
    const fail = (error: unknown): never => {
      leave();
      tally.failed++;
      throw this.passesFailures ? asError(error) : settle(exchange, error);
    };
    exchange.routeId = this.id;
    this.originals.keep(exchange);
    tally.inFlight++;
    let result;
    try {
      result = ++exchange.depth % CALLS_PER_STACK === 0 ? this.onFreshStack(exchange) : this.steps(exchange);
    } catch (error) {
      fail(error);
    }
    if (isPending(result)) return result.then(leave, fail);
    leave();
  };

  private async onFreshStack(exchange: Exchange): Promise<void> {
    await setImmediate();
    await this.steps(exchange);
  }

  /** Runs a new message as a unit of work of its own, which a shutdown waits for. Rejects if the route fails. */
  async run(exchange: Exchange): Promise<void> {
    exchange.fromRouteId = this.id;
    exchange.depth = 0;
    this.running++;
    let failure: Error | undefined;
    try {
      await runUnitOfWork(exchange, this.process);
    } catch (error) {
      throw (failure = asError(error));
    } finally {
      if (--this.running === 0) this.whenIdle.splice(0).forEach((resolve) => resolve());
      this.host.messageEnded?.(exchange, failure);
    }
  }

  /** Logs a failure that no route handled and that the consumer has nobody else to tell. */
  report(exchange: Exchange, thrown: unknown): void {
    const error = asError(thrown);
    this.log.error(`Route ${this.id} failed: ${messageOf(error)}`, {
      at: placeOfFailure(error),
      ...fieldsAbout(exchange),
    });
  }

  get busy(): boolean {
    return this.running > 0;
  }

  async drained(): Promise<void> {
    while (this.busy) await new Promise<void>((resolve) => this.whenIdle.push(resolve));
  }
}

/** Runs the steps, then the completions that they registered. */
export async function runUnitOfWork(exchange: Exchange, steps: Processor): Promise<void> {
  let failure: Error | undefined;
  try {
    await steps(exchange);
    // With no reply to carry the news, only a failure keeps the source from taking undone work as done.
    if (exchange.rollbackOnly && exchange.pattern === 'InOnly') {
      throw new RouteError(
        'org.apache.camel.RollbackExchangeException',
        'The route marked the message for rollback.',
      );
    }
  } catch (error) {
    failure = asError(error);
  }
  for (const complete of exchange.completions) await complete(failure);
  if (failure) throw failure;
}
