import { z } from 'zod';
import { defineLanguage } from '../engine/definitions.js';
import { flag, noEffect, text } from '../engine/options.js';
import { toText } from '../engine/values.js';
import { languageShape, sourceOption, typed } from './common.js';
import { javaRegex } from './java-regex.js';
import { inputOf } from './lookups.js';
import { groupsOf } from './simple/coercion.js';
import { integerOf, splitText } from './simple/methods.js';

type Cutter = (text: string) => string[];

function unescaped(token: string): string {
  return token.replaceAll('\\n', '\n').replaceAll('\\r', '\r').replaceAll('\\t', '\t');
}

/** Camel reads every token as a pattern. Here one character stands for itself, and a line break for CRLF too. */
function at(token: string, isRegex: boolean): Cutter {
  const literal = token.length === 1 && !isRegex ? `\\Q${token}\\E` : token;
  const pattern = javaRegex(unescaped(token) === '\n' ? '\\r?\\n' : literal, 'anywhere');
  return (whole) => {
    const parts = splitText(whole, pattern, -1);
    return parts.slice(parts[0] === '' ? 1 : 0, parts.at(-1) === '' ? -1 : undefined);
  };
}

function between(start: string, end: string, includeTokens: boolean): Cutter {
  return (whole) =>
    whole
      .split(end)
      .slice(0, -1)
      .filter((part) => part.includes(start))
      .map((part) => part.slice(part.indexOf(start) + start.length))
      .map((part) => (includeTokens ? start + part + end : part));
}

export const tokenize = defineLanguage({
  name: 'tokenize',
  description: 'The parts of a text between tokens, for `split`.',
  shorthand: 'token',
  options: z.strictObject({
    token: text().min(1, 'must not be empty').describe('One character, or a pattern such as `\\r\\n|\\n`.'),
    regex: flag().default(false).describe('Whether a token of one character is a pattern too.'),
    endToken: text()
      .min(1, 'must not be empty')
      .optional()
      .describe('With it, the parts lie between `token` and this.'),
    includeTokens: flag().default(false).describe('Whether those parts keep both tokens.'),
    group: text().optional().describe('How many parts to join into one. It may be a Simple expression.'),
    groupDelimiter: text().optional().describe('What joins them: the token, unless said.'),
    skipFirst: flag().default(false).describe('Whether to drop the first part, such as a line of titles.'),
    xml: flag()
      .refine(
        (isXml) => !isXml,
        'cannot be true: Arriero reads no XML. For plain tags, use token and endToken',
      )
      .optional()
      .describe('Only `false`.'),
    source: sourceOption,
    resultType: languageShape.resultType,
    trim: noEffect(),
  }),

  async expression(options, context) {
    const { token, endToken, group } = options;
    const cut =
      endToken === undefined ? at(token, options.regex) : between(token, endToken, options.includeTokens);
    const input = inputOf(options.source, context);
    if (group !== undefined && !/^[1-9]\d*$|\$\{/.test(group)) throw new Error('"group" must be 1 or more.');
    const size = group === undefined ? undefined : await context.simple(group);
    const joint = unescaped(options.groupDelimiter ?? (endToken === undefined ? token : ''));
    return typed((exchange) => {
      const parts = cut(toText(input(exchange)).replace(/^\uFEFF/, '')).slice(options.skipFirst ? 1 : 0);
      return size ? groupsOf(parts, integerOf(size(exchange))).map((items) => items.join(joint)) : parts;
    }, options.resultType);
  },
});
