import { z } from 'zod';
import { valueOf } from '../../budget/bounded.js';
import {
  duration,
  flag,
  integer,
  mapping,
  noEffect,
  noEffectSince,
  noEffectText,
} from '../../environment/options.js';
import { LONGEST_TIMER_MS } from '../../environment/timers.js';
import { mistake } from '../../message/coded.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange, Expression } from '../../message/exchange.js';
import { retainBody } from '../../message/streamed-body.js';
import { toText, type ValueMap } from '../../message/values.js';
import { joined, words, type Words } from '../../message/words.js';
import { strategyFor, strategyShape } from '../beans/strategy.js';
import { defineStep, type BuildContext } from '../definitions.js';
import { expressionClause } from '../model/step-options.js';
import { RouteHost } from '../runtime/route.js';
import { ownSteps, threadShape, unsupported } from './shared-options.js';
import { Detached, MAX_DETACHED } from './support/detached.js';
import { workOnGroup } from './support/group-work.js';
import { Groups, MAX_SUPERVISED_RUNS, MAX_HELD } from './support/groups.js';
import type { Members } from './support/members.js';
import { Semaphore } from './support/semaphore.js';

const clause = expressionClause();
const optIn = (description: string): z.ZodType<boolean> => flag().default(false).describe(description);

const schema = z.strictObject({
  correlationExpression: clause.describe("The key of a message's group."),
  ...strategyShape,
  completionSize: integer(0).default(0).describe('Completes a group of this many messages.'),
  completionSizeExpression: clause
    .optional()
    .describe('An expression that gives `completionSize` from each message.'),
  completionTimeout: duration(0)
    .default(0)
    .describe('Completes a group that has had no new message for this many milliseconds. 0 turns this off.'),
  completionTimeoutExpression: clause
    .optional()
    .describe('An expression that gives `completionTimeout`, in milliseconds, from each message.'),
  completionInterval: duration(0)
    .default(0)
    .describe('Completes all open groups at this interval, in milliseconds. 0 turns this off.'),
  completionPredicate: clause.optional().describe('Completes a group when this holds.'),
  completionFromBatchConsumer: optIn('Completes all groups after the last message of a poll.'),
  completionOnNewCorrelationGroup: optIn('Completes the other groups when a new key comes.'),
  eagerCheckCompletion: optIn(
    'Whether `completionPredicate` and `completionSizeExpression` are evaluated on the incoming message instead of the aggregated one.',
  ),
  ignoreInvalidCorrelationKeys: optIn('Whether a message with no key is passed over. Otherwise it fails.'),
  closeCorrelationKeyOnCompletion: integer()
    .optional()
    .describe(
      `If set, a message fails when the group for its key has already completed. The value is how many completed keys to remember, and 0 means ${MAX_HELD}.`,
    ),
  discardOnCompletionTimeout: optIn('Whether a group that times out is dropped.'),
  discardOnAggregationFailure: optIn(
    'Whether a failure of the aggregation strategy discards the whole group. If false, only the new message fails.',
  ),
  forceCompletionOnStop: optIn('Whether a shutdown completes the open groups. Otherwise it logs their loss.'),
  completeAllOnStop: optIn('The same as `forceCompletionOnStop`.'),
  parallelProcessing: optIn('Whether ten complete groups run at a time. Otherwise they take turns.'),
  aggregationRepository: unsupported(
    'groups are kept in memory. Store what must outlive a crash with sql:',
    'los grupos se guardan en memoria. Guarda con sql: lo que deba sobrevivir a una caída',
  ),
  aggregateController: unsupported('use completionPredicate', 'usa completionPredicate'),
  completionTimeoutCheckerInterval: duration()
    .optional()
    .describe(noEffectSince('each group has its own timer.', 'cada grupo tiene su propio temporizador.')),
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
  if (!strategy)
    throw mistake(
      'missing-option',
      '"aggregate" needs an "aggregationStrategy".',
      '"aggregate" necesita una "aggregationStrategy".',
    );
  if (!COMPLETIONS.some((name) => options[name])) {
    throw mistake(
      'missing-option',
      `"aggregate" needs a way to complete a group: ${COMPLETIONS.join(', ')}.`,
      `"aggregate" necesita una forma de completar un grupo: ${COMPLETIONS.join(', ')}.`,
    );
  }
  if (options.completionTimeout > 0 && options.completionInterval > 0) {
    throw mistake(
      'conflicting-options',
      '"aggregate" takes "completionTimeout" or "completionInterval", not both.',
      '"aggregate" lleva "completionTimeout" o "completionInterval", no ambos.',
    );
  }
  const run = await context.steps(options.steps);
  const concurrency = new Semaphore(options.parallelProcessing ? 10 : 1, Infinity);
  const finish = async (result: Exchange): Promise<void> => {
    result.signal?.throwIfAborted();
    await strategy.onCompletion?.(result);
    await run(result);
  };
  const rules = {
    ...options,
    strategy,
    completesOnStop: options.forceCompletionOnStop || options.completeAllOnStop,
    size: await numberFrom(options.completionSizeExpression, options.completionSize, context),
    timeout: await numberFrom(options.completionTimeoutExpression, options.completionTimeout, context),
    predicate:
      options.completionPredicate && (await context.predicate(options.completionPredicate.expression)),
    closeCorrelationKeyOnCompletion: options.closeCorrelationKeyOnCompletion,
  };
  const emit = (result: Exchange, members: Members | undefined): void => {
    void detached.run(result, () =>
      concurrency.withPermit(undefined, () =>
        members ? workOnGroup(result, members, strategy, finish) : finish(result),
      ),
    );
  };
  return new Groups(rules, emit, context.shared(RouteHost).stopping.signal);
}

function outcomeCaveat({
  completionTimeout,
  completionTimeoutExpression,
  completionInterval,
}: Options): Words {
  const waits = words(
    'A message has no outcome until its group completes, and then takes that of the whole group.',
    'Un mensaje no tiene desenlace hasta que su grupo se completa, y entonces toma el de todo el grupo.',
  );
  const regroups = words(
    'Groups are in memory, on each replica, and a retry may form others: let the destination know each member by its own id.',
    'Los grupos están en la memoria de cada réplica, y un reintento puede formar otros: haz que el destino reconozca a cada miembro por su propio id.',
  );
  if (completionTimeout > 0 || completionTimeoutExpression || completionInterval > 0)
    return joined([waits, regroups]);
  return joined([
    waits,
    regroups,
    words(
      'Set "completionTimeout", or a group that never fills keeps its members waiting.',
      'Indica "completionTimeout", o un grupo que nunca se llene dejará esperando a sus miembros.',
    ),
  ]);
}

export const aggregate = defineStep({
  name: 'aggregate',
  description: `Groups copies of messages by key, in memory, and runs its steps on each complete group, outside any transaction. A failure in those steps is only logged, except in a channel, where each delivery waits for its group and shares its outcome. It holds up to ${MAX_HELD} messages and ${MAX_SUPERVISED_RUNS} waiting deliveries, and new messages wait while ${MAX_DETACHED} complete groups are still to run.`,
  options: schema,
  outcome: { caveat: outcomeCaveat },
  async create(options, context) {
    const keyOf = await context.expression(options.correlationExpression.expression);
    const detached = new Detached('aggregate', context, options.parallelProcessing ? 10 : 2);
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
      const key = toText(await valueOf(keyOf, exchange));
      if (key === '') {
        if (options.ignoreInvalidCorrelationKeys) return;
        const message = 'The message has no correlation key for "aggregate"';
        throw new RouteError('org.apache.camel.CamelExchangeException', message, { blame: 'invalid' });
      }
      // A group may keep the message for any time, so a large file stays open until the message is garbage collected.
      retainBody(exchange.content);
      await detached.whenFree(exchange, () => groups.add(key, exchange.copy()));
    };
  },
});
