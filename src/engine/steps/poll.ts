import { z } from 'zod';
import { duration } from '../../environment/options.js';
import { coded } from '../../message/coded.js';
import { asError } from '../../message/errors.js';
import { Exchange, type Processor } from '../../message/exchange.js';
import { Headers } from '../../message/headers.js';
import { retainBody } from '../../message/streamed-body.js';
import { isMap, toText, type ValueMap } from '../../message/values.js';
import type { AggregationStrategy } from '../beans/stock-strategies.js';
import { strategyFor } from '../beans/strategy.js';
import { defineStep, type BuildContext, type EndpointAddress } from '../definitions.js';
import { CAUGHT } from '../runtime/exhausted.js';
import { endpointShape, withExpression } from '../model/step-options.js';
import { enrichingShape, merge } from './enrich.js';
import { sendingShape, withSendingOptions } from './sending.js';
import {
  compileAddress,
  compileUri,
  DynamicEndpoints,
  dynamicShape,
  isFixed,
} from './support/dynamic-endpoints.js';

const TIMEOUT = 'How long to wait for a message, in milliseconds. 0 does not wait, and -1 means no limit.';

const DURABLE = /[?&]durable=true\b/i;
const NOT_DURABLE = coded(
  'no-effect',
  '"durable" has an effect only in "from". Remove it; to remember files here, give an "idempotentRepository".',
  '"durable" solo tiene efecto en "from". Quítalo; para recordar archivos aquí, indica un "idempotentRepository".',
);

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
    // A reply is read after its unit of work has ended, so its file stays open until the message is garbage collected.
    if (exchange.pattern === 'InOut') retainBody(received.content);
    if (strategy) return merge(exchange, received, strategy);
    exchange.content = received.content;
    exchange.headers = new Headers([...exchange.headers, ...received.headers]);
  };
  return withSendingOptions(take, { variableReceive }, context);
}

/**
 * A dynamic endpoint is made after the load, too late for its component to warn that `durable` has no effect here. So
 * this warns at load if the route file spells the option out, and returns a check for the addresses that come from
 * messages.
 */
function durableWarning(written: ValueMap, context: BuildContext): (address: EndpointAddress) => void {
  const asks = ({ parameters, ...rest }: ValueMap): boolean =>
    DURABLE.test(JSON.stringify(rest)) || (isMap(parameters) && toText(parameters.durable) === 'true');
  let hasWarned = asks(written);
  if (hasWarned) context.afterLoad(() => NOT_DURABLE);
  return (address) => {
    if (hasWarned || !asks({ ...address })) return;
    hasWarned = true;
    context.log.warn(`Route ${context.routeId}: ${NOT_DURABLE.en}`);
  };
}

export const pollEnrich = defineStep({
  name: 'pollEnrich',
  description:
    'Reads one message from the endpoint that an expression gives. It replaces the body, unless an `aggregationStrategy` merges the two. If none arrives in time, the polled body is null.',
  options: withExpression({ ...enrichingShape, timeout: duration().default(-1).describe(TIMEOUT) }),
  async create(options, context) {
    const addressOf = await compileUri(options, context);
    const polling = { ...options, strategy: await strategyFor(options, context) };
    const warnIfDurable = durableWarning(options.expression, context);
    const endpoints = new DynamicEndpoints('pollEnrich', options, options.expression, (address) => {
      warnIfDurable(address);
      return compilePoll(address, polling, context);
    });
    return endpoints.stepFor(addressOf);
  },
});

export const poll = defineStep({
  name: 'poll',
  description:
    'Reads one message from an endpoint, whose URI may hold Simple expressions. If none arrives in time, the body becomes null.',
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
    const warnIfDurable = durableWarning({ uri, parameters }, context);
    const endpoints = new DynamicEndpoints('poll', options, { uri, parameters }, (address) => {
      warnIfDurable(address);
      return create(address);
    });
    return endpoints.stepFor(addressOf);
  },
});
