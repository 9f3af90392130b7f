import { flag, noEffect } from '../../environment/options.js';
import { asError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { AggregationStrategy } from '../beans/stock-strategies.js';
import { strategyFor, strategyShape } from '../beans/strategy.js';
import { defineStep } from '../definitions.js';
import { CAUGHT } from '../runtime/exhausted.js';
import { withExpression } from '../model/step-options.js';
import { sendingShape, withSendingOptions } from './sending.js';
import { copyResults } from './support/copies.js';
import { compileUri, DynamicEndpoints, dynamicShape } from './support/dynamic-endpoints.js';

export const enrichingShape = {
  ...strategyShape,
  ...dynamicShape,
  variableReceive: sendingShape.variableReceive,
  aggregateOnException: flag()
    .default(false)
    .describe(
      'Whether the aggregation strategy is still called when the endpoint fails. Its second argument then has the error in the property `CamelExceptionCaught`.',
    ),
};

export async function merge(
  exchange: Exchange,
  reply: Exchange,
  strategy: AggregationStrategy,
): Promise<void> {
  const result = await strategy.aggregate(exchange, reply);
  if (result) copyResults(exchange, result);
}

export const enrich = defineStep({
  name: 'enrich',
  description:
    'Sends a copy of the message to the endpoint that an expression gives. The reply replaces the message, unless an `aggregationStrategy` merges the two.',
  options: withExpression({
    ...enrichingShape,
    variableSend: sendingShape.variableSend,
    shareUnitOfWork: noEffect(),
  }),
  async create(options, context) {
    const addressOf = await compileUri(options, context);
    const strategy = await strategyFor(options, context);
    const { variableSend, variableReceive } = options;
    const endpoints = new DynamicEndpoints('enrich', options, options.expression, async (address) => {
      const call = withSendingOptions(
        await context.producer(address),
        { pattern: 'InOut', variableSend },
        context,
      );
      const callAndMerge = async (exchange: Exchange): Promise<void> => {
        const reply = exchange.copy();
        try {
          await call(reply);
        } catch (error) {
          if (!strategy || !options.aggregateOnException) throw error;
          reply.properties.set(CAUGHT, asError(error));
        }
        if (strategy && !reply.failureHandled && !reply.rollbackOnly) await merge(exchange, reply, strategy);
        else copyResults(exchange, reply);
      };
      return withSendingOptions(callAndMerge, { variableReceive }, context);
    });

    return endpoints.stepFor(addressOf);
  },
});
