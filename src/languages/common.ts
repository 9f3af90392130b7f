import { z } from 'zod';
import type { BuildContext } from '../engine/definitions.js';
import { flag, must, text } from '../environment/options.js';
import { converterTo } from '../message/convert.js';
import type { Expression } from '../message/exchange.js';
import { isList, isMap } from '../message/values.js';

/** The options of every language. */
export const languageShape = {
  expression: text().describe('The text of the expression, or `resource:file:PATH` to read it from a file.'),
  resultType: text()
    .optional()
    .describe('The Java class to convert the result to, such as `java.lang.Integer`.'),
  trim: flag().default(true).describe('Whether to trim the white space around the text of the expression.'),
};

export const sourceOption = text()
  .optional()
  .describe('What to read in place of the body: `variable:x`, `header:x` or `property:x`.');

/** Camel's form is a list of `key` and `value`. A plain mapping, or a list of them, says the same. */
function asMapping(written: unknown): unknown {
  if (!isList(written) || !written.every(isMap)) return written;
  return Object.fromEntries(
    written.flatMap((item) => ('key' in item ? [[item.key, item.value]] : Object.entries(item))),
  );
}

export const namespaceOption = z
  .preprocess(
    asMapping,
    z.record(z.string(), text(), must('a list of "key" and "value"', 'una lista de "key" y "value"')),
  )
  .default({})
  .meta({
    role: 'pairs',
    description: 'The namespace of each prefix: a list of `key` and `value`, or a mapping.',
  });

export async function sourceOf(
  { expression, trim }: { expression: string; trim: boolean },
  context: BuildContext,
): Promise<string> {
  const written = trim ? expression.trim() : expression;
  return /^resource:(file|classpath):/.test(written) ? context.resource(written) : written;
}

export function typed(expression: Expression, resultType: string | undefined): Expression {
  if (resultType === undefined) return expression;
  const convert = converterTo(resultType);
  const converted: Expression = (exchange) => convert(expression(exchange));
  // A list stays the list that it was, so its items can still be streamed.
  if (/List|Collection|Iterable|Object/.test(resultType)) converted.stream = expression.stream;
  return converted;
}
