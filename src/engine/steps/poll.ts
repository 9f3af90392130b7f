import { z } from 'zod';
import type { AggregationStrategy } from '../beans/stock-strategies.js';
import { strategyFor } from '../beans/strategy.js';
import { defineStep, type BuildContext, type EndpointAddress } from '../definitions.js';
import { asError } from '../errors.js';
import { CAUGHT } from '../errors/settled.js';
import { Exchange, type Processor } from '../exchange.js';
import { Headers } from '../headers.js';
import { duration, endpointShape, withExpression } from '../options.js';
import { enrichingShape, merge } from './enrich.js';
import { sendingShape, withSendingOptions } from './sending.js';
import {
  compileAddress,
  compileUri,
  DynamicEndpoints,
  dynamicShape,
  isFixed,
} from './support/dynamic-endpoints.js';

const TIMEOUT = 'How long to wait for a message: 0 does not wait, and -1 has no limit.';

interface Polling {
  timeout: number;
  variableReceive?: string | undefined;
  strategy?: AggregationStrategy | undefined;
  aggregateOnException?: boolean;
}

async function compilePoll(
  address: EndpointAddress,
  polling: Polling,
  context: BuildContext,
): Promise<Processor> {
  const { timeout, variableReceive, strategy, aggregateOnException } = polling;
  const receive = await context.receiver(address);

  const take = async (exchange: Exchange): Promise<void> => {
    let received = new Exchange();
    try {
      received = (await receive(exchange, timeout)) ?? received;
    } catch (error) {
      if (!strategy || !aggregateOnException) throw error;
      received.properties.set(CAUGHT, asError(error));
    }
    if (strategy) return merge(exchange, received, strategy);
    exchange.body = received.body;
    exchange.headers = new Headers([...exchange.headers, ...received.headers]);
  };
  return withSendingOptions(take, { variableReceive }, context);
}

export const pollEnrich = defineStep({
  name: 'pollEnrich',
  description:
    'Takes one message from the endpoint that an expression gives, or merges it by a strategy. With none in time, its body is null.',
  options: withExpression({ ...enrichingShape, timeout: duration().default(-1).describe(TIMEOUT) }),
  async create(options, context) {
    const addressOf = await compileUri(options, context);
    const polling = { ...options, strategy: await strategyFor(options, context) };
    const endpoints = new DynamicEndpoints('pollEnrich', options, options.expression, (address) =>
      compilePoll(address, polling, context),
    );
    return endpoints.stepFor(addressOf);
  },
});

export const poll = defineStep({
  name: 'poll',
  description:
    'Takes one message from an endpoint, which may be written in Simple. With none in time, the body is null.',
  shorthand: 'uri',
  options: z.strictObject({
    ...endpointShape,
    ...dynamicShape,
    variableReceive: sendingShape.variableReceive,
    timeout: duration().default(20_000).describe(TIMEOUT),
  }),
  async create(options, context) {
    const { uri, parameters, ignoreInvalidEndpoint } = options;
    const create = (address: EndpointAddress): Promise<Processor> => compilePoll(address, options, context);
    if (!ignoreInvalidEndpoint && isFixed(options)) return create(options);
    const addressOf = await compileAddress(options, context);
    const endpoints = new DynamicEndpoints('poll', options, { uri, parameters }, create);
    return endpoints.stepFor(addressOf);
  },
});
