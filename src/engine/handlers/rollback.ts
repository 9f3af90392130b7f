import { z } from 'zod';
import { flag, text } from '../../environment/options.js';
import { RouteError } from '../../message/errors.js';
import { defineStep } from '../definitions.js';
import { markRollbackOnly } from '../steps/transacted.js';

export const rollback = defineStep({
  name: 'rollback',
  description: 'Fails the message, so that its transaction is rolled back.',
  shorthand: 'message',
  options: z.strictObject({
    message: text().default('Intended rollback').describe("The error's message."),
    markRollbackOnly: flag()
      .default(false)
      .describe(
        'Whether to roll back and stop the message without raising an error. A caller still gets its reply, but a poller treats the message as failed.',
      ),
  }),
  create: (options) => (exchange) => {
    if (!options.markRollbackOnly)
      throw new RouteError('org.apache.camel.RollbackExchangeException', options.message);
    markRollbackOnly(exchange);
    exchange.stopped = true;
  },
});
