import { once } from 'node:events';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { asError, messageOf, RouteError } from '../../engine/errors.js';
import { jsonTextOf } from '../../engine/json.js';
import { duration, integer, text } from '../../engine/options.js';
import type { Service } from '../../engine/ports.js';
import type { Settings } from '../../engine/settings.js';
import { toText } from '../../engine/values.js';
import { StreamConsumer } from './stream-consumer.js';
import { StreamGroup } from './stream-group.js';

const TIMEOUT_MS = 10_000;
const START_PATIENCE_MS = 2_000;
/** The refusals that pass by themselves. */
const NOT_NOW = /^(LOADING|BUSY|OOM|READONLY|MASTERDOWN|MISCONF|NOREPLICAS)\b/;

const options = z.strictObject({
  key: text().min(1).describe("The stream's key."),
  url: text()
    .regex(/^rediss?:\/\//, 'must start with redis:// or rediss://')
    .optional()
    .describe('The server; REDIS_URL unless said.'),
  maxLength: integer(1)
    .default(100_000)
    .describe('About how many entries a stream keeps when one is added. Older ones go, read or not.'),
  group: text()
    .default('arriero')
    .describe('The consumer group. Each entry goes to one consumer of each group.'),
  claimAfter: duration(100)
    .default(30_000)
    .describe("How long after a consumer's last sign of life another takes its entry."),
  retryDelay: duration(1)
    .default(5_000)
    .describe('The wait before a failed entry comes again; `claimAfter` at most.'),
  maxDeliveries: integer(1)
    .default(5)
    .describe(
      'How many deliveries send an entry to the poison stream. An unavailable destination does not count.',
    ),
  poisonKey: text()
    .optional()
    .describe("The poison stream's key; the stream's own and `:poison` unless said."),
});

/** Reconnects for ever. While Redis is away, a command fails at once rather than waits. */
async function connect(url: string): Promise<Redis> {
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    socketTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    disconnectTimeout: 100,
    retryStrategy: (tries) => Math.min(tries * 100, 1_000),
  });
  redis.on('error', (error) => lastErrors.set(redis, error));
  await once(redis, 'ready', { signal: AbortSignal.timeout(START_PATIENCE_MS) }).catch(() => undefined);
  return redis;
}

const lastErrors = new WeakMap<Redis, Error>();

/** A command that finds no connection does not know why there is none. */
function reasonFor(redis: Redis, error: unknown): string {
  return messageOf(redis.status === 'ready' ? error : (lastErrors.get(redis) ?? error));
}

/** Producers share a connection to each server, however many `toD` makes. */
class Connections implements Service {
  private readonly byUrl = new Map<string, Promise<Redis>>();

  to(url: string): Promise<Redis> {
    const connection = this.byUrl.get(url) ?? connect(url);
    this.byUrl.set(url, connection);
    return connection;
  }

  async stop(): Promise<void> {
    for (const connection of this.byUrl.values()) (await connection).disconnect();
  }
}

function addFailure(redis: Redis, key: string, cause: unknown): RouteError {
  const isRefusal = asError(cause).name === 'ReplyError' && !NOT_NOW.test(messageOf(cause));
  const message = `Cannot add to the Redis stream ${key}: ${reasonFor(redis, cause)}`;
  return new RouteError('java.io.IOException', message, {
    cause,
    blame: isRefusal ? undefined : 'unavailable',
  });
}

export function redisStream(settings: Settings): ComponentDefinition {
  function urlOf(given: string | undefined): string {
    const url = given ?? settings.values.REDIS_URL;
    if (url === undefined) throw new Error('"redis-stream" needs a server. Set REDIS_URL, or "url".');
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
      return async ({ body, variables }) => {
        const fields = ['body', Buffer.isBuffer(body) ? body : jsonTextOf(body)];
        if (variables.has('correlacion')) fields.push('correlacion', toText(variables.get('correlacion')));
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
      if (poisonKey === key) throw new Error('"poisonKey" must be another stream than the one that is read.');
      const url = urlOf(given.url);
      const stopping = new AbortController();
      let running: Promise<void> | undefined;
      return {
        async start() {
          // A connection of its own, since a read that waits holds up every other command.
          const redis = await connect(url);
          const failure = redis.status === 'ready' ? undefined : lastErrors.get(redis);
          if (failure) log.warn(`Cannot connect to Redis for the stream ${key}: ${messageOf(failure)}`);
          const group = new StreamGroup(redis, key, given.group);
          const consumer = new StreamConsumer({ ...given, poisonKey }, group, route, log, stopping.signal);
          running = consumer.run().finally(() => redis.disconnect());
        },
        async stop() {
          stopping.abort();
          await running;
        },
      };
    },
  });
}
