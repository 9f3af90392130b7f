import type { AggregationStrategy } from '../../beans/stock-strategies.js';
import { RouteError } from '../../errors.js';
import { LONGEST_TIMER_MS } from '../../errors/redelivery.js';
import type { Exchange, Expression, Predicate } from '../../exchange.js';
import { Permits } from './permits.js';
import { wholeNumber } from './waiting.js';

/** In all the open groups of one step. */
export const MAX_HELD = 100_000;

export interface GroupRules {
  strategy: AggregationStrategy;
  size: Expression;
  timeout: Expression;
  predicate: Predicate | undefined;
  eagerCheckCompletion: boolean;
  completionFromBatchConsumer: boolean;
  completionOnNewCorrelationGroup: boolean;
  discardOnCompletionTimeout: boolean;
  discardOnAggregationFailure: boolean;
  closeCorrelationKeyOnCompletion: number | undefined;
}

interface Group {
  result: Exchange;
  size: number;
  timer: NodeJS.Timeout | undefined;
}

function refused(message: string, javaClass = 'CamelExchangeException'): RouteError {
  return new RouteError(`org.apache.camel.${javaClass}`, message);
}

/** The open groups of an `aggregate`. Changes take turns, because a strategy may wait. */
export class Groups {
  private readonly open = new Map<string, Group>();
  /** Oldest first. */
  private readonly closed = new Set<string>();
  private readonly turn = new Permits(1, Infinity);
  private held = 0;
  private seenOfBatch = 0;

  /** `emit` starts a finished group on its way. */
  constructor(
    private readonly rules: GroupRules,
    private readonly emit: (result: Exchange) => void,
  ) {}

  add(key: string, exchange: Exchange): Promise<void> {
    return this.turn.holding(exchange.signal, async () => {
      if (this.closed.has(key)) {
        throw refused("This message's group is closed", 'processor.aggregate.ClosedCorrelationKeyException');
      }
      const isNew = !this.open.has(key);
      if (isNew && this.rules.completionOnNewCorrelationGroup) this.completeAll('strategy');
      await this.join(key, exchange);
    });
  }

  /** Sends on every open group. */
  flush(reason: string): Promise<void> {
    return this.turn.holding(undefined, () => {
      this.completeAll(reason);
    });
  }

  /** Gives how many messages that lost. */
  discardAll(): number {
    const lost = this.held;
    for (const key of this.open.keys()) this.remove(key);
    return lost;
  }

  private async join(key: string, newer: Exchange): Promise<void> {
    const { eagerCheckCompletion, completionFromBatchConsumer } = this.rules;
    const group = this.open.get(key);
    const size = (group?.size ?? 0) + 1;
    const timeout = wholeNumber(this.rules.timeout(newer)) ?? 0;
    const batchSize = completionFromBatchConsumer
      ? wholeNumber(newer.properties.get('CamelBatchSize') ?? null)
      : 0;
    newer.properties.set('CamelAggregatedSize', size);
    const eagerReason = eagerCheckCompletion ? this.reasonToComplete(newer, size) : undefined;
    // A message that completes its group makes room, so only the others are refused.
    if (this.held >= MAX_HELD && !this.reasonToComplete(newer, size)) throw this.full();

    const result = await this.fold(key, group?.result ?? null, newer);
    if (!result) return;
    result.properties.set('CamelAggregatedSize', size);
    clearTimeout(group?.timer);
    const joined: Group = { result, size, timer: undefined };
    if (timeout > 0) joined.timer = this.expireAfter(timeout, key, joined);
    this.open.set(key, joined);
    this.held++;

    if (batchSize && ++this.seenOfBatch >= batchSize) {
      this.seenOfBatch = 0;
      this.completeAll('consumer');
      return;
    }
    const reason = eagerCheckCompletion ? eagerReason : this.reasonToComplete(result, size);
    if (reason) this.complete(key, joined, reason);
  }

  private full(): RouteError {
    const message = `"aggregate" already holds ${MAX_HELD} messages. Let its groups complete sooner.`;
    return new RouteError('java.util.concurrent.RejectedExecutionException', message, {
      blame: 'unavailable',
    });
  }

  private async fold(key: string, older: Exchange | null, newer: Exchange): Promise<Exchange | undefined> {
    try {
      const result = await this.rules.strategy.aggregate(older, newer);
      if (result) return result;
      throw refused('The aggregation strategy gave null. It must give one of its two exchanges.');
    } catch (error) {
      if (!this.rules.discardOnAggregationFailure) throw error;
      this.remove(key);
      return undefined;
    }
  }

  private reasonToComplete(exchange: Exchange, size: number): string | undefined {
    if (this.rules.predicate?.(exchange)) return 'predicate';
    const wanted = wholeNumber(this.rules.size(exchange)) ?? 0;
    return wanted > 0 && size >= wanted ? 'size' : undefined;
  }

  private expireAfter(timeout: number, key: string, group: Group): NodeJS.Timeout {
    const expire = (): void => {
      if (this.open.get(key) !== group) return;
      if (this.rules.discardOnCompletionTimeout) this.remove(key);
      else this.complete(key, group, 'timeout');
    };
    return setTimeout(() => void this.turn.holding(undefined, expire), Math.min(timeout, LONGEST_TIMER_MS));
  }

  private completeAll(reason: string): void {
    for (const [key, group] of this.open) this.complete(key, group, reason);
  }

  private complete(key: string, { result }: Group, reason: string): void {
    this.remove(key);
    const remembered = this.rules.closeCorrelationKeyOnCompletion;
    if (remembered !== undefined) {
      const [oldest = key] = this.closed.add(key);
      if (this.closed.size > (remembered > 0 ? remembered : MAX_HELD)) this.closed.delete(oldest);
    }
    result.properties.set('CamelAggregatedCorrelationKey', key).set('CamelAggregatedCompletedBy', reason);
    this.emit(result);
  }

  private remove(key: string): void {
    const group = this.open.get(key);
    clearTimeout(group?.timer);
    this.held -= group?.size ?? 0;
    this.open.delete(key);
  }
}
