import { defineStep } from '../definitions.js';
import { withExpression } from '../options.js';

export const script = defineStep({
  name: 'script',
  description: 'Evaluates an expression for its effects, and drops its value.',
  options: withExpression({}),
  async create({ expression }, context) {
    const evaluate = await context.expression(expression);
    return (exchange) => {
      evaluate(exchange);
    };
  },
});
