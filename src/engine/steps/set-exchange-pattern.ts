import { z } from 'zod';
import { oneOf } from '../../environment/options.js';
import { defineStep } from '../definitions.js';

export const setExchangePattern = defineStep({
  name: 'setExchangePattern',
  description: 'Says whether later calls, such as those to `seda:`, wait for a reply.',
  shorthand: 'pattern',
  options: z.strictObject({
    pattern: oneOf('InOnly', 'InOut').describe('`InOut` waits for a reply, and `InOnly` does not.'),
  }),
  create:
    ({ pattern }) =>
    (exchange) => {
      exchange.pattern = pattern;
    },
});
