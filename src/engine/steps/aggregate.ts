import { z } from 'zod';
import { strategyFor, strategyShape } from '../beans/strategy.js';
import { defineStep, type BuildContext } from '../definitions.js';
import { RouteError } from '../errors.js';
import { LONGEST_TIMER_MS } from '../errors/redelivery.js';
import type { Exchange, Expression } from '../exchange.js';
import {
  annotationShape,
  duration,
  flag,
  integer,
  mapping,
  noEffect,
  noEffectText,
  withExpression,
} from '../options.js';
import { toText, type ValueMap } from '../values.js';
import { ownSteps, threadShape, unsupported } from './shared-options.js';
import { Detached, MAX_DETACHED } from './support/detached.js';
import { Groups, MAX_HELD } from './support/groups.js';
import { Permits } from './support/permits.js';

const clause = withExpression(annotationShape);
const off = (description: string): z.ZodType<boolean> => flag().default(false).describe(description);

const schema = z.strictObject({
  correlationExpression: clause.describe("The key of a message's group."),
  ...strategyShape,
  completionSize: integer(0).default(0).describe('Completes a group of this many messages.'),
  completionSizeExpression: clause.optional().describe('That size, from the message.'),
  completionTimeout: duration(0)
    .default(0)
    .describe('Completes a group that has had no message for this long.'),
  completionTimeoutExpression: clause.optional().describe('That time in milliseconds, from the message.'),
  completionInterval: duration(0).default(0).describe('Completes all groups this often.'),
  completionPredicate: clause.optional().describe('Completes a group when this holds.'),
  completionFromBatchConsumer: off('Completes all groups after the last message of a poll.'),
  completionOnNewCorrelationGroup: off('Completes the other groups when a new key comes.'),
  eagerCheckCompletion: off('Whether conditions look at the new message, and not at the aggregate.'),
  ignoreInvalidCorrelationKeys: off('Whether a message with no key is passed over. Otherwise it fails.'),
  closeCorrelationKeyOnCompletion: integer()
    .optional()
    .describe(`How many completed keys refuse further messages; 0 means ${MAX_HELD}.`),
  discardOnCompletionTimeout: off('Whether a group that times out is dropped.'),
  discardOnAggregationFailure: off(
    'Whether a failure of the strategy drops the group, and not the message alone.',
  ),
  forceCompletionOnStop: off('Whether a shutdown completes the open groups. Otherwise it logs their loss.'),
  completeAllOnStop: off('The same as `forceCompletionOnStop`.'),
  parallelProcessing: off('Whether ten complete groups run at a time. Otherwise they take turns.'),
  aggregationRepository: unsupported('groups are kept in memory. Store what must outlive a crash with sql:'),
  aggregateController: unsupported('use completionPredicate'),
  completionTimeoutCheckerInterval: duration()
    .optional()
    .describe('No effect: each group has its own timer.'),
  timeoutCheckerExecutorService: noEffectText(),
  optimisticLocking: noEffect(),
  optimisticLockingSyncRetry: noEffect(),
  optimisticLockRetryPolicy: mapping().optional().describe('No effect.'),
  ...threadShape,
  steps: ownSteps(),
});
type Options = z.output<typeof schema>;

const COMPLETIONS = [
  'completionSize',
  'completionTimeout',
  'completionInterval',
  'completionPredicate',
  'completionSizeExpression',
  'completionTimeoutExpression',
  'completionFromBatchConsumer',
  'completionOnNewCorrelationGroup',
] as const;

async function numberFrom(
  written: { expression: ValueMap } | undefined,
  otherwise: number,
  context: BuildContext,
): Promise<Expression> {
  const value = written && (await context.expression(written.expression));
  return (exchange) => value?.(exchange) ?? otherwise;
}

async function compileGroups(options: Options, detached: Detached, context: BuildContext): Promise<Groups> {
  const strategy = await strategyFor(options, context);
  if (!strategy) throw new Error('"aggregate" needs an "aggregationStrategy".');
  if (!COMPLETIONS.some((name) => options[name])) {
    throw new Error(`"aggregate" needs a way to complete a group: ${COMPLETIONS.join(', ')}.`);
  }
  if (options.completionTimeout > 0 && options.completionInterval > 0) {
    throw new Error('"aggregate" takes "completionTimeout" or "completionInterval", not both.');
  }
  const run = await context.steps(options.steps);
  const turns = new Permits(options.parallelProcessing ? 10 : 1, Infinity);
  const finish = (result: Exchange): Promise<void> =>
    turns.holding(undefined, async () => {
      result.signal?.throwIfAborted();
      await strategy.onCompletion?.(result);
      await run(result);
    });
  const rules = {
    ...options,
    strategy,
    size: await numberFrom(options.completionSizeExpression, options.completionSize, context),
    timeout: await numberFrom(options.completionTimeoutExpression, options.completionTimeout, context),
    predicate:
      options.completionPredicate && (await context.predicate(options.completionPredicate.expression)),
    closeCorrelationKeyOnCompletion: options.closeCorrelationKeyOnCompletion,
  };
  return new Groups(rules, (result) => {
    detached.run(result, finish);
  });
}

export const aggregate = defineStep({
  name: 'aggregate',
  description: `Gathers copies of messages by key, up to ${MAX_HELD} in memory, and runs its steps on each complete group, outside any transaction. A failure there is only logged. With ${MAX_DETACHED} groups still to run, new messages wait.`,
  options: schema,
  async create(options, context) {
    const keyOf = await context.expression(options.correlationExpression.expression);
    const detached = new Detached('aggregate', context);
    const groups = await compileGroups(options, detached, context);

    let interval: NodeJS.Timeout | undefined;
    const period = Math.min(options.completionInterval, LONGEST_TIMER_MS);
    await context.use({
      start() {
        if (period > 0) interval = setInterval(() => void groups.flush('interval'), period).unref();
      },
    });
    detached.flushOnStop({
      async flush() {
        clearInterval(interval);
        if (options.forceCompletionOnStop || options.completeAllOnStop) return groups.flush('force');
        const lost = groups.discardAll();
        if (lost === 0) return;
        context.log.warn(
          `Route ${context.routeId} drops the ${lost} messages of its open groups. "forceCompletionOnStop" would send them on.`,
        );
      },
    });

    return async (exchange) => {
      const key = toText(keyOf(exchange));
      if (key === '') {
        if (options.ignoreInvalidCorrelationKeys) return;
        const message = 'The message has no correlation key for "aggregate"';
        throw new RouteError('org.apache.camel.CamelExchangeException', message, { blame: 'invalid' });
      }
      await detached.whenFree(exchange, () => groups.add(key, exchange.copy()));
    };
  },
});
