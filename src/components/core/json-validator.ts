import { z } from 'zod';
import { valueOf, withTimeout } from '../../budget/bounded.js';
import { OverBudgetError } from '../../budget/errors.js';
import { timeoutOption } from '../../budget/task.js';
import { defineComponent } from '../../engine/definitions.js';
import { flag, noEffectSince, text } from '../../environment/options.js';
import { asError, blamedIn, messageOf, RouteError } from '../../message/errors.js';
import { compileSchema } from './json-schema.js';
import { validatedInput, validatedInputShape } from './validated-input.js';

const PACKAGE = 'org.apache.camel.component.jsonvalidator';
const INVALID = `${PACKAGE}.JsonValidationException`;

export const jsonValidator = defineComponent({
  name: 'json-validator',
  reach: 'process',
  allowsDryRun: true,
  description:
    'Fails unless the body meets a JSON Schema (draft-07, 2019-09 or 2020-12). The body is unchanged.',
  path: ['resourceUri'],
  options: z.strictObject({
    resourceUri: text().describe("The schema's file. A `$ref` may name another file beside it."),
    ...validatedInputShape,
    timeout: timeoutOption,
    contentCache: flag()
      .optional()
      .describe(
        noEffectSince('the schema is read once, at load.', 'el esquema se lee una sola vez, al cargar.'),
      ),
  }),

  async producer({ resourceUri, timeout, ...input }, context) {
    const check = await compileSchema(resourceUri, context);
    const { subject, contentOf } = validatedInput(input, PACKAGE, 'Json');

    const validate = withTimeout((exchange): void => {
      const content = contentOf(exchange);
      if (content === null) return;
      let reasons: ReturnType<typeof check>;
      try {
        reasons = check(content);
      } catch (cause) {
        if (cause instanceof OverBudgetError) throw cause;
        const blame = blamedIn(asError(cause))?.blame ?? 'invalid';
        throw new RouteError(INVALID, messageOf(cause).replace('The body', subject), { cause, blame });
      }
      if (reasons === undefined) return;
      throw new RouteError(INVALID, `${subject} fails its schema: ${reasons.whole}`, {
        blame: 'invalid',
        impersonal: `${subject} fails its schema: ${reasons.impersonal}`,
      });
    }, timeout);
    return (exchange) => valueOf(validate, exchange);
  },
});
