import { basename } from 'node:path';
import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { jsonValueOf, stringifyJson } from '../../engine/json.js';
import { flag, oneOf, text } from '../../engine/options.js';
import { compileMapping } from './jsonata-mapping.js';

export const jsonata = defineComponent({
  name: 'jsonata',
  description:
    'Replaces the body with what a JSONata mapping makes of it. The mapping can read `$variables` and `$headers`, and has 10 seconds.',
  path: ['resourceUri'],
  options: z.strictObject({
    resourceUri: text().describe("The mapping's file."),
    inputType: oneOf('Jackson', 'JsonString')
      .optional()
      .describe('No effect: text and parsed bodies are both read.'),
    outputType: oneOf('Jackson', 'JsonString').default('Jackson').describe('Maps and lists, or JSON text.'),
    prettyPrint: flag().default(false).describe('Whether JSON text is indented.'),
    contentCache: flag().optional().describe('No effect: the mapping is read once, at load.'),
  }),

  async producer({ resourceUri, outputType, prettyPrint }, context) {
    const source = await context.resource(resourceUri);
    const map = await compileMapping(source, basename(context.resourcePath(resourceUri)));
    const used = (['variables', 'headers'] as const).filter((name) => source.includes(`$${name}`));
    return async (exchange) => {
      const bindings = Object.fromEntries(used.map((name) => [name, Object.fromEntries(exchange[name])]));
      const result = await map(jsonValueOf(exchange.body), bindings);
      exchange.body = outputType === 'JsonString' ? stringifyJson(result, prettyPrint ? 2 : 0) : result;
    };
  },
});
