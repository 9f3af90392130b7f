import type { z } from 'zod';
import { flag, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { illegalArgument } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import { suggest } from '../../message/suggest.js';
import { verbatim } from '../../message/words.js';
import type { BuildContext } from '../definitions.js';
import { findMethod, haltDryRun, onlyMethodName, requireMethod, type Method } from './methods.js';
import { stockStrategies, useLatest, useOriginal, type AggregationStrategy } from './stock-strategies.js';

export const strategyShape = {
  aggregationStrategy: text()
    .optional()
    .describe(
      "How two messages are merged: a bean with the method `aggregate(older, newer)`, or `#class:` followed by the full class name of one of Camel's strategies.",
    ),
  aggregationStrategyMethodName: text()
    .optional()
    .describe(
      'The name of a method of the `aggregationStrategy` bean that takes the two bodies and returns the merged body.',
    ),
  aggregationStrategyMethodAllowNull: flag()
    .default(false)
    .describe(
      'Whether the method that merges bodies is also called for the first message, with null as the older body.',
    ),
};

async function strategyBean(reference: string, context: BuildContext): Promise<object> {
  if (!reference.startsWith('#class:')) return context.bean<object>(reference);
  const type = reference.slice('#class:'.length);
  const stock = stockStrategies.find(({ name }) => name === type);
  if (stock) return stock.create(context.read(stock.options, {}, verbatim(type)), context, type);
  const known = stockStrategies.map(({ name }) => name);
  throw mistake(
    'unknown-bean-type',
    `Unknown strategy "${type}". Name a TypeScript bean, or a stock one.`,
    `No existe la estrategia "${type}". Nombra un bean de TypeScript, o una de las incluidas.`,
    suggest(type, known),
  );
}

function bodyMergingStrategy(merge: Method, allowNull: boolean): AggregationStrategy {
  return {
    async aggregate(older, newer) {
      if (!older && !allowNull) return newer;
      const result = older ?? newer;
      result.body = (await merge(older?.body ?? null, newer.body)) ?? result.body;
      return result;
    },
  };
}

function withResultCheck(strategy: AggregationStrategy, reference: string): AggregationStrategy {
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
  const strategy =
    name === undefined && findMethod(bean, 'aggregate')
      ? withResultCheck(bean as AggregationStrategy, reference)
      : bodyMergingStrategy(
          requireMethod(bean, reference, name ?? onlyMethodName(bean, reference)),
          options.aggregationStrategyMethodAllowNull,
        );
  // A route file can declare only the stock strategies, which change nothing but the message.
  const isStock =
    reference.startsWith('#class:') || [...(await context.beansOf(Object)).values()].includes(bean);
  if (isStock) return strategy;
  return {
    ...strategy,
    aggregate(older, newer) {
      haltDryRun(newer, bean, reference);
      return strategy.aggregate(older, newer);
    },
  };
}
