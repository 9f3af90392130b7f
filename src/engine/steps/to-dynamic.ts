import { z } from 'zod';
import { defineStep, type BuildContext, type EndpointAddress } from '../definitions.js';
import { messageOf, RouteError } from '../errors.js';
import type { Exchange, Expression, Processor } from '../exchange.js';
import { endpointShape, flag, integer } from '../options.js';
import { toText } from '../values.js';
import { sendingShape, withSendingOptions } from './sending.js';

/** The producers used most recently. A Map lists its keys oldest first. */
class ProducerCache {
  private readonly producers = new Map<string, Promise<Processor>>();

  constructor(
    private readonly size: number,
    private readonly create: (address: EndpointAddress) => Promise<Processor>,
  ) {}

  async get(address: EndpointAddress): Promise<Processor> {
    const key = JSON.stringify(address);
    const producer = this.producers.get(key) ?? this.create(address);
    this.producers.delete(key);
    this.producers.set(key, producer);
    const [oldest = key] = this.producers.keys();
    if (this.producers.size > this.size) this.producers.delete(oldest);
    try {
      return await producer;
    } catch (error) {
      this.producers.delete(key);
      throw error;
    }
  }
}

function isDynamic(value: unknown): value is string {
  return typeof value === 'string' && /\$(simple)?\{/.test(value);
}

/** Each parameter is evaluated apart, so that its value can never add another option. */
async function compileAddress(
  { uri, parameters = {} }: EndpointAddress,
  context: BuildContext,
): Promise<(exchange: Exchange) => EndpointAddress> {
  const uriOf = await context.simple(uri);
  const dynamic: [string, Expression][] = [];
  for (const [name, value] of Object.entries(parameters)) {
    if (isDynamic(value)) dynamic.push([name, await context.simple(value)]);
  }
  return (exchange) => ({
    uri: toText(uriOf(exchange)).trim(),
    parameters: {
      ...parameters,
      ...Object.fromEntries(dynamic.map(([name, value]) => [name, toText(value(exchange))])),
    },
  });
}

function unresolved(cause: unknown): RouteError {
  const reason = messageOf(cause);
  const javaClass = reason.includes('Unknown component')
    ? 'NoSuchEndpointException'
    : 'ResolveEndpointFailedException';
  return new RouteError(
    `org.apache.camel.${javaClass}`,
    `toD cannot use this message's endpoint: ${reason}`,
    { cause },
  );
}

export const toDynamic = defineStep({
  name: 'toD',
  description: 'Sends the message to an endpoint written in Simple. An empty one sends nothing.',
  shorthand: 'uri',
  options: z.strictObject({
    ...endpointShape,
    ...sendingShape,
    cacheSize: integer(-1).default(1000).describe('How many endpoints stay ready; -1 keeps none.'),
    ignoreInvalidEndpoint: flag()
      .default(false)
      .describe('Whether an endpoint that cannot be made is skipped.'),
    allowOptimisedComponents: flag().optional().describe('No effect.'),
  }),
  async create(options, context) {
    const { uri, parameters = {}, cacheSize, ignoreInvalidEndpoint } = options;
    // The address is evaluated before `variableSend` replaces the body, so the options wrap each producer.
    const create = async (address: EndpointAddress): Promise<Processor> =>
      withSendingOptions(await context.producer(address), options, context);
    if (!ignoreInvalidEndpoint && ![uri, ...Object.values(parameters)].some(isDynamic))
      return create(options);
    const addressOf = await compileAddress(options, context);
    const cache = new ProducerCache(cacheSize, create);

    return async (exchange) => {
      const address = addressOf(exchange);
      if (address.uri === '') return;
      let send: Processor;
      try {
        send = await cache.get(address);
      } catch (error) {
        if (ignoreInvalidEndpoint) return;
        throw unresolved(error);
      }
      await send(exchange);
    };
  },
});
