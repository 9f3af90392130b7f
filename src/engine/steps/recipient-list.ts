import { useLatest } from '../beans/stock-strategies.js';
import { defineStep } from '../definitions.js';
import { illegalArgument } from '../errors.js';
import type { Processor } from '../exchange.js';
import { text, withExpression } from '../options.js';
import { isList, toText } from '../values.js';
import { branchesOf } from './multicast.js';
import { DynamicEndpoints, dynamicShape } from './support/dynamic-endpoints.js';
import { compileFanOut, fanOutShape } from './support/fan-out.js';

const MAX_RECIPIENTS = 10_000;

function urisIn(value: unknown, delimiter: string): string[] {
  const pieces = isList(value) ? value : delimiter === 'false' ? [value] : toText(value).split(delimiter);
  if (pieces.length <= MAX_RECIPIENTS) return pieces.map((piece) => toText(piece).trim());
  throw illegalArgument(`The list has over ${MAX_RECIPIENTS} recipients`, { blame: 'invalid' });
}

export const recipientList = defineStep({
  name: 'recipientList',
  description: `Sends a copy to each endpoint that an expression lists, up to ${MAX_RECIPIENTS}, as \`multicast\` does.`,
  options: withExpression({
    delimiter: text()
      .min(1, 'must not be empty')
      .default(',')
      .describe('What separates the endpoints in a text; `false` keeps it whole.'),
    ignoreInvalidEndpoints: dynamicShape.ignoreInvalidEndpoint,
    cacheSize: dynamicShape.cacheSize,
    allowedSchemes: dynamicShape.allowedSchemes,
    ...fanOutShape,
  }),
  async create(options, context) {
    const listed = await context.expression(options.expression);
    const fanOut = await compileFanOut(options, useLatest, context);
    const endpoints = new DynamicEndpoints(
      'recipientList',
      { ...options, ignoreInvalidEndpoint: options.ignoreInvalidEndpoints },
      options.expression,
      async ({ uri }) => {
        // The first call throws for a bad endpoint. As a step, a recipient that fails is repeated alone.
        await context.producer({ uri });
        return context.steps([{ to: { uri } }]);
      },
    );

    return async (exchange) => {
      // All are resolved first, so that a bad list sends nothing.
      const recipients: Processor[] = [];
      for (const uri of urisIn(listed(exchange), options.delimiter)) {
        const send = await endpoints.get({ uri });
        if (send) recipients.push(send);
      }
      await fanOut(exchange, branchesOf(recipients));
    };
  },
});
