import { asError, messageOf } from './errors.js';
import type { Exchange, Processor } from './exchange.js';
import { isPending, placeOfFailure } from './pipeline.js';
import type { Log } from './ports.js';
import { toText } from './values.js';

/** A compiled route, as its consumer sees it. */
export class Route {
  private readonly running = new Set<Promise<void>>();

  constructor(
    readonly id: string,
    /** The `from` URI, without its options. */
    readonly from: string,
    private readonly steps: Processor,
    private readonly log: Log,
  ) {}

  /** Runs the steps as part of the caller's unit of work, as `direct:` does. */
  readonly process: Processor = (exchange) => {
    const caller = exchange.routeId;
    const leave = (): void => {
      exchange.routeId = caller;
    };
    exchange.routeId = this.id;
    let result;
    try {
      result = this.steps(exchange);
    } finally {
      if (!isPending(result)) leave();
    }
    return isPending(result) ? result.finally(leave) : undefined;
  };

  /** Runs a new message as a unit of work of its own, which a shutdown waits for. Rejects if the route fails. */
  async run(exchange: Exchange): Promise<void> {
    exchange.fromRouteId = this.id;
    const work = runUnitOfWork(exchange, this.process);
    this.running.add(work);
    try {
      await work;
    } finally {
      this.running.delete(work);
    }
  }

  /** Logs a failure that no route handled and that the consumer has nobody else to tell. */
  report(exchange: Exchange, thrown: unknown): void {
    const error = asError(thrown);
    this.log.error(`Route ${this.id} failed: ${messageOf(error)}`, {
      at: placeOfFailure(error),
      correlacion: toText(exchange.variables.get('correlacion')) || undefined,
    });
  }

  get busy(): boolean {
    return this.running.size > 0;
  }

  async drained(): Promise<void> {
    while (this.busy) await Promise.allSettled(this.running);
  }
}

/** Runs the steps, then the completions that they registered. */
export async function runUnitOfWork(exchange: Exchange, steps: Processor): Promise<void> {
  let failure: Error | undefined;
  try {
    await steps(exchange);
  } catch (error) {
    failure = asError(error);
  }
  for (const complete of exchange.completions) await complete(failure);
  if (failure) throw failure;
}
