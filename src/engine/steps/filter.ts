import { defineStep } from '../definitions.js';
import { text, withExpression } from '../options.js';
import { ownSteps } from './shared-options.js';

export const filter = defineStep({
  name: 'filter',
  description: 'Runs its steps only when a condition holds. The route goes on either way.',
  options: withExpression({
    statusPropertyName: text().optional().describe('A property that takes the verdict.'),
    steps: ownSteps(),
  }),
  async create({ expression, statusPropertyName, steps }, context) {
    const holds = await context.predicate(expression);
    const run = await context.steps(steps);
    return (exchange) => {
      const verdict = holds(exchange);
      if (statusPropertyName !== undefined) exchange.properties.set(statusPropertyName, verdict);
      return verdict ? run(exchange) : undefined;
    };
  },
});
