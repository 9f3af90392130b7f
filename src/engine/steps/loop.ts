import { OverBudgetError } from '../../budget/errors.js';
import { valueOf } from '../../budget/bounded.js';
import { isSliceSpent, yieldSlice } from '../../budget/time-slice.js';
import { duration, flag } from '../../environment/options.js';
import { defineStep } from '../definitions.js';
import { withExpression } from '../model/step-options.js';
import { RouteHost } from '../runtime/route.js';
import { ownSteps } from './shared-options.js';
import { copyResults, preparer, prepareShape } from './support/copies.js';
import { wholeNumber } from './support/waiting.js';

export const loop = defineStep({
  name: 'loop',
  description:
    'Repeats its steps a number of times, or while a condition holds. `CamelLoopIndex` counts from 0.',
  options: withExpression({
    doWhile: flag()
      .default(false)
      .describe(
        'Whether the expression is a condition, tested before each iteration. If false, it gives the number of iterations.',
      ),
    copy: flag().default(false).describe('Whether each turn starts from the original message.'),
    breakOnShutdown: flag().default(false).describe('Whether a shutdown ends the loop after its turn.'),
    busyTimeout: duration(1)
      .default(60_000)
      .describe(
        'A guard against endless loops. The loop fails if it runs for this many milliseconds without waiting for anything, such as a call or a delay.',
      ),
    ...prepareShape,
    steps: ownSteps(),
  }),
  async create({ expression, doWhile, copy, breakOnShutdown, busyTimeout, onPrepare, steps }, context) {
    const holds = doWhile ? await context.predicate(expression) : undefined;
    const times = doWhile ? undefined : await context.expression(expression);
    const prepare = await preparer(onPrepare, context);
    const stopping = context.shared(RouteHost).stopping.signal;
    const run = await context.steps(steps);

    return async (exchange) => {
      const count = times ? (wholeNumber(await valueOf(times, exchange)) ?? 0) : Infinity;
      if (times) exchange.properties.set('CamelLoopSize', count);
      const began = performance.now();
      let current = exchange;
      for (let index = 0; index < count && !current.stopped; index++) {
        if (holds && !(await valueOf(holds, current))) break;
        if (isSliceSpent(exchange)) await yieldSlice(exchange);
        exchange.signal?.throwIfAborted();
        // A message from a door or a timer has no deadline, so nothing else would end an endless loop.
        const { sliceStart, lastWait } = exchange.root;
        if (sliceStart - Math.max(began, lastWait) > busyTimeout) {
          throw new OverBudgetError(`The loop ran past its busyTimeout of ${busyTimeout} ms`);
        }
        if (breakOnShutdown && stopping.aborted) break;
        if (copy) current = exchange.copy();
        current.properties.set('CamelLoopIndex', index);
        await prepare(current);
        await run(current);
      }
      copyResults(exchange, current);
    };
  },
});
