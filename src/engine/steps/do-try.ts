import { z } from 'zod';
import { defineStep, type BuildContext } from '../definitions.js';
import { asError, involves } from '../errors.js';
import { CAUGHT, settle } from '../errors/settled.js';
import type { Exchange, Predicate, Processor } from '../exchange.js';
import { annotationShape, steps, withExpression } from '../options.js';
import { hasOnly } from '../values.js';
import { javaClassName } from './shared-options.js';

const catchClause = z.strictObject({
  ...annotationShape,
  exception: z
    .array(javaClassName(), { error: 'must list the classes to catch, such as [java.lang.Exception]' })
    .min(1, 'must list at least one class')
    .describe('Java class names. One matches its subclasses, in the error or any of its causes.'),
  onWhen: withExpression(annotationShape).optional().describe('A further condition.'),
  steps: steps(),
});
const finallyClause = z.strictObject({ ...annotationShape, steps: steps() });

interface Catcher {
  classes: string[];
  holds: Predicate | undefined;
  run: Processor;
}

/** Clauses may stand among the steps as well as beside them. */
function clausesAmong<T>(nodes: unknown[], key: string, schema: z.ZodType<T>, context: BuildContext): T[] {
  return nodes
    .filter((node) => hasOnly(node, key))
    .map((node) => context.read(schema, node[key], `"${key}"`));
}

async function compileCatcher(clause: z.output<typeof catchClause>, context: BuildContext): Promise<Catcher> {
  return {
    classes: clause.exception,
    holds: clause.onWhen && (await context.predicate(clause.onWhen.expression)),
    run: await context.steps(clause.steps),
  };
}

function catches({ classes, holds }: Catcher, error: Error, exchange: Exchange): boolean {
  return involves(error, classes) && (holds?.(exchange) ?? true);
}

function withCatchers(attempt: Processor, catchers: Catcher[]): Processor {
  return async (exchange) => {
    try {
      await attempt(exchange);
    } catch (thrown) {
      const error = asError(thrown);
      exchange.properties.set(CAUGHT, error);
      const catcher = catchers.find((candidate) => catches(candidate, error, exchange));
      if (!catcher) throw error;
      await catcher.run(exchange);
    }
  };
}

function withFinally(attempt: Processor, last: Processor): Processor {
  return async (exchange) => {
    try {
      await attempt(exchange);
    } catch (error) {
      exchange.properties.set(CAUGHT, asError(error));
      try {
        await last(exchange);
      } catch {
        // As in Camel, and unlike Java, the earlier failure is the one that goes on.
      }
      throw error;
    }
    await last(exchange);
  };
}

/** As in Camel, the route's handlers do not even get a failure that no `doCatch` took. */
function pastHandlers(attempt: Processor): Processor {
  return async (exchange) => {
    try {
      await attempt(exchange);
    } catch (error) {
      throw settle(exchange, error);
    }
  };
}

export const doTry = defineStep({
  name: 'doTry',
  description:
    "Runs its steps, and gives a failure to the first `doCatch` that matches. The route's error handlers are off inside.",
  options: z.strictObject({
    steps: steps(),
    doCatch: z.array(catchClause).default([]).describe('What to do about a failure.'),
    doFinally: finallyClause
      .optional()
      .describe('Steps that run last, failure or not, unless the message was stopped.'),
  }),
  async create({ steps: nodes, doCatch, doFinally }, outer) {
    const context = outer.unguarded();
    const catchClauses = [...clausesAmong(nodes, 'doCatch', catchClause, context), ...doCatch];
    const [last, extra] = [...clausesAmong(nodes, 'doFinally', finallyClause, context), doFinally];
    if (extra) throw new Error('"doTry" has more than one "doFinally". Join their steps.');

    const own = nodes.filter((node) => !hasOnly(node, 'doCatch') && !hasOnly(node, 'doFinally'));
    const attempt = await context.steps(own.length === nodes.length ? nodes : own);
    const catchers: Catcher[] = [];
    for (const clause of catchClauses)
      if (!clause.disabled) catchers.push(await compileCatcher(clause, context));
    const guarded = withCatchers(attempt, catchers);
    const whole = last && !last.disabled ? withFinally(guarded, await context.steps(last.steps)) : guarded;
    return context === outer ? whole : pastHandlers(whole);
  },
});
