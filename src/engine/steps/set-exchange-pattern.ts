import { z } from 'zod';
import { defineStep } from '../definitions.js';
import { oneOf } from '../options.js';

export const setExchangePattern = defineStep({
  name: 'setExchangePattern',
  description: 'Says whether later calls, such as those to `seda:`, wait for a reply.',
  shorthand: 'pattern',
  options: z.strictObject({ pattern: oneOf('InOnly', 'InOut').describe('`InOut` waits.') }),
  create:
    ({ pattern }) =>
    (exchange) => {
      exchange.pattern = pattern;
    },
});
