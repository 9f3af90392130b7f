import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Ticker, type StopTicking } from '../../durable/ticker.js';
import { MemoryIdempotentRepository } from '../../engine/beans/memory-repository.js';
import { defineBean, type BeanDefinition, type BuildContext } from '../../engine/definitions.js';
import type { Service } from '../../engine/runtime/service.js';
import { duration, text } from '../../environment/options.js';
import { Settings } from '../../environment/settings.js';
import { mistake } from '../../message/coded.js';
import { Database } from '../../storage/database.js';
import { SharedRedis } from '../../storage/redis.js';
import type { KeyStore } from './key-store.js';
import { LeasedRepository } from './leased-repository.js';
import { PostgresKeys, purgeExpired } from './postgres-keys.js';
import { RedisKeys } from './redis-keys.js';
import { waitOption } from './waiting.js';

const EIGHT_DAYS_MS = 8 * 86_400_000;
const PURGE_MINUTES = 1;

const options = z.strictObject({
  expiry: duration(1)
    .default(EIGHT_DAYS_MS)
    .describe(
      'How long a key is remembered after its message succeeds, in milliseconds. The default is 8 days.',
    ),
  scope: text()
    .max(200)
    .optional()
    .describe(
      "A namespace for the keys. Repositories with the same scope share their keys. Default: the bean's name.",
    ),
  wait: waitOption,
});

/** The idempotent repositories that replicas share. */
@Injectable()
export class Repositories {
  constructor(
    private readonly database: Database,
    private readonly redis: SharedRedis,
    private readonly ticker: Ticker,
    private readonly settings: Settings,
  ) {}

  onPostgres(): BeanDefinition {
    const purge = this.purge();
    return defineBean({
      name: 'arriero.PostgresIdempotentRepository',
      standIn: () => new MemoryIdempotentRepository(Infinity),
      description: "Keeps the keys of `idempotentConsumer` in the ledger's database, for all replicas.",
      options,
      create: (given, context, name) =>
        this.open(new PostgresKeys(this.database, given.scope ?? name), given, context, [
          this.database,
          purge,
        ]),
    });
  }

  onRedis(): BeanDefinition {
    const { redis } = this;
    const check: Service = {
      start() {
        if (redis.configured) return;
        throw mistake(
          'missing-setting',
          'arriero.RedisIdempotentRepository needs REDIS_URL. Set it, or use arriero.PostgresIdempotentRepository.',
          'arriero.RedisIdempotentRepository necesita REDIS_URL. Defínelo, o usa arriero.PostgresIdempotentRepository.',
        );
      },
    };
    return defineBean({
      name: 'arriero.RedisIdempotentRepository',
      standIn: () => new MemoryIdempotentRepository(Infinity),
      description: 'Keeps the keys of `idempotentConsumer` at REDIS_URL, for all replicas.',
      options,
      create: (given, context, name) =>
        this.open(new RedisKeys(redis, given.scope ?? name), given, context, [check, redis]),
    });
  }

  private async open(
    store: KeyStore,
    given: z.output<typeof options>,
    context: BuildContext,
    needs: Service[],
  ): Promise<LeasedRepository> {
    const times = { ...given, leaseMs: this.settings.values.LEASE_MS };
    const repository = new LeasedRepository(store, times, this.ticker);
    for (const service of [...needs, repository]) await context.use(service);
    return repository;
  }

  private purge(): Service {
    let stopping: AbortController | undefined;
    let stopTicking: StopTicking | undefined;
    return {
      start: () => {
        stopping = new AbortController();
        const { signal } = stopping;
        stopTicking = this.ticker.everyMinutes(PURGE_MINUTES, 'removal of expired keys', () =>
          purgeExpired(this.database, signal),
        );
      },
      async stop() {
        stopping?.abort();
        await stopTicking?.();
      },
    };
  }
}
