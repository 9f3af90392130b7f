import { z } from 'zod';
import { processorBean } from '../beans/bean-call.js';
import { defineStep } from '../definitions.js';
import { text } from '../options.js';

export const process = defineStep({
  name: 'process',
  description: 'Calls `process(exchange)` on a TypeScript bean, and waits for it.',
  shorthand: 'ref',
  options: z.strictObject({ ref: text().describe('The name of the bean.') }),
  create: ({ ref }, context) => processorBean(ref, context),
});
