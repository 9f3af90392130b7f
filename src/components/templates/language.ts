import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { evaluate } from '../../budget/bounded.js';
import { defineComponent } from '../../engine/definitions.js';
import { flag, noEffectSince, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { templateShape } from './shared-options.js';

const RESOURCE = /^(?:resource:)?((?:file|classpath):.*)$/s;

/** A script in a URI may be percent-encoded, and may as well hold a plain `%`. */
function decoded(script: string): string {
  try {
    return decodeURIComponent(script);
  } catch {
    return script;
  }
}

export const language = defineComponent({
  name: 'language',
  reach: 'process',
  allowsDryRun: true,
  description: 'Replaces the body with the value of an expression, as in `language:simple:file:letter.txt`.',
  path: ['languageName', 'resourceUri'],
  options: z.strictObject({
    languageName: text().describe('The language, such as `simple` or `constant`.'),
    resourceUri: text()
      .optional()
      .describe('The expression, or `resource:file:PATH` to read it from a file.'),
    script: text().optional().describe('The expression, when the path has none.'),
    transform: flag().default(true).describe('Whether the value becomes the body.'),
    resultType: text().optional().describe('The Java class to convert the value to.'),
    binary: flag()
      .default(false)
      .describe(
        "With `constant` and a file, whether the body becomes the file's raw bytes instead of its text.",
      ),
    cacheScript: flag()
      .optional()
      .describe(
        noEffectSince(
          'the expression is compiled once, at load.',
          'la expresión se compila una sola vez, al cargar.',
        ),
      ),
    ...templateShape,
  }),

  async producer({ languageName, resourceUri, script, transform, resultType, binary }, context) {
    const written = resourceUri ?? script;
    if (written === undefined) {
      throw mistake(
        'missing-option',
        'Give the expression, as in language:simple:file:a.txt. A message never supplies one.',
        'Indica la expresión, como en language:simple:file:a.txt. Un mensaje nunca la aporta.',
      );
    }
    const file = RESOURCE.exec(written)?.[1];
    const source = file === undefined ? decoded(written) : await context.resource(file);
    const bytes = binary && file !== undefined && (await readFile(context.resourcePath(file)));
    const value = bytes
      ? (): Buffer => bytes
      : await context.expression({
          [languageName]: {
            expression: source,
            trim: String(languageName !== 'constant'),
            ...(resultType && { resultType }),
          },
        });
    return (exchange) =>
      evaluate(value, exchange, (result) => {
        if (transform) exchange.body = result;
      });
  },
});
