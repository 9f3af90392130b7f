import { basename } from 'node:path';
import { z } from 'zod';
import { timeoutOption } from '../../budget/task.js';
import { defineComponent } from '../../engine/definitions.js';
import { flag, noEffectSince, oneOf, text } from '../../environment/options.js';
import { compileMapping } from './jsonata-mapping.js';

export const jsonata = defineComponent({
  name: 'jsonata',
  reach: 'process',
  allowsDryRun: true,
  description:
    'Replaces the body with what a JSONata mapping makes of it. The mapping can read `$variables` and `$headers`.',
  path: ['resourceUri'],
  options: z.strictObject({
    resourceUri: text().describe("The mapping's file."),
    inputType: oneOf('Jackson', 'JsonString')
      .optional()
      .describe(
        noEffectSince(
          'text and parsed bodies are both read.',
          'se leen tanto los cuerpos de texto como los ya interpretados.',
        ),
      )
      .meta({ alreadySo: 'Jackson, JsonString' }),
    outputType: oneOf('Jackson', 'JsonString')
      .default('Jackson')
      .describe('What the body becomes: maps and lists with `Jackson`, or JSON text with `JsonString`.'),
    prettyPrint: flag().default(false).describe('Whether JSON text is indented.'),
    timeout: timeoutOption,
    contentCache: flag()
      .optional()
      .describe(
        noEffectSince('the mapping is read once, at load.', 'el mapeo se lee una sola vez, al cargar.'),
      ),
  }),

  async producer({ resourceUri, outputType, prettyPrint, timeout }, context) {
    const source = await context.resource(resourceUri);
    const name = basename(context.resourcePath(resourceUri));
    const indent = prettyPrint ? 2 : 0;
    const map = await compileMapping(
      { name, source, textIndent: outputType === 'JsonString' ? indent : undefined },
      timeout,
    );
    const used = (['variables', 'headers'] as const).filter((store) => source.includes(`$${store}`));
    return async (exchange) => {
      const bindings = Object.fromEntries(used.map((store) => [store, Object.fromEntries(exchange[store])]));
      exchange.body = await map(exchange.body, bindings, exchange.signal);
    };
  },
});
