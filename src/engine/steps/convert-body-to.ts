import { z } from 'zod';
import { flag, text } from '../../environment/options.js';
import { charsetOf, isRecoded, writtenIn } from '../../message/byte-text.js';
import { converterTo, isXmlClass, simpleNameOf } from '../../message/convert.js';
import { asError, RouteError } from '../../message/errors.js';
import { charsetNamed, UTF_8, type Charset } from '../../message/text.js';
import { toText } from '../../message/values.js';
import { words } from '../../message/words.js';
import { loadSax } from '../../xml/sax.js';
import { defineStep, type BuildContext, type StepDefinition } from '../definitions.js';
import { variable, type Variable } from '../runtime/variables.js';

type Converter = (body: unknown) => unknown;

/** As in Java, a character that the charset lacks is written as a question mark. */
function encodeAsJava(text: string, charset: Charset): Buffer | undefined {
  const writable = (character: string): string => (charset.encode(character) ? character : '?');
  return charset.encode(text) ?? charset.encode(text.replace(/\P{ASCII}/gu, writable));
}

/** A file that its endpoint has recoded is UTF-8 by now, whatever charset the step names for it. */
function decodeOrRefuse(bytes: Buffer, named: Charset | undefined): string {
  const charset = named && !isRecoded(bytes) ? named : charsetOf(bytes);
  const decoded = charset.decode(bytes);
  if (decoded !== undefined) return decoded;
  const message = `These bytes are not ${charset.name} text. Name their charset, such as windows-1252, in the step's "charset"`;
  const cause = new RouteError('java.io.IOException', message);
  throw new RouteError('org.apache.camel.TypeConversionException', message, { blame: 'malformed', cause });
}

/** The text is kept, so the conversion only has to fail where Java's parser would. */
async function checkingXml(convert: Converter, named: Charset | undefined): Promise<Converter> {
  const read = await loadSax(words('A conversion to XML', 'Convertir a XML'));
  return (body) => {
    const document = convert(named && Buffer.isBuffer(body) ? decodeOrRefuse(body, named) : body);
    if (document !== null) read({}).write(toText(document)).close();
    return document;
  };
}

async function converterIn(charsetName: string | undefined, type: string): Promise<Converter> {
  const convert = converterTo(type);
  const named = charsetName === undefined ? undefined : charsetNamed(charsetName);
  if (isXmlClass(type)) return checkingXml(convert, named);
  if (!['byte[]', 'InputStream', 'ByteBuffer'].includes(simpleNameOf(type))) {
    return (body) => convert(Buffer.isBuffer(body) ? decodeOrRefuse(body, named) : body);
  }
  const charset = named ?? UTF_8;
  return (body) => {
    if (body === null || Buffer.isBuffer(body)) return body;
    const bytes = encodeAsJava(toText(body), charset);
    return bytes && writtenIn(charset, bytes);
  };
}

const conversionShape = {
  type: text().describe('A Java type, such as `String`, `byte[]` or `java.lang.Integer`.'),
  charset: text()
    .optional()
    .describe(
      "The charset for converting between bytes and text. Without it, bytes are read in the message's charset, and text is written as UTF-8.",
    ),
  mandatory: flag()
    .default(true)
    .describe(
      'Whether a value that cannot be converted to the type is an error. If false, it becomes null, though a malformed number still fails.',
    ),
};

export const convertBodyTo = defineStep({
  name: 'convertBodyTo',
  description:
    'Converts the body to text, bytes, a number, a boolean or an XML document. A null body stays null.',
  shorthand: 'type',
  options: z.strictObject(conversionShape),
  async create({ type, charset, mandatory }) {
    const convert = await converterIn(charset, type);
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
    async create({ name, toName = name, type, charset, mandatory }, context) {
      const convert = await converterIn(charset, type);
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
