import { z } from 'zod';
import { withTimeout } from '../../budget/bounded.js';
import { timeoutOption } from '../../budget/task.js';
import { defineLanguage, type BuildContext } from '../../engine/definitions.js';
import { flag, oneOf, textList } from '../../environment/options.js';
import type { Expression } from '../../message/exchange.js';
import { stringifyJson } from '../../message/json.js';
import { copyMap } from '../../message/key-order.js';
import { isTruthy } from '../../message/truth.js';
import { isList, isMap } from '../../message/values.js';
import { languageShape, sourceOf, sourceOption, typed } from '../common.js';
import { Fragment } from '../fragment.js';
import { inputOf } from '../lookups.js';
import { SimpleParser } from '../simple/parser.js';
import { query } from './query.js';
import { streamerFor } from './streaming.js';

const JAYWAY_OPTIONS = [
  'ALWAYS_RETURN_LIST',
  'DEFAULT_PATH_LEAF_TO_NULL',
  'REQUIRE_PROPERTIES',
  'SUPPRESS_EXCEPTIONS',
];

const options = z.strictObject({
  ...languageShape,
  source: sourceOption,
  timeout: timeoutOption,
  suppressExceptions: flag().default(false).describe('Whether a path that is not there gives null.'),
  allowSimple: flag()
    .default(true)
    .describe('Whether the path may hold Simple expressions, in place of a name or a value.'),
  allowEasyPredicate: flag()
    .default(true)
    .describe('Whether a condition may be written as `items.n > 2`, short for `$.items[?(@.n > 2)]`.'),
  writeAsString: flag().default(false).describe('Whether the items of the result become JSON text.'),
  unpackArray: flag()
    .default(false)
    .describe('Whether a result that is a list of one item is replaced by that item.'),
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
  return copyMap(value, (item) => stringifyJson(item));
}

function compile(source: string, settings: Options, context: BuildContext): Expression {
  const simple = new SimpleParser(context);
  const read = query(new Fragment(source), inputOf(settings.source, context), {
    embed: settings.allowSimple ? (fragment) => simple.template(fragment) : undefined,
    lenient: settings.suppressExceptions || settings.option.includes('SUPPRESS_EXCEPTIONS'),
    alwaysList: settings.option.includes('ALWAYS_RETURN_LIST'),
    requiresProperties: settings.option.includes('REQUIRE_PROPERTIES'),
    missingLeafIsNull: settings.option.includes('DEFAULT_PATH_LEAF_TO_NULL'),
  });
  return withTimeout(read, settings.timeout);
}

export const jsonpath = defineLanguage({
  name: 'jsonpath',
  description: "A part of a JSON body, such as `$.items[?(@.n > 2)].sku`, in Jayway's dialect.",
  options,

  async expression(settings, context) {
    const source = await sourceOf(settings, context);
    const { writeAsString, unpackArray, resultType } = settings;
    const reader = (path: string): Expression => {
      const read = compile(path, settings, context);
      return writeAsString ? (exchange) => asStrings(read(exchange)) : read;
    };
    const read = reader(source);
    const unpacks = unpackArray || (resultType !== undefined && !/List|Collection|Object/.test(resultType));
    const whole: Expression = (exchange) => {
      const value = read(exchange);
      return unpacks && isList(value) && value.length === 1 ? value[0] : value;
    };
    // Each of these changes the shape of the whole result.
    const isReshaped = unpacks || settings.option.includes('ALWAYS_RETURN_LIST');
    if (!isReshaped && settings.source === undefined) whole.stream = streamerFor(source, reader);
    return typed(whole, resultType);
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
