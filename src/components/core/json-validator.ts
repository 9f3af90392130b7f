import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { asError, blamedIn, messageOf, RouteError } from '../../engine/errors.js';
import { peekJson } from '../../engine/json.js';
import { flag, text } from '../../engine/options.js';
import { compileSchema } from './json-schema.js';

const PACKAGE = 'org.apache.camel.component.jsonvalidator';
const INVALID = `${PACKAGE}.JsonValidationException`;

export const jsonValidator = defineComponent({
  name: 'json-validator',
  description:
    'Fails unless the body meets a JSON Schema (draft-07, 2019-09 or 2020-12). The body is unchanged.',
  path: ['resourceUri'],
  options: z.strictObject({
    resourceUri: text().describe("The schema's file. A `$ref` may name another file beside it."),
    headerName: text().optional().describe('A header to check in place of the body.'),
    failOnNullBody: flag().default(true).describe('Whether having no body is a failure.'),
    failOnNullHeader: flag().default(true).describe('Whether lacking `headerName` is a failure.'),
    contentCache: flag().optional().describe('No effect: the schema is read once, at load.'),
  }),

  async producer({ resourceUri, headerName, failOnNullBody, failOnNullHeader }, context) {
    const check = await compileSchema(resourceUri, context);
    const [subject, absence, isRequired] =
      headerName === undefined
        ? ['The body', 'NoJsonBodyValidationException', failOnNullBody]
        : [`The header ${headerName}`, 'NoJsonHeaderValidationException', failOnNullHeader];

    return (exchange) => {
      const content = headerName === undefined ? exchange.body : exchange.headers.get(headerName);
      if (content === null) {
        if (!isRequired) return;
        throw new RouteError(`${PACKAGE}.${absence}`, `${subject} is not JSON: there is none`, {
          blame: 'malformed',
        });
      }
      let reasons: string | undefined;
      try {
        reasons = check(peekJson(content));
      } catch (cause) {
        const blame = blamedIn(asError(cause))?.blame ?? 'invalid';
        throw new RouteError(INVALID, messageOf(cause).replace('The body', subject), { cause, blame });
      }
      if (reasons === undefined) return;
      throw new RouteError(INVALID, `${subject} fails its schema: ${reasons}`, { blame: 'invalid' });
    };
  },
});
