import { defineStep } from '../definitions.js';
import { withExpression } from '../options.js';

export const setBody = defineStep({
  name: 'setBody',
  description: "Replaces the body with an expression's value.",
  options: withExpression({}),
  async create({ expression }, context) {
    const value = await context.expression(expression);
    return (exchange) => {
      exchange.body = value(exchange);
    };
  },
});
