import { z } from 'zod';
import type { BuildContext } from '../definitions.js';
import { causesOf, distanceTo } from '../errors.js';
import type { Exchange, Predicate, Processor } from '../exchange.js';
import { annotationShape, steps, withExpression } from '../options.js';
import { javaClassName } from '../steps/shared-options.js';
import { originalOptions, rewinder, type Rewind } from './originals.js';
import { redeliveryOptions, type RedeliveryPolicy } from './redelivery.js';

const condition = withExpression(annotationShape).optional();

export const clauseOptions = z.strictObject({
  ...annotationShape,
  ...originalOptions.shape,
  exception: z
    .array(javaClassName(), { error: 'must list the classes to handle, such as [java.lang.Exception]' })
    .min(1, 'must list at least one class')
    .describe('Java class names. The clause nearest to the error, or to one of its causes, is chosen.'),
  onWhen: condition.describe('A further condition.'),
  handled: condition.describe('Whether the message ends well after the steps. Otherwise it still fails.'),
  continued: condition.describe('Whether the route goes on after the failed step.'),
  retryWhile: condition.describe('Whether to repeat the step once more, in place of the maximum.'),
  redeliveryPolicy: redeliveryOptions.optional().describe('How the failed step is repeated first.'),
  steps: steps(),
});

/** A compiled `onException`. */
export interface Clause {
  classes: string[];
  onWhen: Predicate | undefined;
  handled: Predicate | undefined;
  continued: Predicate | undefined;
  retryWhile: Predicate | undefined;
  redelivery: RedeliveryPolicy | undefined;
  rewind: Rewind | undefined;
  run: Processor | undefined;
}

export async function compileClause(
  options: z.output<typeof clauseOptions>,
  context: BuildContext,
): Promise<Clause> {
  if (options.handled && options.continued) {
    throw new Error('"onException" has both "handled", which ends the route, and "continued". Keep one.');
  }
  const predicate = async (written: z.output<typeof condition>): Promise<Predicate | undefined> =>
    written && context.predicate(written.expression);
  return {
    classes: options.exception,
    onWhen: await predicate(options.onWhen),
    handled: await predicate(options.handled),
    continued: await predicate(options.continued),
    retryWhile: await predicate(options.retryWhile),
    redelivery: options.redeliveryPolicy,
    rewind: rewinder(options, context),
    run: options.steps.length > 0 ? await context.steps(options.steps) : undefined,
  };
}

export interface Candidate<C> {
  javaClass: string;
  clause: C;
}

/** One for each class of each clause. As in Camel, a later clause with no `onWhen` takes over an earlier one's class. */
export function candidatesOf<C extends Clause>(clauses: C[]): Candidate<C>[] {
  const candidates = new Map<string | symbol, Candidate<C>>();
  for (const clause of clauses) {
    for (const javaClass of clause.classes)
      candidates.set(clause.onWhen ? Symbol() : javaClass, { javaClass, clause });
  }
  return [...candidates.values()];
}

/** The nearest class wins; among equals the innermost cause, and then the earlier candidate. */
export function chooseClause<C extends Clause>(
  candidates: Candidate<C>[],
  error: Error,
  exchange: Exchange,
): C | undefined {
  return causesOf(error)
    .reverse()
    .flatMap((cause) =>
      candidates.map(({ javaClass, clause }) => ({ clause, distance: distanceTo(cause, javaClass) })),
    )
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance)
    .find(({ clause }) => clause.onWhen?.(exchange) ?? true)?.clause;
}
