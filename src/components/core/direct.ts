import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { RouteError } from '../../engine/errors.js';
import { duration, flag, text } from '../../engine/options.js';
import type { Route } from '../../engine/route.js';
import { suggest } from '../../engine/suggest.js';

class DirectRoutes {
  readonly byName = new Map<string, Route>();
}

export const direct = defineComponent({
  name: 'direct',
  description: 'Calls another route, with the same message and in the same transaction.',
  path: ['name'],
  role: 'all',
  options: z.strictObject({
    name: text().describe('The name that callers and the route share.'),
    failIfNoConsumers: flag().default(true).describe('Whether calling a name that no route has is an error.'),
    block: flag().optional().describe('No effect: every route is loaded before any runs.'),
    timeout: duration().optional().describe('No effect, as `block`.'),
    synchronous: flag().optional().describe('No effect: the caller always waits.'),
  }),

  producer({ name, failIfNoConsumers }, context) {
    const { byName } = context.shared(DirectRoutes);
    const missing = (): string => `No route starts from direct:${name}. ${suggest(name, byName.keys())}`;
    context.afterLoad(() => (failIfNoConsumers && !byName.has(name) ? missing() : undefined));
    let route: Route | undefined;
    return (exchange) => {
      route ??= byName.get(name);
      if (route) return route.process(exchange);
      if (!failIfNoConsumers) return;
      throw new RouteError(
        'org.apache.camel.component.direct.DirectConsumerNotAvailableException',
        missing(),
      );
    };
  },

  consumer({ name }, route, context) {
    const { byName } = context.shared(DirectRoutes);
    const other = byName.get(name);
    if (other) throw new Error(`The route "${other.id}" already starts from direct:${name}. Rename one.`);
    byName.set(name, route);
    return {};
  },
});
