import { z } from 'zod';
import { defineStep } from '../definitions.js';
import type { Predicate, Processor } from '../exchange.js';
import { annotationShape, steps, withExpression } from '../options.js';

const clause = { ...annotationShape, steps: steps() };

export const choice = defineStep({
  name: 'choice',
  description: 'Runs the steps of the first `when` that holds, or else those of `otherwise`.',
  options: z.strictObject({
    when: z.array(withExpression(clause)).default([]).describe('Conditions, each with its steps.'),
    otherwise: z.strictObject(clause).optional().describe('The steps for when no condition holds.'),
  }),
  async create({ when, otherwise }, context) {
    const branches: { holds: Predicate; run: Processor }[] = [];
    for (const branch of when.filter(({ disabled }) => !disabled)) {
      branches.push({
        holds: await context.predicate(branch.expression),
        run: await context.steps(branch.steps),
      });
    }
    const fallback = await context.steps(otherwise && !otherwise.disabled ? otherwise.steps : []);
    return (exchange) => (branches.find(({ holds }) => holds(exchange))?.run ?? fallback)(exchange);
  },
});
