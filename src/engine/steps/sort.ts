import { z } from 'zod';
import { evaluate } from '../../budget/bounded.js';
import { text } from '../../environment/options.js';
import { illegalArgument } from '../../message/errors.js';
import { isList, isMap } from '../../message/values.js';
import { haltDryRun, requireMethod } from '../beans/methods.js';
import { defineStep } from '../definitions.js';
import { withExpression } from '../model/step-options.js';
import { naturalOrder } from './support/order.js';

const shape = { comparator: text().optional().describe('A bean whose `compare(a, b)` gives the order.') };

/** With no expression, it is the body that is sorted. */
function withBodyUnlessSaid(written: unknown): unknown {
  const hasNone = isMap(written) && Object.keys(written).every((name) => name in shape);
  return hasNone ? { ...written, simple: '${body}' } : written;
}

export const sort = defineStep({
  name: 'sort',
  description:
    'Sorts the list that an expression gives, by default the body, and makes it the body. Text is compared as text, so `10` comes before `9`.',
  options: z.preprocess(withBodyUnlessSaid, withExpression(shape)),
  async create({ expression, comparator }, context) {
    const listed = await context.expression(expression);
    const bean = comparator === undefined ? undefined : await context.bean<object>(comparator);
    const compare = bean && requireMethod(bean, comparator ?? '', 'compare');
    const order = compare ? (a: unknown, b: unknown): number => Number(compare(a, b)) : naturalOrder;
    return (exchange) =>
      evaluate(listed, exchange, (items) => {
        if (bean) haltDryRun(exchange, bean, comparator ?? '');
        if (!isList(items))
          throw illegalArgument(
            '"sort" needs a list. Parse the body with "unmarshal", or cut it with "tokenize".',
            {
              blame: 'invalid',
            },
          );
        exchange.body = [...items].sort(order);
      });
  },
});
