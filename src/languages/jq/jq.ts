import { z } from 'zod';
import { defineLanguage } from '../../engine/definitions.js';
import { languageShape, sourceOf, sourceOption, typed } from '../common.js';
import { inputOf } from '../lookups.js';
import { compileJq, jqValue, loadJq } from './program.js';

/** Jackson's reading of a value as a boolean. */
function isTrue(value: unknown): boolean {
  return value === true || value === 'true' || (Number.isInteger(value) && value !== 0);
}

export const jq = defineLanguage({
  name: 'jq',
  description:
    'A jq program over a JSON body, such as `.items | length`. It can call `header("x")`, `variable("x")` and `property("x")`. It needs the package jq-wasm.',
  options: z.strictObject({ ...languageShape, source: sourceOption }),

  async expression(options, context) {
    await loadJq();
    const value = jqValue(await sourceOf(options, context), inputOf(options.source, context));
    return typed(value, options.resultType);
  },

  async predicate(options, context) {
    await loadJq();
    const run = compileJq(await sourceOf(options, context), inputOf(options.source, context));
    return (exchange) => {
      const outputs = run(exchange);
      return outputs.length > 1 || isTrue(outputs[0]);
    };
  },
});
