import type { BuildContext } from '../../engine/definitions.js';
import type { Incoming } from '../../engine/runtime/consumer.js';
import { runUnitOfWork, type Route } from '../../engine/runtime/route.js';
import { integer, text } from '../../environment/options.js';
import { isOutage } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import type { PollContext } from './poll.js';

export const DEFAULT_MAX_ATTEMPTS = 5;

export const poisonShape = {
  maxAttempts: integer(0)
    .default(DEFAULT_MAX_ATTEMPTS)
    .describe(
      'How many polls may fail on one item before it is skipped and the cursor moves on. 0 retries for ever, and a failure due to an unavailable destination does not count. In `sql`, it applies only with `cursorColumn`.',
    ),
  deadLetterUri: text()
    .optional()
    .describe(
      'An endpoint that receives an item that has used up `maxAttempts`. The item is not skipped until that send succeeds. Without it, no copy of the item is kept.',
    ),
};

/**
 * Makes the message of one item, whose acknowledgement throws if the cursor must not pass it.
 * `newExchange` is called again for the dead letter, which must not show what the route changed.
 */
type ItemMessage = (poll: PollContext, newExchange: () => Exchange, cursor: string | undefined) => Incoming;

export async function compileItemMessage(
  { maxAttempts, deadLetterUri }: { maxAttempts: number; deadLetterUri?: string | undefined },
  route: Route,
  context: BuildContext,
): Promise<ItemMessage> {
  const deadLetter = deadLetterUri ? await context.producer({ uri: deadLetterUri }) : undefined;
  return (poll, newExchange, cursor) => {
    const exchange = newExchange();
    async function acknowledge(failure: Error | undefined): Promise<void> {
      if (!failure) return;
      if (isOutage(failure)) throw failure;
      const failures = (poll.position.failures ?? 0) + 1;
      if (maxAttempts === 0 || failures < maxAttempts) {
        await poll.save({ failures });
        throw failure;
      }
      route.report(exchange, failure);
      if (deadLetter) {
        const letter = newExchange();
        letter.properties.set('CamelExceptionCaught', failure);
        await runUnitOfWork(letter, deadLetter);
      }
      context.log.error(`Route ${route.id} gave up on an item after ${failures} attempts`, { cursor });
    }
    return { exchange, acknowledge, logsOwnFailure: true };
  };
}

/**
 * Advances the cursor through one poll's items. Several items may share a value, as timestamps do. So a value is saved
 * only when an item with another value comes, or the items end. Otherwise a crash could skip the rest of them.
 */
export class CursorTracker {
  constructor(
    private readonly poll: PollContext,
    public passed?: string,
  ) {}

  /** Called before each item, with its value. */
  async reach(next: string): Promise<void> {
    if (next !== this.passed) await this.commit();
  }

  async commit(): Promise<void> {
    const { passed, poll } = this;
    if (passed !== undefined && passed !== poll.position.cursor)
      await poll.save({ cursor: passed, failures: undefined });
  }
}
