import { illegalArgument } from '../../../engine/errors.js';
import type { Expression } from '../../../engine/exchange.js';
import type { FunctionTable } from '../call.js';

export const beanFunctions: FunctionTable = {
  /** `bean:name`, `bean:name.method`, `bean:name::method` or `bean:name?method=method`. */
  bean(call) {
    const written = call.afterColon('bean:name.method').text;
    if (/^(type:|[a-z]\w*(\.[a-z]\w*)+\.[A-Z]\w*(\?|::|\.))/.test(written)) {
      throw new Error(
        'Simple cannot call a Java class. Write a TypeScript bean, and call it as ${bean:name.method}.',
      );
    }
    const [, ref = '', method] = /^(.+?)(?:(?:\.|::|\?method=)(.+))?$/s.exec(written) ?? [];
    const { context } = call.grammar;
    let invoke: Expression = () => {
      throw illegalArgument('A dynamic endpoint cannot call a bean. Put its result in a variable first');
    };
    // The parser cannot wait for a bean to be built.
    context.afterLoad(async () => {
      invoke = await context.expression({ method: { ref, ...(method && { method }) } });
      return undefined;
    });
    return (exchange) => invoke(exchange);
  },
};
