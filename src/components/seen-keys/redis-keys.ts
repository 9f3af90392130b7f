import type { Redis } from 'ioredis';
import { RouteError } from '../../engine/errors.js';
import type { SharedRedis } from '../../storage/redis.js';
import type { Claim, KeyState, KeyStore } from './key-store.js';

/** A key's value is its holder, or this. */
const DONE = 'done';
const CLAIM = `
  local found = redis.call('GET', KEYS[1])
  if not found then redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
  return found`;
// A time of 0 removes the key.
const EXTEND = `if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end`;

function stateOf(value: unknown): KeyState {
  if (value === null) return 'absent';
  return value === DONE ? 'done' : 'busy';
}

/** Redis removes what has expired by itself. */
export class RedisKeys implements KeyStore {
  private readonly prefix: string;

  constructor(
    private readonly redis: SharedRedis,
    scope: string,
  ) {
    this.prefix = `arriero:seen:${scope}:`;
  }

  async look(key: string): Promise<KeyState> {
    return stateOf(await this.ask((client) => client.get(this.prefix + key)));
  }

  async claim({ key, holder }: Claim, forMs: number): Promise<KeyState> {
    return stateOf(await this.ask((client) => client.eval(CLAIM, 1, this.prefix + key, holder, forMs)));
  }

  async renew(claims: Claim[], forMs: number): Promise<void> {
    await this.ask((client) =>
      Promise.all(claims.map(({ key, holder }) => client.eval(EXTEND, 1, this.prefix + key, holder, forMs))),
    );
  }

  release(claim: Claim): Promise<void> {
    return this.renew([claim], 0);
  }

  async finish(key: string, forMs: number): Promise<void> {
    await this.ask((client) => client.set(this.prefix + key, DONE, 'PX', forMs));
  }

  private async ask(question: (client: Redis) => Promise<unknown>): Promise<unknown> {
    const answer = await this.redis.ask(question);
    if (answer !== undefined) return answer;
    throw new RouteError('java.net.ConnectException', 'Redis is away. Send the message again later.', {
      blame: 'unavailable',
      retryAfterMs: 2_000,
    });
  }
}
