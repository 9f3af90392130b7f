// A broker pushes messages, and the consumer loop pulls them. They wait here between the two, and a failed one is tried
// again from here. Giving it back to the broker would put it behind later ones, or count against its delivery limit.
import type { z } from 'zod';
import type { Incoming } from '../../engine/runtime/consumer.js';
import { leaveToSource } from '../../engine/runtime/exhausted.js';
import { Outage } from '../../engine/runtime/outage.js';
import type { Route } from '../../engine/runtime/route.js';
import type { Log } from '../../environment/log.js';
import { duration, integer } from '../../environment/options.js';
import { sleep } from '../../environment/timers.js';
import { asError, isOutage, messageOf } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { isDatabaseTrouble } from './database-trouble.js';
import { joinSignals, type JoinedSignal } from '../triggers/join-signals.js';

/** The bounds of the wait during an outage, which starts from `retryDelay` and doubles. */
const OUTAGE_WAIT_MS = { shortest: 100, longest: 10_000 };
const LONGEST_REASON = 1000;

export const retryShape = {
  maximumRetryAttempts: integer(1)
    .default(5)
    .describe(
      'How many attempts a message gets, the first included, before it becomes a dead letter. A failure due to an unavailable destination does not count.',
    ),
  retryDelay: duration(0)
    .default(1000)
    .describe('The wait between attempts at a failed message, in milliseconds.'),
};
type RetryOptions = z.output<z.ZodObject<typeof retryShape>>;

/** A message that the broker has sent, and keeps until it is acknowledged. */
export interface Delivery {
  /** Set if it is only to be acknowledged, in its turn. */
  readonly isSkipped?: boolean;
  /** Makes the message as it came, anew for each run. */
  newExchange(isRetry: boolean): Exchange;
  /** Answers a sender that waits. If it throws, the run counts as failed. */
  reply?(exchange: Exchange): Promise<void>;
  acknowledge(): void;
  /**
   * Settles a message whose runs are used up, and says what became of it, in words that follow "A message". If it
   * throws, the broker still has the message, and it is called again.
   */
  setAside(reason: string, signal: AbortSignal): Promise<string>;
}

interface Waiting {
  delivery: Delivery;
  failedRuns: number;
  outages: number;
}

/** The messages of one connection. What is left in it when that ends is unacknowledged, and so comes again. */
export class Inbox {
  private readonly waiting: Waiting[] = [];
  private readonly ending: JoinedSignal;
  private readonly outage: Outage;
  private wake: (() => void) | undefined;

  /** `stopping` is the loop's signal, and `losses` abort with the reason for which the connection is over. */
  constructor(
    private readonly options: RetryOptions,
    private readonly route: Pick<Route, 'id' | 'report'>,
    private readonly log: Log,
    stopping: AbortSignal,
    private readonly losses: AbortSignal[],
  ) {
    this.outage = new Outage({ activity: `Route ${route.id}` }, log);
    this.ending = joinSignals([stopping, ...losses]);
    this.ending.signal.addEventListener('abort', () => this.wake?.());
  }

  add(delivery: Delivery): void {
    this.waiting.push({ delivery, failedRuns: 0, outages: 0 });
    this.wake?.();
  }

  async read(): Promise<Incoming | undefined> {
    const { signal } = this.ending;
    if (this.waiting.length === 0 && !signal.aborted)
      await new Promise<void>((resolve) => (this.wake = resolve));
    this.throwIfLost();
    const next = signal.aborted ? undefined : this.waiting.shift();
    if (next?.delivery.isSkipped) next.delivery.acknowledge();
    if (!next || next.delivery.isSkipped) return undefined;
    try {
      const exchange = next.delivery.newExchange(next.failedRuns + next.outages > 0);
      leaveToSource(exchange, isDatabaseTrouble);
      return {
        exchange,
        logsOwnFailure: true,
        acknowledge: (failure) => this.settle(next, exchange, failure),
      };
    } catch (error) {
      // Left to end the connection, it would be the first message of each new one.
      next.failedRuns++;
      await this.setAside(next, asError(error));
      return undefined;
    }
  }

  close(): void {
    this.ending.release();
  }

  private throwIfLost(): void {
    for (const loss of this.losses) loss.throwIfAborted();
  }

  private async settle(message: Waiting, exchange: Exchange, ofRoute: Error | undefined): Promise<void> {
    const { delivery } = message;
    const { signal } = this.ending;
    const failure = ofRoute ?? (await delivery.reply?.(exchange).then(() => undefined, asError));
    this.throwIfLost();
    if (!failure) {
      delivery.acknowledge();
      return this.outage.end();
    }
    // A stop may itself have made the route fail, so the message is left with the broker.
    if (signal.aborted) return;
    if (isOutage(failure)) await this.waitOut(failure, message);
    else if (++message.failedRuns < this.options.maximumRetryAttempts)
      await sleep(this.options.retryDelay, signal);
    else {
      this.route.report(exchange, failure);
      return this.setAside(message, failure);
    }
    // It has kept its place in flight all through the wait, so no later message has passed it.
    this.waiting.unshift(message);
    this.wake?.();
  }

  private async setAside(message: Waiting, failure: Error): Promise<void> {
    const { signal } = this.ending;
    // The reason travels in a header, and a broker may hang up on one with a control character.
    const reason = messageOf(failure)
      .slice(0, LONGEST_REASON)
      .replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, ' ');
    const giveUp = async (): Promise<boolean> => {
      try {
        const fate = await message.delivery.setAside(reason, signal);
        this.outage.end();
        const runs = message.failedRuns === 1 ? 'once' : `${message.failedRuns} times`;
        this.log.error(`A message failed ${runs} in route ${this.route.id}, and ${fate}`);
        return true;
      } catch (error) {
        if (signal.aborted) return true;
        const why = `a failed message cannot be set aside, and those behind it wait. ${messageOf(error)}`;
        await this.waitOut(new Error(why), message);
        return false;
      }
    };
    while (!signal.aborted) if (await giveUp()) return;
  }

  private waitOut(failure: Error, message: Waiting): Promise<void> {
    const { shortest, longest } = OUTAGE_WAIT_MS;
    const first = Math.max(this.options.retryDelay, shortest);
    this.outage.note(failure);
    return sleep(Math.min(first * 2 ** message.outages++, Math.max(first, longest)), this.ending.signal);
  }
}
