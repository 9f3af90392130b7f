import { z } from 'zod';
import { defineStep } from '../definitions.js';
import { isError, RouteError } from '../errors.js';
import { text } from '../options.js';
import { toText } from '../values.js';
import { javaClassName } from './shared-options.js';

export const throwException = defineStep({
  name: 'throwException',
  description: 'Fails the message.',
  options: z.strictObject({
    exceptionType: javaClassName()
      .optional()
      .describe('The class that `doCatch` and `onException` will see.'),
    message: text().default('').describe("The error's message, in Simple."),
    ref: text().optional().describe('A bean that is the error, in place of `exceptionType`.'),
  }),
  async create({ exceptionType, message, ref }, context) {
    if (ref !== undefined) {
      const error = await context.bean(ref);
      if (!isError(error)) throw new Error(`The bean "${ref}" is not an error.`);
      return () => {
        throw error;
      };
    }
    if (exceptionType === undefined) {
      throw new Error(
        '"throwException" needs an "exceptionType", such as java.lang.IllegalArgumentException.',
      );
    }
    const messageOf = await context.simple(message);
    return (exchange) => {
      throw new RouteError(exceptionType, toText(messageOf(exchange)));
    };
  },
});
