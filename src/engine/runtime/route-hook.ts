import type { Exchange, Processor } from '../../message/exchange.js';
import type { RouteNode } from '../model/tree.js';
import { runWatched, type StepEndListener } from './step-hook.js';

/**
 * Called as a message enters a route, from its consumer or from another route. It may return a function, which is
 * called as the message leaves. Neither may throw.
 */
export type RouteListener = (route: RouteNode, exchange: Exchange) => StepEndListener | undefined;

/** Tells the tracer where a message enters and leaves a route, which the step hook cannot see. */
export class RouteHook {
  listener: RouteListener | undefined;

  around(route: RouteNode, steps: Processor): Processor {
    return (exchange) => {
      const onEnd = this.listener && !exchange.dryRun ? this.listener(route, exchange) : undefined;
      return onEnd ? runWatched(steps, exchange, onEnd) : steps(exchange);
    };
  }
}
