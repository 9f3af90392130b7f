import { z } from 'zod';
import { converterTo } from '../convert.js';
import { defineLanguage } from '../definitions.js';
import { illegalArgument } from '../errors.js';
import { flag, noEffect, text } from '../options.js';
import { isPending } from '../pipeline.js';
import { beanShape, compileCall } from './bean-call.js';

export const methodLanguage = defineLanguage({
  name: 'method',
  description: "The result of a bean's method, which must not be async.",
  shorthand: 'ref',
  options: z.strictObject({
    ...beanShape,
    resultType: text().optional().describe('A Java type to convert the result to.'),
    validate: flag().optional().describe('No effect: the method is always checked at load.'),
    trim: noEffect(),
  }),
  async expression(options, context) {
    const call = await compileCall(options, context);
    const convert = converterTo(options.resultType ?? 'java.lang.Object');
    return (exchange) => {
      const result = call(exchange);
      if (!isPending(result)) return convert(result);
      // Nobody waits for it, and a rejection left alone would end the process.
      result.then(undefined, () => undefined);
      throw illegalArgument(
        `An expression cannot wait for the bean "${options.ref ?? ''}". Call an async method with the step "bean".`,
      );
    };
  },
});
