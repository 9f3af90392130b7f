// What `json-validator:` and `validator:` check: the body, or one header.
import type { z } from 'zod';
import { flag, text } from '../../environment/options.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';

export const validatedInputShape = {
  headerName: text().optional().describe('A header to check in place of the body.'),
  failOnNullBody: flag().default(true).describe('Whether having no body is a failure.'),
  failOnNullHeader: flag().default(true).describe('Whether lacking `headerName` is a failure.'),
};

interface ValidatedInput {
  /** Begins the sentence of a failure. */
  subject: string;
  /** Gives null for an absent input that the options allow, and throws for one that they do not. */
  contentOf: (exchange: Exchange) => unknown;
}

/** `javaPackage` and `syntax` make the class that Camel throws for an absent input. */
export function validatedInput(
  { headerName, failOnNullBody, failOnNullHeader }: z.output<z.ZodObject<typeof validatedInputShape>>,
  javaPackage: string,
  syntax: 'Json' | 'Xml',
): ValidatedInput {
  const [subject, absence, isRequired] =
    headerName === undefined
      ? ['The body', `No${syntax}BodyValidationException`, failOnNullBody]
      : [`The header ${headerName}`, `No${syntax}HeaderValidationException`, failOnNullHeader];

  return {
    subject,
    contentOf(exchange) {
      const content = headerName === undefined ? exchange.body : exchange.headers.get(headerName);
      if (content !== null || !isRequired) return content;
      const message = `${subject} is not ${syntax.toUpperCase()}: there is none`;
      throw new RouteError(`${javaPackage}.${absence}`, message, { blame: 'malformed', impersonal: message });
    },
  };
}
