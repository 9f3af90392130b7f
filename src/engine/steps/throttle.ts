import { defineStep } from '../definitions.js';
import { RouteError } from '../errors.js';
import { LONGEST_TIMER_MS } from '../errors/redelivery.js';
import type { Completion } from '../exchange.js';
import { annotationShape, duration, flag, noEffect, oneOf, withExpression } from '../options.js';
import { toText } from '../values.js';
import { threadShape } from './shared-options.js';
import { MAX_WAITING, Permits } from './support/permits.js';
import { wholeNumber } from './support/waiting.js';

const MAX_KEYS = 100_000;

function rejected(message: string, retryAfterMs: number): RouteError {
  const javaClass = 'org.apache.camel.processor.ThrottlerRejectedExecutionException';
  return new RouteError(javaClass, message, { blame: 'unavailable', retryAfterMs });
}

/** The permits of one key, and the units of work that hold one until they end. */
class Lane extends Permits {
  readonly holders = new WeakSet<Completion[]>();
}

export const throttle = defineStep({
  name: 'throttle',
  description: `Lets through as many messages as an expression says, on each replica. Up to ${MAX_WAITING} others wait in order.`,
  options: withExpression({
    mode: oneOf('TotalRequests', 'ConcurrentRequests')
      .default('TotalRequests')
      .describe('Whether it counts the messages of any one period, or those that have not ended.'),
    timePeriodMillis: duration(1).default(1000).describe('The period.'),
    correlationExpression: withExpression(annotationShape)
      .optional()
      .describe(`A key, each with a count of its own. Up to ${MAX_KEYS} are in use at a time.`),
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
    const lanes = new Map<string, Lane>();
    let latestLimit: number | undefined;

    return async (exchange) => {
      const limit = (latestLimit = wholeNumber(limitOf(exchange)) ?? latestLimit);
      if (limit === undefined) {
        throw new RouteError('org.apache.camel.RuntimeExchangeException', 'The limit of "throttle" is null');
      }
      const key = toText(keyOf?.(exchange));
      const lane = lanes.get(key) ?? new Lane(limit);
      // A message that comes round again, as in a loop, would wait for itself.
      if (lane.holders.has(exchange.completions)) return;
      if (!lanes.has(key) && lanes.size >= MAX_KEYS) {
        throw rejected(`The throttle is already counting ${MAX_KEYS} keys`, timePeriodMillis);
      }
      const forgetIfIdle = (): void => {
        if (lane.idle) lanes.delete(key);
      };
      lanes.set(key, lane);
      lane.resize(limit);
      try {
        if (!rejectExecution) await lane.take(exchange.signal);
        else if (!lane.tryTake()) throw rejected(`Over the throttle's limit of ${limit}`, timePeriodMillis);
      } finally {
        forgetIfIdle();
      }

      const release = (): void => {
        lane.release();
        forgetIfIdle();
      };
      if (mode === 'TotalRequests') {
        setTimeout(release, Math.min(timePeriodMillis, LONGEST_TIMER_MS)).unref();
      } else {
        lane.holders.add(exchange.completions);
        // First, so that another completion's failure cannot keep the permit.
        exchange.completions.unshift(release);
      }
    };
  },
});
