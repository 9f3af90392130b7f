import { z } from 'zod';
import { defineLanguage, type BuildContext } from '../../engine/definitions.js';
import type { Expression } from '../../engine/exchange.js';
import { stringifyJson } from '../../engine/json.js';
import { flag, oneOf, textList } from '../../engine/options.js';
import { isTruthy } from '../../engine/truth.js';
import { isList, isMap } from '../../engine/values.js';
import { languageShape, sourceOf, sourceOption, typed } from '../common.js';
import { Fragment } from '../fragment.js';
import { inputOf } from '../lookups.js';
import { SimpleParser } from '../simple/parser.js';
import { query } from './query.js';

const JAYWAY_OPTIONS = [
  'ALWAYS_RETURN_LIST',
  'DEFAULT_PATH_LEAF_TO_NULL',
  'REQUIRE_PROPERTIES',
  'SUPPRESS_EXCEPTIONS',
];

const options = z.strictObject({
  ...languageShape,
  source: sourceOption,
  suppressExceptions: flag().default(false).describe('Whether a path that is not there gives null.'),
  allowSimple: flag().default(true).describe('Whether `${…}` stands for a name or a value.'),
  allowEasyPredicate: flag().default(true).describe('Whether `items.n > 2` is short for a filter.'),
  writeAsString: flag().default(false).describe('Whether the items of the result become JSON text.'),
  unpackArray: flag().default(false).describe('Whether a list of one gives that item.'),
  option: textList()
    .pipe(z.array(oneOf(...JAYWAY_OPTIONS)) as z.ZodType<string[], string[]>)
    .default([])
    .describe(`Any of Jayway's options ${JAYWAY_OPTIONS.join(', ')}.`),
});
type Options = z.output<typeof options>;

/** `items.n > 2` as `$.items[?(@.n > 2)]`. */
function expandEasyPredicate(source: string): string {
  const [, parent, test] =
    /^(?![$@])(?:(\S+)\.)?([^\s.]+ (?:[=!<>]=?|=~|n?in|size|empty) .+)$/s.exec(source) ?? [];
  if (test === undefined) return source;
  return `$${parent === undefined ? '..*' : `.${parent}`}[?(@.${test})]`;
}

/** As in Camel, a list or a map stays one, and what it holds becomes text. */
function asStrings(value: unknown): unknown {
  if (isList(value)) return value.map((item) => stringifyJson(item));
  if (!isMap(value)) return value === null ? null : stringifyJson(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, stringifyJson(item)]));
}

function compile(source: string, settings: Options, context: BuildContext): Expression {
  const simple = new SimpleParser(context);
  return query(new Fragment(source), inputOf(settings.source, context), {
    embed: settings.allowSimple ? (fragment) => simple.template(fragment) : undefined,
    lenient: settings.suppressExceptions || settings.option.includes('SUPPRESS_EXCEPTIONS'),
    alwaysList: settings.option.includes('ALWAYS_RETURN_LIST'),
    requiresProperties: settings.option.includes('REQUIRE_PROPERTIES'),
    missingLeafIsNull: settings.option.includes('DEFAULT_PATH_LEAF_TO_NULL'),
  });
}

export const jsonpath = defineLanguage({
  name: 'jsonpath',
  description: "A part of a JSON body, such as `$.items[?(@.n > 2)].sku`, in Jayway's dialect.",
  options,

  async expression(settings, context) {
    const read = compile(await sourceOf(settings, context), settings, context);
    const { writeAsString, unpackArray, resultType } = settings;
    const unpacks = unpackArray || (resultType !== undefined && !/List|Collection|Object/.test(resultType));
    return typed((exchange) => {
      const value = writeAsString ? asStrings(read(exchange)) : read(exchange);
      return unpacks && isList(value) && value.length === 1 ? value[0] : value;
    }, resultType);
  },

  async predicate(settings, context) {
    const source = await sourceOf(settings, context);
    const read = compile(
      settings.allowEasyPredicate ? expandEasyPredicate(source) : source,
      settings,
      context,
    );
    return (exchange) => isTruthy(read(exchange));
  },
});
