import { createHash, randomUUID } from 'node:crypto';
import type { Channel } from 'amqplib';
import { RouteError } from '../../message/errors.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import type { Outgoing } from '../../message/outgoing.js';
import { toText } from '../../message/values.js';
import { deliveryIdOf } from '../messaging/delivery-id.js';
import { payloadOf, traceHeaders } from '../messaging/sending.js';
import type { Broker } from './connection-factory.js';
import { HEADER, propertiesOf, takeMessage } from './messages.js';
import type { RabbitOptions } from './options.js';
import { declare, exchangeNamed } from './topology.js';

const EXCHANGE_OVERRIDE = `${HEADER}ExchangeOverrideName`;
const KEY_OVERRIDE = `${HEADER}RoutingOverrideKey`;
const LONGEST_ID = 255;

/** A reader can tell a repeat by this id. */
function messageIdOf(exchange: Exchange): string | undefined {
  const id = deliveryIdOf(exchange);
  return id && Buffer.byteLength(id) > LONGEST_ID ? createHash('sha256').update(id).digest('hex') : id;
}

function contentOf({ body }: Exchange, { allowNullBody }: RabbitOptions): Buffer {
  if (body !== null || allowNullBody) return payloadOf(body);
  throw new RouteError(
    'org.springframework.amqp.support.converter.MessageConversionException',
    'The message has no body to send to RabbitMQ. To send an empty one, set "allowNullBody"',
    { blame: 'invalid' },
  );
}

export function rabbitProducer(options: RabbitOptions, { publisher }: Broker): Processor {
  const { mandatory, confirmTimeout } = options;
  // Sends that `toD` makes for the same address share one declaration.
  const declaration = options.autoDeclareProducer
    ? {
        key: JSON.stringify(options),
        run: (channel: Channel) => declare(channel, options, options.queues ?? []),
      }
    : undefined;

  return async (exchange) => {
    const { headers, signal, dryRun } = exchange;
    const name = toText(headers.get(EXCHANGE_OVERRIDE) ?? options.exchangeName);
    const routingKey = toText(headers.get(KEY_OVERRIDE) ?? options.routingKey);
    const content = contentOf(exchange, options);
    const own = propertiesOf(exchange);
    const isRequest = exchange.pattern === 'InOut' && !options.disableReplyTo;
    const to = `spring-rabbitmq:${name}`;
    const outgoing: Outgoing = { kind: 'message', to, what: routingKey, headers: own.headers, body: content };
    exchange.noteSent?.(`${to} ${routingKey}`, content, outgoing);

    const properties = {
      messageId: messageIdOf(exchange),
      ...own,
      mandatory,
      headers: { ...own.headers, ...traceHeaders() },
    };
    const publication = {
      exchange: exchangeNamed(name),
      routingKey,
      content,
      confirmTimeout,
      signal,
      declaration,
    };
    if (dryRun) {
      if (isRequest) exchange.content = dryRun.unknownReply();
    } else if (isRequest) {
      const request = { ...publication, properties: { correlationId: randomUUID(), ...properties } };
      takeMessage(exchange, await publisher.request(request, options.replyTimeout));
    } else await publisher.send({ ...publication, properties });
    // They steer this send only. They outlast a failure, so that a redelivery goes to the same place.
    headers.delete(EXCHANGE_OVERRIDE);
    headers.delete(KEY_OVERRIDE);
  };
}
