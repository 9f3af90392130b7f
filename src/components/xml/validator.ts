import { basename } from 'node:path';
import { z } from 'zod';
import { valueOf, withTimeout } from '../../budget/bounded.js';
import { requestFor, timeoutOption } from '../../budget/task.js';
import { defineComponent } from '../../engine/definitions.js';
import { lazyStartProducer, noEffect, oneOf, text } from '../../environment/options.js';
import { RouteError } from '../../message/errors.js';
import { xmlTextOf } from '../../message/xml-text.js';
import { boundedXml, loadLibxml2, stepsFor } from '../../xml/libxml2.js';
import { refusalAs } from '../../xml/rules.js';
import { validatedInput, validatedInputShape } from '../core/validated-input.js';
import { checkDocument, schemaTask, VALIDATOR_FEATURE, type SchemaFailures } from './schema-check.js';
import { loadSchema } from './schema-files.js';

const PACKAGE = 'org.apache.camel.support.processor.validation';
const INVALID = `${PACKAGE}.SchemaValidationException`;

function invalid(subject: string, { count, first }: SchemaFailures): RouteError {
  const more = count > first.length ? `; and ${count - first.length} more` : '';
  const listed = (reasons: string[]): string => `${subject} fails its schema: ${reasons.join('; ')}${more}`;
  return new RouteError(INVALID, listed(first.map(({ line, reason }) => `line ${line}: ${reason}`)), {
    blame: 'invalid',
    impersonal: listed(first.map(({ line, path }) => `line ${line}, at ${path}`)),
  });
}

export const validator = defineComponent({
  name: 'validator',
  reach: 'process',
  allowsDryRun: true,
  description:
    'Fails unless the body meets an XML Schema 1.0. The body is unchanged. It needs the package libxml2-wasm.',
  path: ['resourceUri'],
  options: z.strictObject({
    resourceUri: text().describe("The schema's file. It may include and import other local files."),
    ...validatedInputShape,
    schemaLanguage: oneOf('http://www.w3.org/2001/XMLSchema').optional().describe('Only XML Schema 1.0.'),
    timeout: timeoutOption,
    useSharedSchema: noEffect().meta({ alreadySo: 'true' }),
    lazyStartProducer,
  }),

  async producer({ resourceUri, timeout, ...input }, context) {
    await loadLibxml2(VALIDATOR_FEATURE);
    const { source, mayBacktrack } = await loadSchema(resourceUri, context);
    const { subject, contentOf } = validatedInput(input, PACKAGE, 'Xml');

    const validate = withTimeout((exchange): void => {
      const content = contentOf(exchange);
      if (content === null) return;
      const job = { schema: source, text: xmlTextOf(content) };
      const failures = boundedXml({
        what: `The schema ${basename(resourceUri)}`,
        key: `validator:${resourceUri}`,
        // Saying where a failure is takes a walk past its siblings, and every node may fail.
        steps: mayBacktrack ? Infinity : stepsFor(job.text, 2),
        run: () => checkDocument(job),
        remote: () => requestFor(schemaTask, job),
      });
      if (failures) throw invalid(subject, failures);
    }, timeout);

    return async (exchange) => {
      try {
        await valueOf(validate, exchange);
      } catch (error) {
        throw refusalAs(INVALID, error);
      }
    };
  },
});
