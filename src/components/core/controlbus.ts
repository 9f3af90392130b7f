import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { RouteControl, type LoadedRoute } from '../../engine/runtime/route-control.js';
import { RouteHost } from '../../engine/runtime/route.js';
import { unlessAborted, withDeadline } from '../../engine/steps/support/waiting.js';
import { LOG_LEVELS } from '../../environment/log.js';
import { duration, flag, oneOf, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { sleep } from '../../environment/timers.js';
import { coded, errorOf, type Coded } from '../../message/coded.js';
import { messageOf } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { suggest } from '../../message/suggest.js';

/** The route that stops may itself be waiting for the sender, through a queue, so the sender's wait has a limit. */
const LONGEST_WAIT_MS = 45_000;

const options = z.strictObject({
  command: text()
    .regex(
      /^route$/,
      phrase(
        'must be route, as in controlbus:route?routeId=ID&action=stop. A message is never run as an expression',
        'debe ser route, como en controlbus:route?routeId=ID&action=stop. Un mensaje nunca se ejecuta como expresión',
      ),
    )
    .describe('Always `route`.'),
  routeId: text().describe("The route's id, or `current` for the one that is running."),
  action: oneOf('start', 'stop', 'suspend', 'resume', 'restart', 'fail', 'status').describe(
    '`status` sets the body to Started, Stopping, Stopped or Suspended. `fail` stops the route, and logs an ERROR.',
  ),
  async: flag().default(false).describe('Whether the message goes on without waiting.'),
  restartDelay: duration()
    .default(1000)
    .describe('With `action=restart`, the wait between stopping and starting, in milliseconds.'),
  loggingLevel: oneOf(...LOG_LEVELS, 'off')
    .default('info')
    .describe('The level at which a completed action is logged. A failed action is always logged as a WARN.'),
});
type Options = z.output<typeof options>;

function routeNamed(id: string, { routes }: RouteControl): LoadedRoute | undefined {
  return routes.find(({ route }) => route.id === id);
}

function unknownRoute(id: string, { routes }: RouteControl): Coded {
  const ids = routes.map(({ route }) => route.id);
  return coded(
    'unknown-route',
    `No route has the id "${id}".`,
    `Ninguna ruta tiene el id "${id}".`,
    suggest(id, ids),
  );
}

function checkControllable({ runsAlways, route, uri }: LoadedRoute, action: Options['action']): void {
  if (!runsAlways || action === 'status') return;
  throw errorOf(
    coded(
      'misplaced',
      `"controlbus" cannot stop or start route ${route.id}, since the replicas share the work of ${uri}. A channel can be paused with "arriero channel NAME pause".`,
      `"controlbus" no puede detener ni arrancar la ruta ${route.id}, porque las réplicas comparten el trabajo de ${uri}. Un canal se puede pausar con "arriero channel NOMBRE pause".`,
    ),
  );
}

export const controlbus = defineComponent({
  name: 'controlbus',
  reach: 'process',
  description:
    'Stops or starts a route, or reports its status. A change applies only to this replica, and lasts until a reload or a restart. A stopped HTTP route answers 503.',
  path: ['command'],
  options,

  producer({ routeId, action, async: isAsync, restartDelay, loggingLevel }, context) {
    const { log } = context;
    const control = context.shared(RouteControl);
    const stopping = context.shared(RouteHost).stopping.signal;
    context.afterLoad(() => {
      const id = routeId === 'current' ? context.routeId : routeId;
      const target = routeNamed(id, control);
      if (target) checkControllable(target, action);
      return target || id === '' ? undefined : unknownRoute(id, control);
    });

    async function change(target: LoadedRoute, { properties }: Exchange): Promise<void> {
      if (action === 'fail') {
        const cause = properties.get('CamelExceptionCaught');
        log.error(`Route ${target.route.id} is stopped as failed${cause ? `: ${messageOf(cause)}` : ''}`);
      }
      if (action !== 'start' && action !== 'resume')
        await control.stop(target, action === 'suspend' ? 'Suspended' : 'Stopped');
      if (action === 'restart') await sleep(restartDelay, stopping);
      if (['start', 'resume', 'restart'].includes(action)) await control.start(target);
    }

    /** As in Camel, a task that cannot be done does not fail the message. */
    async function perform(id: string, exchange: Exchange): Promise<void> {
      const task = `${action} route ${id}`;
      try {
        const target = routeNamed(id, control);
        if (!target) throw errorOf(unknownRoute(id, control));
        checkControllable(target, action);
        const status = action === 'status' ? control.statusOf(target) : undefined;
        if (!status) await change(target, exchange);
        else if (!isAsync) exchange.body = status;
        if (loggingLevel !== 'off')
          log.write(loggingLevel, `ControlBus task done [${task}] with result -> ${status ?? 'void'}`);
      } catch (error) {
        log.warn(`ControlBus task failed [${task}]: ${messageOf(error)}`);
      }
    }

    return async (exchange) => {
      const id = routeId === 'current' ? exchange.routeId : routeId;
      const done = perform(id, exchange);
      if (isAsync) return;
      // A stop waits for the messages that the route took in, so one of those must not wait for the stop.
      if (id === exchange.fromRouteId) return nextTurn();
      const late = (): Error => new Error(`it has not ended after ${LONGEST_WAIT_MS / 1000} s, and goes on`);
      await withDeadline(LONGEST_WAIT_MS, exchange.signal, late, (signal) =>
        unlessAborted(done, signal),
      ).catch((error: unknown) => {
        exchange.signal?.throwIfAborted();
        log.warn(`ControlBus task is late [${action} route ${id}]: ${messageOf(error)}`);
      });
    };
  },
});
