import { z } from 'zod';
import { beanProcessor, beanShape } from '../beans/bean-call.js';
import { defineStep } from '../definitions.js';

export const bean = defineStep({
  name: 'bean',
  description:
    'Calls a method of a TypeScript bean and waits for it. Its result, if it has one, is the body.',
  shorthand: 'ref',
  options: z.strictObject(beanShape),
  create: beanProcessor,
});
