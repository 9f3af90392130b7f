import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { RouteHost, type Route } from '../../engine/runtime/route.js';
import { duration, flag, noEffectSince, text } from '../../environment/options.js';
import { sleep } from '../../environment/timers.js';
import { coded, mistake, type Coded } from '../../message/coded.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { suggest } from '../../message/suggest.js';
import { withJoinedSignal } from '../triggers/join-signals.js';

const NOT_AVAILABLE = 'org.apache.camel.component.direct.DirectConsumerNotAvailableException';

export class DirectRoutes {
  readonly byName = new Map<string, Route>();
  /** The names whose callers deal with a missing route themselves, so that the load does not warn of it. */
  readonly optional = new Set<string>();
  /** The routes that take no call now, each with what aborts when it starts. */
  readonly stopped = new Map<Route, AbortController>();
}

export const direct = defineComponent({
  name: 'direct',
  reach: 'process',
  allowsDryRun: true,
  startedBy: 'router',
  description: 'Calls another route, with the same message and in the same transaction.',
  path: ['name'],
  role: 'all',
  options: z.strictObject({
    name: text().describe('The name that callers and the route share.'),
    failIfNoConsumers: flag().default(true).describe('Whether calling a name that no route has is an error.'),
    block: flag().default(true).describe('Whether a call to a route that is stopped waits for it to start.'),
    timeout: duration(0)
      .default(30_000)
      .describe('With `block`, how long a call waits for a stopped route to start, in milliseconds.'),
    synchronous: flag()
      .optional()
      .describe(noEffectSince('the caller always waits.', 'quien llama siempre espera.')),
  }),

  producer({ name, failIfNoConsumers, block, timeout }, context) {
    const stopping = context.shared(RouteHost).stopping.signal;
    const { byName, optional, stopped } = context.shared(DirectRoutes);
    const missing = (): Coded =>
      coded(
        'unknown-route',
        `No route starts from direct:${name}.`,
        `Ninguna ruta empieza en direct:${name}.`,
        suggest(name, byName.keys()),
      );
    context.afterLoad(() =>
      failIfNoConsumers && !byName.has(name) && !optional.has(name) ? missing() : undefined,
    );

    async function callWhenStarted(called: Route, exchange: Exchange, started: AbortSignal): Promise<void> {
      const ends = [started, stopping, ...(exchange.signal ? [exchange.signal] : [])];
      if (block && !exchange.dryRun && !stopping.aborted)
        await withJoinedSignal(ends, (any) => sleep(timeout, any));
      exchange.signal?.throwIfAborted();
      if (!stopped.has(called)) return called.process(exchange);
      if (!failIfNoConsumers) return;
      const message = `The route ${called.id}, which starts from direct:${name}, is stopped.`;
      throw new RouteError(NOT_AVAILABLE, message, { blame: 'unavailable' });
    }

    let route: Route | undefined;
    return (exchange) => {
      route ??= byName.get(name);
      const pause = route && stopped.get(route);
      if (route) return pause ? callWhenStarted(route, exchange, pause.signal) : route.process(exchange);
      if (!failIfNoConsumers) return;
      throw new RouteError(NOT_AVAILABLE, missing().en);
    };
  },

  consumer({ name }, route, context) {
    const { byName, stopped } = context.shared(DirectRoutes);
    const other = byName.get(name);
    if (other)
      throw mistake(
        'duplicate-name',
        `The route "${other.id}" already starts from direct:${name}. Rename one.`,
        `La ruta "${other.id}" ya empieza en direct:${name}. Cambia el nombre de una.`,
      );
    byName.set(name, route);
    const suspend = (): void => void stopped.set(route, new AbortController());
    if (route.node.options?.autoStartup === false) suspend();
    // It has no `stop`, because work that drains at a shutdown still calls it.
    return {
      suspend,
      start() {
        stopped.get(route)?.abort();
        stopped.delete(route);
      },
    };
  },
});
