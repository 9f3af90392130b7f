import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { flag, text } from '../../engine/options.js';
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
    binary: flag().default(false).describe("Whether a `constant` file's bytes become the body, unread."),
    cacheScript: flag().optional().describe('No effect: the expression is compiled once, at load.'),
    ...templateShape,
  }),

  async producer({ languageName, resourceUri, script, transform, resultType, binary }, context) {
    const written = resourceUri ?? script;
    if (written === undefined) {
      throw new Error('Give the expression, as in language:simple:file:a.txt. A message never supplies one.');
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
    return (exchange) => {
      const result = value(exchange);
      if (transform) exchange.body = result;
    };
  },
});
