import { z } from 'zod';
import { defineLanguage, type BuildContext } from '../engine/definitions.js';
import { escapeRegExp } from '../environment/escape-regexp.js';
import { flag, noEffect, text } from '../environment/options.js';
import { NOT_EMPTY } from '../environment/schema-words.js';
import { readSpeltEscapes } from '../environment/spelt-escapes.js';
import { coded, mistake } from '../message/coded.js';
import { illegalArgument } from '../message/errors.js';
import type { Expression } from '../message/exchange.js';
import { isOnDisk, partTooLarge } from '../message/streamed-body.js';
import { isLargeText, textsOf, type LargeText } from '../message/text-stream.js';
import { withoutBom } from '../message/text.js';
import { toText } from '../message/values.js';
import { languageShape, sourceOption, typed } from './common.js';
import { javaRegex } from './java-regex.js';
import { inputOf } from './lookups.js';
import { groupsOf } from './simple/coercion.js';
import { integerOf, splitText } from './simple/methods.js';
import { MAX_GROUP_LENGTH, MAX_PART_LENGTH, TokenCutter } from './token-cutter.js';
import { partsByTag } from './xml-split/by-tag.js';

interface Tokenizer {
  /** Where the text is cut. */
  boundary: RegExp;
  /** The parts among consecutive pieces of it, which may include its first piece and its last. */
  partsIn(pieces: string[], hasFirst: boolean, hasLast: boolean): string[];
}

/** Camel reads every token as a pattern. Here one character stands for itself, and `\n` also matches CRLF. */
function splittingAt(token: string, isRegex: boolean): Tokenizer {
  const literal = token.length === 1 && !isRegex ? `\\Q${token}\\E` : token;
  return {
    boundary: javaRegex(readSpeltEscapes(token) === '\n' ? '\\r?\\n' : literal, 'anywhere'),
    partsIn: (pieces, hasFirst, hasLast) =>
      pieces.slice(hasFirst && pieces[0] === '' ? 1 : 0, hasLast && pieces.at(-1) === '' ? -1 : undefined),
  };
}

function betweenTokens(start: string, end: string, includeTokens: boolean): Tokenizer {
  return {
    boundary: new RegExp(escapeRegExp(end), 'g'),
    partsIn: (pieces, _hasFirst, hasLast) =>
      (hasLast ? pieces.slice(0, -1) : pieces)
        .filter((part) => part.includes(start))
        .map((part) => part.slice(part.indexOf(start) + start.length))
        .map((part) => (includeTokens ? start + part + end : part)),
  };
}

async function* streamParts(
  source: LargeText,
  tokenizer: Tokenizer,
  skipFirst: boolean,
): AsyncGenerator<string[]> {
  const cutter = new TokenCutter(tokenizer.boundary, isOnDisk(source) ? MAX_PART_LENGTH : Infinity);
  let hasFirst = true;
  let toSkip = skipFirst ? 1 : 0;
  const partsIn = (pieces: string[], hasLast: boolean): string[] => {
    const parts = tokenizer.partsIn(pieces, hasFirst, hasLast);
    hasFirst &&= pieces.length === 0;
    toSkip -= parts.splice(0, toSkip).length;
    return parts;
  };
  for await (const text of textsOf(source)) yield partsIn(cutter.write(text), false);
  yield partsIn(cutter.end(), true);
}

async function* joinInGroups(
  batches: AsyncIterable<string[]>,
  size: number,
  separator: string,
  maxLength: number,
): AsyncGenerator<string[]> {
  if (size < 1) throw illegalArgument('A group holds 1 item or more');
  let group: string[] = [];
  let length = 0;
  for await (const parts of batches) {
    const joined: string[] = [];
    for (const part of parts) {
      length += part.length + separator.length;
      if (length > maxLength) throw partTooLarge('A group', maxLength, 'Lower "group"');
      group.push(part);
      if (group.length < size) continue;
      joined.push(group.join(separator));
      group = [];
      length = 0;
    }
    yield joined;
  }
  if (group.length > 0) yield [group.join(separator)];
}

/** Camel reads XML by other rules, in which some options are an error and others do nothing. */
function checkXmlOptions(options: Record<string, unknown>, context: BuildContext): void {
  if (options.xml && options.endToken !== undefined)
    throw mistake(
      'conflicting-options',
      '"xml" and "endToken" exclude each other. An element ends at its own end tag.',
      '"xml" y "endToken" se excluyen. Un elemento termina en su propia etiqueta de cierre.',
    );
  const unused = options.xml ? ['skipFirst', 'groupDelimiter', 'regex'] : ['inheritNamespaceTagName'];
  const [english, spanish] = options.xml ? ['with', 'con'] : ['without', 'sin'];
  for (const name of unused.filter((each) => options[each]))
    context.afterLoad(() =>
      coded(
        'no-effect',
        `"${name}" has no effect ${english} "xml: true".`,
        `"${name}" no tiene efecto ${spanish} "xml: true".`,
      ),
    );
}

export const tokenize = defineLanguage({
  name: 'tokenize',
  description: 'The parts of a text between tokens, or the elements of XML, for `split`.',
  shorthand: 'token',
  options: z.strictObject({
    token: text()
      .min(1, NOT_EMPTY)
      .describe(
        'The separator. One character is taken literally, and anything longer is a regular expression, such as `\\r\\n|\\n`.',
      ),
    regex: flag().default(false).describe('Whether a token of one character is a pattern too.'),
    endToken: text()
      .min(1, NOT_EMPTY)
      .optional()
      .describe(
        'A closing token. Each part is then the text between `token` and `endToken`, both taken literally.',
      ),
    includeTokens: flag()
      .default(false)
      .describe('With `endToken`, whether each part includes its opening and closing tokens.'),
    group: text().optional().describe('How many parts to join into one. It may be a Simple expression.'),
    groupDelimiter: text()
      .optional()
      .describe('With `group`, the text that joins the parts. Default: `token`, or nothing with `endToken`.'),
    skipFirst: flag().default(false).describe('Whether to drop the first part, such as a line of titles.'),
    xml: flag()
      .default(false)
      .describe('Whether the parts are the XML elements that `token` names. It needs the package saxes.'),
    inheritNamespaceTagName: text()
      .optional()
      .describe(
        'With `xml`, an ancestor whose namespaces each part gets, or `*` to wrap each part in its ancestors.',
      ),
    source: sourceOption,
    resultType: languageShape.resultType,
    trim: noEffect(),
  }),

  async expression(options, context) {
    const { token, endToken, group } = options;
    if (group !== undefined && !/^[1-9]\d*$|\$\{/.test(group))
      throw mistake('invalid-option', '"group" must be 1 or more.', '"group" debe ser 1 o más.');
    const size = group === undefined ? undefined : await context.simple(group);
    checkXmlOptions(options, context);
    if (options.xml) return typed(await partsByTag(options, size, context), options.resultType);
    const tokenizer =
      endToken === undefined
        ? splittingAt(token, options.regex)
        : betweenTokens(token, endToken, options.includeTokens);
    const input = inputOf(options.source, context);
    const separator = readSpeltEscapes(options.groupDelimiter ?? (endToken === undefined ? token : ''));
    const whole: Expression = (exchange) => {
      const pieces = splitText(withoutBom(toText(input(exchange))), tokenizer.boundary, -1);
      const parts = tokenizer.partsIn(pieces, true, true).slice(options.skipFirst ? 1 : 0);
      return size ? groupsOf(parts, integerOf(size(exchange))).map((items) => items.join(separator)) : parts;
    };
    whole.stream = (exchange) => {
      const source = options.source === undefined ? exchange.content : input(exchange);
      if (!isLargeText(source)) return undefined;
      const parts = (): AsyncIterable<string[]> => streamParts(source, tokenizer, options.skipFirst);
      if (!size) return parts;
      const count = integerOf(size(exchange));
      return () => joinInGroups(parts(), count, separator, isOnDisk(source) ? MAX_GROUP_LENGTH : Infinity);
    };
    return typed(whole, options.resultType);
  },
});
