import { z } from 'zod';
import { defineStep, type StepDefinition } from '../definitions.js';
import { steps } from '../options.js';

function defineGroup(name: string, description: string): StepDefinition {
  return defineStep({
    name,
    description,
    options: z.strictObject({ steps: steps() }),
    create: (options, context) => context.steps(options.steps),
  });
}

export const pipeline = defineGroup('pipeline', 'Runs its steps in order, as one branch of a `multicast`.');
export const step = defineGroup('step', 'Groups steps under one id, for the reader.');
