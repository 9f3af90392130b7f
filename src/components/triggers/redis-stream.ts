import type { Redis } from 'ioredis';
import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import type { Service } from '../../engine/runtime/service.js';
import { duration, integer, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import type { Settings } from '../../environment/settings.js';
import { mistake } from '../../message/coded.js';
import { asError, messageOf, RouteError } from '../../message/errors.js';
import { jsonTextOf } from '../../message/json.js';
import { toText } from '../../message/values.js';
import { ledgerVariable } from '../../message/vocabulary.js';
import { connectRedis, reasonFor } from './redis-connection.js';
import { StreamConsumer } from './stream-consumer.js';

/** Redis begins an error's text with its code. These are the ones that pass without anyone's help. */
const TRANSIENT_REPLY = /^(LOADING|BUSY|OOM|READONLY|MASTERDOWN|MISCONF|NOREPLICAS)\b/;

const options = z.strictObject({
  key: text().min(1).describe("The stream's key."),
  url: text()
    .regex(
      /^rediss?:\/\//,
      phrase('must start with redis:// or rediss://', 'debe empezar con redis:// o rediss://'),
    )
    .optional()
    .describe('The Redis server, as a `redis://` or `rediss://` URL. Default: the setting REDIS_URL.'),
  maxLength: integer(1)
    .default(100_000)
    .describe(
      'Each send trims the stream to about this many entries. The oldest are removed even if nobody has read them.',
    ),
  group: text()
    .default('arriero')
    .describe('The consumer group. Each entry goes to one consumer of each group.'),
  claimAfter: duration(100)
    .default(30_000)
    .describe(
      'How long a consumer may be unresponsive, in milliseconds, before another takes over its entry.',
    ),
  retryDelay: duration(1)
    .default(5_000)
    .describe(
      'The wait before a failed entry is delivered again, in milliseconds. It is capped at `claimAfter`.',
    ),
  maxDeliveries: integer(1)
    .default(5)
    .describe(
      'After this many failed deliveries, an entry goes to the stream `poisonKey`. A failure due to an unavailable destination does not count.',
    ),
  poisonKey: text()
    .optional()
    .describe(
      "The key of the stream that takes the entries that keep failing. Default: `KEY:poison`, where KEY is this stream's key.",
    ),
});

/** Producers share a connection to each server, however many `toD` makes. */
class Connections implements Service {
  private readonly byUrl = new Map<string, Promise<Redis>>();

  to(url: string): Promise<Redis> {
    const connection = this.byUrl.get(url) ?? connectRedis(url);
    this.byUrl.set(url, connection);
    return connection;
  }

  async stop(): Promise<void> {
    for (const connection of this.byUrl.values()) (await connection).disconnect();
  }
}

function addFailure(redis: Redis, key: string, cause: unknown): RouteError {
  const isRefusal = asError(cause).name === 'ReplyError' && !TRANSIENT_REPLY.test(messageOf(cause));
  const message = `Cannot add to the Redis stream ${key}: ${reasonFor(redis, cause)}`;
  return new RouteError('java.io.IOException', message, {
    cause,
    blame: isRefusal ? undefined : 'unavailable',
  });
}

export function redisStream(settings: Settings): ComponentDefinition {
  function urlOf(given: string | undefined): string {
    const url = given ?? settings.values.REDIS_URL;
    if (url === undefined)
      throw mistake(
        'missing-setting',
        '"redis-stream" needs a server. Set REDIS_URL, or "url".',
        '"redis-stream" necesita un servidor. Define REDIS_URL, o "url".',
      );
    return url;
  }

  return defineComponent({
    name: 'redis-stream',
    description:
      'Adds the body to a Redis stream, or reads the stream in a group and acknowledges each entry after its route.',
    path: ['key'],
    options,

    async producer({ key, maxLength, url: given }, context) {
      const url = urlOf(given);
      const connections = context.shared(Connections);
      await context.use(connections);
      return async (exchange) => {
        const { body, variables } = exchange;
        const fields = ['body', Buffer.isBuffer(body) ? body : jsonTextOf(body)];
        const correlation = ledgerVariable(exchange, 'correlacion') ?? variables.get('correlacion');
        if (correlation !== undefined) fields.push('correlacion', toText(correlation));
        const redis = await connections.to(url);
        try {
          variables.set('entryId', await redis.xadd(key, 'MAXLEN', '~', maxLength, '*', ...fields));
        } catch (error) {
          throw addFailure(redis, key, error);
        }
      };
    },

    consumer(given, route, { log }) {
      const { key, poisonKey = `${key}:poison` } = given;
      if (poisonKey === key)
        throw mistake(
          'invalid-option',
          '"poisonKey" must be another stream than the one that is read.',
          '"poisonKey" debe ser un stream distinto del que se lee.',
        );
      const consumer = new StreamConsumer({ ...given, poisonKey, url: urlOf(given.url) }, log);
      return new ConsumerLoop(consumer, route, log);
    },
  });
}
