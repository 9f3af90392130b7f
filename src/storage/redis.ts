import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { messageOf } from '../engine/errors.js';
import { Log, type Service } from '../engine/ports.js';
import { Settings } from '../engine/settings.js';

const START_PATIENCE_MS = 2_000;
const ANSWER_PATIENCE_MS = 500;
const REOPEN_MS = 500;

/** One connection to REDIS_URL, for callers that can do without it. Nothing waits for it, or queues while it is away. */
@Injectable()
export class SharedRedis implements Service {
  private client: Redis | undefined;
  private away = false;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  get configured(): boolean {
    return this.settings.values.REDIS_URL !== undefined;
  }

  async start(): Promise<void> {
    const { REDIS_URL } = this.settings.values;
    if (REDIS_URL === undefined) return;
    const { Redis } = await import('ioredis');
    this.client = new Redis(REDIS_URL, {
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      // A silent server loses its connection, so only the calls already under way wait for it.
      socketTimeout: ANSWER_PATIENCE_MS,
      disconnectTimeout: 0,
      retryStrategy: () => REOPEN_MS,
    });
    this.client.on('error', (error) => this.noteAway(error));
    await once(this.client, 'ready', { signal: AbortSignal.timeout(START_PATIENCE_MS) }).catch(
      () => undefined,
    );
  }

  stop(): void {
    this.client?.disconnect();
    this.client = undefined;
  }

  /** Undefined when Redis is away, slow or failing. */
  async ask<T>(question: (client: Redis) => Promise<T>): Promise<T | undefined> {
    if (this.client?.status !== 'ready') return undefined;
    try {
      const answer = await question(this.client);
      if (this.away) this.log.info('Redis is back');
      this.away = false;
      return answer;
    } catch (error) {
      this.noteAway(error);
      return undefined;
    }
  }

  private noteAway(error: unknown): void {
    if (!this.away) this.log.warn(`Redis is away: ${messageOf(error)}`);
    this.away = true;
  }
}
