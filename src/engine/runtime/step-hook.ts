// The one place where a step can be watched as it runs. The tracer is a listener of this hook.
import type { Log } from '../../environment/log.js';
import { asError, messageOf } from '../../message/errors.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import type { StepNode } from '../model/step-tree.js';
import { isPending, type CompiledStep } from './pipeline.js';
import { tallyOf, type FailureListener } from './step-tally.js';

/**
 * Called as a step begins, and again for each redelivery. `exchange.routeId` is the route that is running. It may
 * return a function, which is called as the step ends, before any error handler has seen the failure.
 */
export type StepListener = (step: StepNode, exchange: Exchange) => StepEndListener | undefined;
export type StepEndListener = (failure: Error | undefined) => void;

/** Work that does not wait stays synchronous, so that listening does not change the order of work. */
export function runWatched(
  steps: Processor,
  exchange: Exchange,
  onEnd: StepEndListener,
): void | Promise<void> {
  const fail = (thrown: unknown): never => {
    const error = asError(thrown);
    onEnd(error);
    throw error;
  };
  let result;
  try {
    result = steps(exchange);
  } catch (error) {
    fail(error);
  }
  if (isPending(result)) return result.then(() => onEnd(undefined), fail);
  onEnd(undefined);
}

interface ErrorHandling {
  around(step: Processor, onFailure: FailureListener): Processor;
}

/**
 * While nobody listens, a pipeline calls each step's own closure, with no wrapper and no test before it. A change of
 * listeners swaps the closures in place, so it takes effect at the next step, also for a message in flight.
 */
export class StepHook {
  private listeners: readonly StepListener[] = [];
  private readonly rewirings: (() => void)[] = [];
  private readonly failedListeners = new WeakSet<StepListener>();

  constructor(private readonly log: Log) {}

  /** The route's error handler goes outside the hook. */
  attach(node: StepNode, run: Processor, errorHandler: ErrorHandling | undefined): CompiledStep {
    const tally = tallyOf(node);
    const step: CompiledStep = { node, process: run, tally, hasErrorHandler: errorHandler !== undefined };
    const rewire = (): void => {
      const observed = this.listeners.reduceRight((inner, each) => this.observed(node, inner, each), run);
      step.process = errorHandler?.around(observed, tally.countFailure) ?? observed;
    };
    rewire();
    this.rewirings.push(rewire);
    return step;
  }

  setListeners(listeners: readonly StepListener[]): void {
    if (listeners.length === 0 && this.listeners.length === 0) return;
    this.listeners = listeners;
    for (const rewire of this.rewirings) rewire();
  }

  private observed(node: StepNode, run: Processor, listener: StepListener): Processor {
    return (exchange) => {
      if (exchange.dryRun) return run(exchange);
      const onEnd = this.call(listener, () => listener(node, exchange));
      if (!onEnd) return run(exchange);
      return runWatched(run, exchange, (failure) => this.call(listener, () => onEnd(failure)));
    };
  }

  /** A listener's fault must not fail a message. It is logged once, since it would recur at every step. */
  private call<T>(listener: StepListener, notify: () => T): T | undefined {
    try {
      return notify();
    } catch (error) {
      if (!this.failedListeners.has(listener))
        this.log.error(`A listener of steps failed: ${messageOf(error)}`);
      this.failedListeners.add(listener);
      return undefined;
    }
  }
}
