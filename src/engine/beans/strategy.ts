import type { z } from 'zod';
import type { BuildContext } from '../definitions.js';
import { illegalArgument } from '../errors.js';
import { Exchange } from '../exchange.js';
import { flag, text } from '../options.js';
import { suggest } from '../suggest.js';
import { findMethod, onlyMethodName, requireMethod, type Method } from './methods.js';
import { stockStrategies, useLatest, useOriginal, type AggregationStrategy } from './stock-strategies.js';

export const strategyShape = {
  aggregationStrategy: text()
    .optional()
    .describe(
      "How messages become one: a bean with `aggregate(older, newer)`, or `#class:` and one of Camel's.",
    ),
  aggregationStrategyMethodName: text()
    .optional()
    .describe('A method of that bean which takes the two bodies, and gives the new one.'),
  aggregationStrategyMethodAllowNull: flag()
    .default(false)
    .describe('Whether that method is also called for the first message, with null.'),
};

async function strategyBean(reference: string, context: BuildContext): Promise<object> {
  if (!reference.startsWith('#class:')) return context.bean<object>(reference);
  const type = reference.slice('#class:'.length);
  const stock = stockStrategies.find(({ name }) => name === type);
  if (stock) return stock.create(context.read(stock.options, {}, type), context, type);
  const known = stockStrategies.map(({ name }) => name);
  throw new Error(
    `Unknown strategy "${type}". Name a TypeScript bean, or a stock one. ${suggest(type, known)}`,
  );
}

function overBodies(merge: Method, allowNull: boolean): AggregationStrategy {
  return {
    async aggregate(older, newer) {
      if (!older && !allowNull) return newer;
      const result = older ?? newer;
      result.body = (await merge(older?.body ?? null, newer.body)) ?? result.body;
      return result;
    },
  };
}

function checked(strategy: AggregationStrategy, reference: string): AggregationStrategy {
  return {
    async aggregate(older, newer) {
      const result: unknown = await strategy.aggregate(older, newer);
      if (result === null || result instanceof Exchange) return result;
      throw illegalArgument(`"aggregate" of the bean "${reference}" must return one of its two exchanges.`);
    },
    onCompletion: (result) => strategy.onCompletion?.(result),
  };
}

export async function strategyFor(
  options: z.output<z.ZodObject<typeof strategyShape>>,
  context: BuildContext,
): Promise<AggregationStrategy | undefined> {
  const { aggregationStrategy: reference, aggregationStrategyMethodName: name } = options;
  if (reference === undefined) return undefined;
  const bean = await strategyBean(reference, context);
  if (bean === useOriginal || bean === useLatest) return bean as AggregationStrategy;
  if (name === undefined && findMethod(bean, 'aggregate'))
    return checked(bean as AggregationStrategy, reference);
  const merge = requireMethod(bean, reference, name ?? onlyMethodName(bean, reference));
  return overBodies(merge, options.aggregationStrategyMethodAllowNull);
}
