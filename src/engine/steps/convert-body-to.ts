import { z } from 'zod';
import { converterTo, simpleNameOf } from '../convert.js';
import { defineStep, type BuildContext, type StepDefinition } from '../definitions.js';
import { asError, RouteError } from '../errors.js';
import { flag, text } from '../options.js';
import { suggest } from '../suggest.js';
import { toText } from '../values.js';
import { variable, type Variable } from '../variables.js';

interface Charset {
  encoding: BufferEncoding;
  /** Node would keep the low byte of such a character; Java writes `?`. */
  unwritable?: RegExp;
}

const CHARSETS = new Map<string, Charset>([
  ['UTF-8', { encoding: 'utf8' }],
  ['ISO-8859-1', { encoding: 'latin1', unwritable: /[\u{100}-\u{10ffff}]/gu }],
  ['US-ASCII', { encoding: 'ascii', unwritable: /\P{ASCII}/gu }],
  ['UTF-16LE', { encoding: 'utf16le' }],
]);

function converterIn(charsetName: string, type: string): (body: unknown) => unknown {
  const convert = converterTo(type);
  const charset = CHARSETS.get(charsetName.toUpperCase().replace('UTF8', 'UTF-8'));
  if (!charset) throw new Error(`Unknown charset "${charsetName}". ${suggest(charsetName, CHARSETS.keys())}`);
  const { encoding, unwritable } = charset;

  if (!['byte[]', 'InputStream', 'ByteBuffer'].includes(simpleNameOf(type))) {
    return (body) => convert(Buffer.isBuffer(body) ? body.toString(encoding) : body);
  }
  return (body) => {
    if (body === null || Buffer.isBuffer(body)) return body;
    return Buffer.from(unwritable ? toText(body).replace(unwritable, '?') : toText(body), encoding);
  };
}

const conversionShape = {
  type: text().describe('A Java type, such as `String`, `byte[]` or `java.lang.Integer`.'),
  charset: text()
    .default('UTF-8')
    .describe(`How bytes stand for text: ${[...CHARSETS.keys()].join(', ')}.`),
  mandatory: flag()
    .default(true)
    .describe('Off, a value that has no conversion becomes null. A badly written number still fails.'),
};

export const convertBodyTo = defineStep({
  name: 'convertBodyTo',
  description: 'Converts the body to text, bytes, a number or a boolean. A null body stays null.',
  shorthand: 'type',
  options: z.strictObject(conversionShape),
  create({ type, charset, mandatory }) {
    const convert = converterIn(charset, type);
    return (exchange) => {
      try {
        exchange.body = convert(exchange.body);
      } catch (thrown) {
        const cause = asError(thrown);
        if (mandatory)
          throw new RouteError('org.apache.camel.InvalidPayloadException', cause.message, { cause });
        if (cause.cause) throw cause;
        exchange.body = null;
      }
    };
  },
});

function header(name: string): Variable {
  return {
    get: (exchange) => exchange.headers.get(name),
    set(exchange, value) {
      exchange.headers.set(name, value);
    },
  };
}

function defineConverter(
  kind: string,
  slot: (name: string, context: BuildContext) => Variable,
): StepDefinition {
  const noun = kind.toLowerCase();
  return defineStep({
    name: `convert${kind}To`,
    description: `Converts a ${noun}, as \`convertBodyTo\` does the body.`,
    options: z.strictObject({
      name: text().describe(`The ${noun}.`),
      toName: text().optional().describe(`Another ${noun} to take the result.`),
      ...conversionShape,
    }),
    create({ name, toName = name, type, charset, mandatory }, context) {
      const convert = converterIn(charset, type);
      const [source, target] = [slot(name, context), slot(toName, context)];
      return (exchange) => {
        const value = source.get(exchange);
        if (value === null && mandatory && kind === 'Variable') {
          throw new RouteError(
            'org.apache.camel.NoSuchVariableException',
            `There is no variable "${name}" to convert`,
          );
        }
        try {
          if (value !== null) target.set(exchange, convert(value));
        } catch (error) {
          if (mandatory || asError(error).cause) throw error;
          target.set(exchange, null);
        }
      };
    },
  });
}

export const convertHeaderTo = defineConverter('Header', header);
export const convertVariableTo = defineConverter('Variable', variable);
