import { converterTo } from '../engine/convert.js';
import type { BuildContext } from '../engine/definitions.js';
import type { Expression } from '../engine/exchange.js';
import { flag, text } from '../engine/options.js';

/** The options of every language. */
export const languageShape = {
  expression: text().describe('The source, or `resource:file:PATH` to read it from a file.'),
  resultType: text()
    .optional()
    .describe('The Java class to convert the result to, such as `java.lang.Integer`.'),
  trim: flag().default(true).describe('Whether to drop the white space around the source.'),
};

export const sourceOption = text()
  .optional()
  .describe('What to read in place of the body: `variable:x`, `header:x` or `property:x`.');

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
  return (exchange) => convert(expression(exchange));
}
