import { z } from 'zod';
import { defineStep } from '../definitions.js';
import { messageOf, RouteError } from '../errors.js';
import { ExactNumber, readNumber } from '../exact-number.js';
import { flag, text } from '../options.js';
import { suggest } from '../suggest.js';
import { isList, isMap, toText } from '../values.js';

/** Gives undefined when no value of that kind converts, and throws when this one is badly written. */
type Conversion = (value: unknown, encoding: BufferEncoding) => unknown;

const ENCODINGS = new Map<string, BufferEncoding>([
  ['UTF-8', 'utf8'],
  ['UTF8', 'utf8'],
  ['ISO-8859-1', 'latin1'],
  ['LATIN1', 'latin1'],
  ['US-ASCII', 'ascii'],
  ['UTF-16LE', 'utf16le'],
]);

/** What each narrow charset cannot write. Node would keep such a character's low byte; Java writes `?`. */
const UNWRITABLE: Partial<Record<BufferEncoding, RegExp>> = { latin1: /[^\0-\xff]/gu, ascii: /\P{ASCII}/gu };

const asText: Conversion = (value, encoding) =>
  Buffer.isBuffer(value) ? value.toString(encoding) : toText(value);

const asBytes: Conversion = (value, encoding) => {
  if (Buffer.isBuffer(value)) return value;
  if (isList(value) || isMap(value)) return undefined;
  const unwritable = UNWRITABLE[encoding];
  return Buffer.from(unwritable ? toText(value).replace(unwritable, '?') : toText(value), encoding);
};

function literalOf(value: unknown, syntax: RegExp): string | undefined {
  if (typeof value !== 'string' && !Buffer.isBuffer(value) && !(value instanceof ExactNumber))
    return undefined;
  if (!syntax.test(toText(value)))
    throw new RouteError('java.lang.NumberFormatException', 'it is not such a number');
  return toText(value);
}

function asWhole(bits: number): Conversion {
  return (value) => {
    if (typeof value === 'number') return Math.trunc(value);
    const literal = literalOf(value, /^[-+]?\d{1,100}$/);
    if (literal === undefined) return undefined;
    const whole = BigInt(literal);
    if (BigInt.asIntN(bits, whole) === whole) return readNumber(String(whole));
    throw new RouteError('java.lang.NumberFormatException', `it needs more than ${bits} bits`);
  };
}

function asDecimal(read: (literal: string) => unknown): Conversion {
  return (value) => {
    if (typeof value === 'number') return value;
    const literal = literalOf(value, /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i);
    return literal === undefined ? undefined : read(literal.trim());
  };
}

const asBoolean: Conversion = (value) => {
  const word = toText(value).toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
};

const CONVERSIONS = new Map<string, Conversion>([
  ['String', asText],
  ['byte[]', asBytes],
  ['java.io.InputStream', asBytes],
  ['Integer', asWhole(32)],
  ['int', asWhole(32)],
  ['Long', asWhole(64)],
  ['long', asWhole(64)],
  ['Double', asDecimal(Number)],
  ['double', asDecimal(Number)],
  ['java.math.BigDecimal', asDecimal(readNumber)],
  ['Boolean', asBoolean],
  ['boolean', asBoolean],
  ['java.util.List', (value) => (isList(value) ? value : undefined)],
  ['java.util.Map', (value) => (isMap(value) ? value : undefined)],
]);

function lookUp<T>(table: Map<string, T>, key: string, what: string): T {
  const found = table.get(key);
  if (found === undefined) throw new Error(`Unknown ${what} "${key}". ${suggest(key, table.keys())}`);
  return found;
}

export const convertBodyTo = defineStep({
  name: 'convertBodyTo',
  description: 'Converts the body to text, bytes, a number or a boolean. A null body stays null.',
  shorthand: 'type',
  options: z.strictObject({
    type: text().describe('A Java type, such as `String`, `byte[]` or `java.lang.Integer`.'),
    charset: text()
      .default('UTF-8')
      .describe('How bytes stand for text: UTF-8, ISO-8859-1, US-ASCII or UTF-16LE.'),
    mandatory: flag()
      .default(true)
      .describe('Whether a body of a kind that cannot convert fails, or becomes null.'),
  }),
  create({ type, charset, mandatory }) {
    const convert = lookUp(CONVERSIONS, type.replace(/^java\.lang\./, ''), 'type');
    const encoding = lookUp(ENCODINGS, charset.toUpperCase(), 'charset');
    const refusal = (reason: string, cause?: unknown): RouteError =>
      new RouteError(
        'org.apache.camel.InvalidPayloadException',
        `The body cannot become ${type}: ${reason}.`,
        {
          cause,
          blame: 'invalid',
        },
      );

    return (exchange) => {
      if (exchange.body === null) return;
      let converted;
      try {
        converted = convert(exchange.body, encoding);
      } catch (error) {
        throw refusal(messageOf(error), error);
      }
      if (converted === undefined && mandatory)
        throw refusal('there is no such conversion for what it holds');
      exchange.body = converted ?? null;
    };
  },
});
