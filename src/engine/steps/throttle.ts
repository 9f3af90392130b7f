import { duration, flag, noEffect, oneOf } from '../../environment/options.js';
import { LONGEST_TIMER_MS } from '../../environment/timers.js';
import { RouteError } from '../../message/errors.js';
import type { Completion } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import { defineStep } from '../definitions.js';
import { expressionClause, withExpression } from '../model/step-options.js';
import { immediate } from '../runtime/unit-of-work.js';
import { threadShape } from './shared-options.js';
import { MAX_WAITING, Semaphore } from './support/semaphore.js';
import { wholeNumber } from './support/waiting.js';

const MAX_KEYS = 100_000;

function rejected(message: string, retryAfterMs: number): RouteError {
  const javaClass = 'org.apache.camel.processor.ThrottlerRejectedExecutionException';
  return new RouteError(javaClass, message, { blame: 'unavailable', retryAfterMs });
}

/** The permits of one key, and the units of work that hold one until they end. */
class KeySemaphore extends Semaphore {
  readonly holders = new WeakSet<Completion[]>();
}

export const throttle = defineStep({
  name: 'throttle',
  description: `Limits how many messages pass in each period, or run at once. The expression gives the limit, which each replica applies separately. Up to ${MAX_WAITING} messages over the limit wait in order.`,
  options: withExpression({
    mode: oneOf('TotalRequests', 'ConcurrentRequests')
      .default('TotalRequests')
      .describe(
        '`TotalRequests` limits the messages in any period of `timePeriodMillis`. `ConcurrentRequests` limits the messages in progress at once.',
      ),
    timePeriodMillis: duration(1)
      .default(1000)
      .describe('The period that the limit applies to with `TotalRequests`, in milliseconds.'),
    correlationExpression: expressionClause()
      .optional()
      .describe(
        `An expression for a key. The limit then applies to each key separately, for up to ${MAX_KEYS} keys at a time.`,
      ),
    rejectExecution: flag()
      .default(false)
      .describe('Whether a message over the limit fails, and does not wait.'),
    asyncDelayed: noEffect(),
    callerRunsWhenRejected: noEffect(),
    ...threadShape,
  }),
  async create({ expression, mode, timePeriodMillis, correlationExpression, rejectExecution }, context) {
    const limitOf = await context.expression(expression);
    const keyOf = correlationExpression && (await context.expression(correlationExpression.expression));
    const permitsByKey = new Map<string, KeySemaphore>();
    let latestLimit: number | undefined;

    return async (exchange) => {
      // A message whose expression gives null is held to the last limit that was given.
      latestLimit = wholeNumber(limitOf(exchange)) ?? latestLimit;
      const limit = latestLimit;
      if (limit === undefined) {
        throw new RouteError('org.apache.camel.RuntimeExchangeException', 'The limit of "throttle" is null');
      }
      const key = toText(keyOf?.(exchange));
      const permits = permitsByKey.get(key) ?? new KeySemaphore(limit);
      // A message that comes round again, as in a loop, already holds a permit, and would wait for itself.
      if (permits.holders.has(exchange.completions)) return;
      if (!permitsByKey.has(key) && permitsByKey.size >= MAX_KEYS) {
        throw rejected(`The throttle is already counting ${MAX_KEYS} keys`, timePeriodMillis);
      }
      const forgetIfIdle = (): void => {
        if (permits.idle) permitsByKey.delete(key);
      };
      permitsByKey.set(key, permits);
      permits.resize(limit);
      try {
        if (!rejectExecution) await permits.acquire(exchange.signal);
        else if (!permits.tryAcquire())
          throw rejected(`Over the throttle's limit of ${limit}`, timePeriodMillis);
      } finally {
        forgetIfIdle();
      }

      const release = (): void => {
        permits.release();
        forgetIfIdle();
      };
      if (mode === 'TotalRequests') {
        setTimeout(release, Math.min(timePeriodMillis, LONGEST_TIMER_MS)).unref();
      } else {
        permits.holders.add(exchange.completions);
        // The release goes first, so that a completion that throws cannot keep it from running.
        exchange.completions.unshift(immediate(release));
      }
    };
  },
});
