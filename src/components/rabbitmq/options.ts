import { z } from 'zod';
import { unsupported } from '../../engine/steps/shared-options.js';
import {
  duration,
  flag,
  integer,
  mapping,
  noEffect,
  noEffectSince,
  noEffectText,
  oneOf,
  text,
  textList,
} from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { isMap } from '../../message/values.js';
import { retryShape } from '../messaging/inbox.js';

export const ARGUMENT = /^(?<of>consumer|(?:dlq\.)?(?:exchange|queue|binding))\.(?!x[A-Z])(?<name>.+)$/;

const name = text().refine(
  (given) => Buffer.byteLength(given) <= 255,
  phrase('must have 255 bytes or fewer', 'debe tener 255 bytes o menos'),
);
const exchangeType = oneOf('direct', 'fanout', 'headers', 'topic').default('direct');
const javaObject = unsupported('do that work in steps of the route', 'haz ese trabajo con pasos de la ruta');

const shape = {
  exchangeName: name.default('default').describe("The exchange. `default` is RabbitMQ's nameless one."),
  connectionFactory: text()
    .optional()
    .describe(
      'The `CachingConnectionFactory` bean that says where the broker is. Default: the only such bean, or else the properties `spring.rabbitmq.*`.',
    ),
  routingKey: name
    .default('')
    .describe('The routing key of sent messages, and the key with which `queues` are bound to the exchange.'),
  queues: textList()
    .optional()
    .describe(
      'The queues to read, or to declare. Without it, a consumer gets a temporary queue, which is deleted when it disconnects.',
    ),
  exchangeType: exchangeType.describe('The type of the exchange that is declared.'),
  autoDeclare: flag()
    .default(true)
    .describe('Whether a consumer declares the exchange, queues and bindings.'),
  autoDeclareProducer: flag()
    .default(false)
    .describe('Whether a producer declares the exchange, queues and bindings before its first send.'),
  skipDeclareExchange: flag().default(false).describe('Whether to skip declaring the exchange.'),
  skipDeclareQueue: flag().default(false).describe('Whether to skip declaring the queues.'),
  skipBindQueue: flag().default(false).describe('Whether to skip binding the queues to the exchange.'),
  args: mapping()
    .refine(
      (given) => Object.keys(given).every((key) => ARGUMENT.test(key)),
      phrase(
        'must be written on the endpoint as arg.queue.NAME, or with exchange, binding, consumer, dlq.queue, dlq.exchange or dlq.binding in place of queue',
        'debe escribirse en el endpoint como arg.queue.NOMBRE, o con exchange, binding, consumer, dlq.queue, dlq.exchange o dlq.binding en lugar de queue',
      ),
    )
    .default({})
    .describe("RabbitMQ's arguments, each written as an option, such as `arg.queue.x-queue-type=quorum`."),
  disableReplyTo: flag()
    .default(false)
    .describe('Whether a producer never waits for a reply, and a consumer never sends one.'),

  prefetchCount: integer(1, 65535)
    .default(250)
    .describe('How many messages of each queue are fetched ahead.'),
  concurrentConsumers: integer(1, 65535)
    .default(1)
    .describe('How many messages run at once. Only 1 keeps their order.'),
  exclusive: flag()
    .default(false)
    .describe('Whether one replica at a time reads, while the others stand by.'),
  ...retryShape,
  rejectAndDontRequeue: flag()
    .default(true)
    .describe(
      'Whether a message becomes a dead letter after `maximumRetryAttempts` failures. If false, it returns to its queue.',
    ),
  deadLetterExchange: name.optional().describe('The exchange that dead letters are sent to.'),
  deadLetterExchangeType: exchangeType.describe('The type of `deadLetterExchange`.'),
  deadLetterRoutingKey: name
    .optional()
    .describe("The routing key of dead letters. Default: the message's own key."),
  deadLetterQueue: name
    .optional()
    .describe(
      'The queue for dead letters. It also takes those that `deadLetterExchange` cannot route. Default: `QUEUE.poison`, where QUEUE is the queue that was read.',
    ),
  deadLetterBy: oneOf('router', 'broker')
    .default('router')
    .describe(
      'Who moves a dead letter. With `router`, the router publishes a copy and then acknowledges the original. With `broker`, it only rejects the message, which is lost unless its queue has a dead-letter exchange.',
    ),

  mandatory: flag().default(true).describe('Whether a send fails if no queue takes the message.'),
  confirmTimeout: duration().default(5000).describe("The longest wait for the broker's confirmation."),
  replyTimeout: duration().default(30_000).describe('The longest wait for the reply to an `InOut` message.'),
  allowNullBody: flag().default(false).describe('Whether a message with no body is sent, as an empty one.'),

  confirm: oneOf('auto', 'enabled', 'disabled')
    .optional()
    .describe(noEffectSince('every send is confirmed.', 'todo envío se confirma.'))
    .meta({ alreadySo: 'auto, enabled' }),
  acknowledgeMode: oneOf('AUTO', 'MANUAL', 'NONE')
    .optional()
    .describe(
      noEffectSince(
        'a message is acknowledged when its route has ended well.',
        'un mensaje se confirma cuando su ruta termina bien.',
      ),
    )
    .meta({ alreadySo: 'AUTO' }),
  testConnectionOnStartup: flag()
    .optional()
    .describe(
      noEffectSince(
        'the router starts while the broker is down, and keeps trying.',
        'el enrutador arranca aunque el servidor esté caído, y sigue intentando.',
      ),
    )
    .meta({ alreadySo: 'false' }),
  maxConcurrentConsumers: integer()
    .optional()
    .describe(noEffectSince('"concurrentConsumers" decides.', 'lo decide "concurrentConsumers".')),
  asyncConsumer: flag().optional().describe('No effect, as `maxConcurrentConsumers`.'),
  usePublisherConnection: noEffect().meta({ alreadySo: 'true' }),
  noLocal: noEffect(),
  ignoreDeclarationExceptions: noEffect().meta({ alreadySo: 'false' }),
  messageListenerContainerType: noEffectText(),
  shutdownTimeout: noEffectText(),
  autoStartup: flag()
    .refine(
      (starts) => starts,
      phrase('cannot be false: set it on the route', 'no puede ser false: ponlo en la ruta'),
    )
    .optional()
    .describe('Only `true`. To keep the consumer from starting, set `autoStartup: false` on the route.'),
  retry: unsupported(
    'use "maximumRetryAttempts" and "retryDelay"',
    'usa "maximumRetryAttempts" y "retryDelay"',
  ),
  messageConverter: javaObject,
  messagePropertiesConverter: javaObject,
  headerFilterStrategy: javaObject,
};

/** Moves each `arg.NAME` under `args`. */
function withArguments(written: unknown): unknown {
  if (!isMap(written)) return written;
  const entries = Object.entries(written);
  const given = entries.flatMap(([key, value]) =>
    key.startsWith('arg.') ? [[key.slice(4), value] as const] : [],
  );
  if (given.length === 0) return written;
  return {
    ...Object.fromEntries(entries.filter(([key]) => !key.startsWith('arg.'))),
    args: { ...(isMap(written.args) && written.args), ...Object.fromEntries(given) },
  };
}

export const rabbitOptions = z.preprocess(withArguments, z.strictObject(shape));
export type RabbitOptions = z.output<typeof rabbitOptions>;
