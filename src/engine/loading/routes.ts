import { z } from 'zod';
import { handlingOf, handlingOptions, holds } from '../errors/configurations.js';
import type { Exchange, Processor } from '../exchange.js';
import { drawRoute } from '../graph.js';
import { annotationShape, endpointShape, flag, integer, mapping, steps, text } from '../options.js';
import { Route } from '../route.js';
import { variable } from '../variables.js';
import type { Program } from './program.js';
import type { RouteUnderConstruction, Scope } from './scope.js';
import { placeOf } from './source.js';
import { showUri } from './uri.js';

export const fromOptions = z.strictObject({
  ...annotationShape,
  ...endpointShape,
  variableReceive: text().optional().describe('A variable that takes the body, which is left null.'),
  steps: steps(),
});

export const routeOptions = z.strictObject({
  ...annotationShape,
  from: mapping().meta({ role: 'from' }),
  steps: steps(),
  autoStartup: flag().default(true),
  precondition: text().optional().describe('A Simple condition, asked once at load, for the route to exist.'),
  ...handlingOptions.shape,
  group: text().optional(),
  // Camel's tuning, which changes nothing here.
  startupOrder: integer().optional(),
  streamCache: flag().optional(),
  messageHistory: flag().optional(),
  trace: flag().optional(),
  nodePrefixId: text().optional(),
  shutdownRoute: text().optional(),
  shutdownRunningTask: text().optional(),
  logMask: flag()
    .refine((masks) => !masks, 'is not supported: leave secrets out of the "log" steps')
    .optional(),
});

function receivingInto(name: string, scope: Scope, route: Processor): Processor {
  const target = variable(name, scope);
  return (exchange) => {
    target.set(exchange, exchange.body);
    for (const [header, value] of exchange.headers) exchange.variables.set(`header:${name}.${header}`, value);
    exchange.body = null;
    return route(exchange);
  };
}

function inPattern(pattern: Exchange['pattern'], route: Processor): Processor {
  return (exchange) => {
    exchange.pattern = pattern;
    return route(exchange);
  };
}

/** Compiles one `route` and adds it to the program. */
export async function compileRoute(node: unknown, fileScope: Scope, program: Program): Promise<void> {
  const options = fileScope.read(routeOptions, node, 'a route');
  if (options.disabled || !(await holds(options.precondition, fileScope))) return;
  const from = fileScope.at(placeOf(options.from)).read(fromOptions, options.from, '"from"');
  const building: RouteUnderConstruction = {
    id: options.id ?? `route${program.routes.length + 1}`,
    wrappers: [],
  };
  if (program.routes.some(({ route }) => route.id === building.id)) {
    throw new Error(`Another route already has the id "${building.id}". Rename one.`);
  }
  if (from.steps.length > 0 && options.steps.length > 0) {
    throw new Error('"steps" stands both under "from" and beside it. Keep one list.');
  }
  const nodes = from.steps.length > 0 ? from.steps : options.steps;
  if (nodes.length === 0) throw new Error('The route has no steps. Add "steps" under "from".');

  const scope = fileScope.inRoute(building);
  const handling = await handlingOf(options, nodes, scope);
  building.guard = handling.guard;
  const inner = await scope.steps(handling.steps);
  let process = [...handling.completions, ...building.wrappers].reduceRight(
    (wrapped, wrap) => wrap(wrapped),
    inner,
  );
  if (from.variableReceive) process = receivingInto(from.variableReceive, scope, process);

  await scope.attempt(options.from, async (fromScope) => {
    const { component, options: endpoint, pattern } = await fromScope.endpoint(from, 'consumer');
    if (!component.consumer) throw new Error(`"${component.name}" cannot start a route: use it in "to".`);
    const steps = pattern ? inPattern(pattern, process) : process;
    const route = new Route(building.id, showUri(from.uri), steps, scope, handling.passesFailures, () =>
      drawRoute(node),
    );
    const consumer = await component.consumer(endpoint, route, fromScope);
    program.routes.push({
      route,
      consumer,
      role: component.role ?? 'intake',
      autoStartup: options.autoStartup,
    });
  });
}
