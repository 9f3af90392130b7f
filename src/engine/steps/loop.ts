import { setImmediate as nextTurn } from 'node:timers/promises';
import { defineStep } from '../definitions.js';
import { flag, withExpression } from '../options.js';
import { RouteHost } from '../route.js';
import { ownSteps } from './shared-options.js';
import { adopt, preparer, prepareShape } from './support/copies.js';
import { wholeNumber } from './support/waiting.js';

/** Steps that never wait would otherwise keep every other message, and every deadline, from its turn. */
const TURNS_BETWEEN_BREAKS = 100;

export const loop = defineStep({
  name: 'loop',
  description:
    'Repeats its steps a number of times, or while a condition holds. `CamelLoopIndex` counts from 0.',
  options: withExpression({
    doWhile: flag()
      .default(false)
      .describe('Whether the expression is a condition, tested before each turn.'),
    copy: flag().default(false).describe('Whether each turn starts from the original message.'),
    breakOnShutdown: flag().default(false).describe('Whether a shutdown ends the loop after its turn.'),
    ...prepareShape,
    steps: ownSteps(),
  }),
  async create({ expression, doWhile, copy, breakOnShutdown, onPrepare, steps }, context) {
    const holds = doWhile ? await context.predicate(expression) : undefined;
    const times = doWhile ? undefined : await context.expression(expression);
    const prepare = await preparer(onPrepare, context);
    const stopping = context.shared(RouteHost).stopping.signal;
    const run = await context.steps(steps);

    return async (exchange) => {
      const count = times ? (wholeNumber(times(exchange)) ?? 0) : Infinity;
      if (times) exchange.properties.set('CamelLoopSize', count);
      let current = exchange;
      for (let index = 0; index < count && !current.stopped && (holds?.(current) ?? true); index++) {
        if (index % TURNS_BETWEEN_BREAKS === TURNS_BETWEEN_BREAKS - 1) await nextTurn();
        exchange.signal?.throwIfAborted();
        if (breakOnShutdown && stopping.aborted) break;
        if (copy) current = exchange.copy();
        current.properties.set('CamelLoopIndex', index);
        await prepare(current);
        await run(current);
      }
      adopt(exchange, current);
    };
  },
});
