import { z } from 'zod';
import { defineStep } from '../definitions.js';

export const stop = defineStep({
  name: 'stop',
  description: 'Ends the message successfully, in this route and in those that called it.',
  options: z.strictObject({}),
  create: () => (exchange) => {
    exchange.stopped = true;
  },
});
