import { types } from 'node:util';
import { Document, isScalar, LineCounter, parseDocument, visit, type ScalarTag, type Tags } from 'yaml';
import { z } from 'zod';
import { runInEvaluator } from '../budget/evaluators.js';
import { requestFor } from '../budget/task.js';
import { defineFormat } from '../engine/definitions.js';
import { plainValue, withLineFeeds } from '../engine/model/source.js';
import { looksLikeLayout, lookalikeBehindError, lookalikeInKeys } from '../engine/model/yaml-lookalikes.js';
import { flag, integer, noEffect, noEffectSince, oneOf, text } from '../environment/options.js';
import { converterTo } from '../message/convert.js';
import { messageOf, RouteError } from '../message/errors.js';
import { ExactNumber, readNumber } from '../message/exact-number.js';
import { checkDepth, copyJson, JSON_NUMBER } from '../message/json.js';
import { hasIndexKey, mapOf } from '../message/key-order.js';
import { isList, isMap } from '../message/values.js';
import { textBody } from './text-body.js';

/** SnakeYAML's limit. */
const MAX_CHARACTERS = 3 * 1024 ** 2;
/** The library takes about two seconds for a megabyte, so a text longer than this is read in an evaluator. */
const MAX_INLINE_CHARACTERS = 128 * 1024;
const READ_TIMEOUT_MS = 120_000;

const exactNumber: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof ExactNumber,
  resolve: readNumber,
  stringify: ({ value }) => String(value),
};

/**
 * The forms that SnakeYAML gives each type. The library's are wider: it would make 83 of `083`, 570 of `09:30`, and
 * NaN of `E5`. A lone `y` or `n` is text too.
 */
const FORMS: Record<string, RegExp> = {
  bool: /../,
  int: /[-+]?(?:0b_*[01]|0x_*[\da-fA-F]|0_*[0-7][0-7_]*$|0$|[1-9])/,
  float: /[-+]?(?:\d|\._*\d)|[-+]?\.[a-zA-Z]{3}$/,
  timestamp: /\d{4}-\d\d-\d\d$|.*:/,
};

/** YAML 1.1 as SnakeYAML has it, less the types that a body cannot hold. */
function plainTags(tags: Tags): Tags {
  return tags.flatMap((tag): Tags => {
    if (typeof tag === 'string' || /:(set|omap|pairs)$/.test(tag.tag)) return [];
    const form = FORMS[tag.tag.slice(tag.tag.lastIndexOf(':') + 1)];
    if (!form || !tag.test) return [tag];
    return [{ ...tag, test: new RegExp(`^(?=${form.source})${tag.test.source}`) }];
  });
}

/**
 * The library's plain objects list numeric keys first. `ordered` is the same data as `Map`s, which keep the written
 * order.
 */
function inWrittenOrder(value: unknown, ordered: unknown): unknown {
  if (isList(value) && isList(ordered)) return value.map((item, at) => inWrittenOrder(item, ordered[at]));
  if (!isMap(value) || !(ordered instanceof Map)) return value;
  const orderedEntries = new Map<string, unknown>([...ordered].map(([key, item]) => [String(key), item]));
  const keys = [...new Set([...orderedEntries.keys(), ...Object.keys(value)])].filter((key) =>
    Object.hasOwn(value, key),
  );
  return mapOf(keys.map((key) => [key, inWrittenOrder(value[key], orderedEntries.get(key))]));
}

function notYaml(kind: string, reason: string): RouteError {
  return new RouteError(`org.yaml.snakeyaml.${kind}`, `The body is not YAML that can be read: ${reason}`, {
    blame: 'malformed',
  });
}

function read(source: string, maxAliasCount: number, typesAsJson: boolean): unknown {
  if (source.length > MAX_CHARACTERS)
    throw notYaml('error.YAMLException', `it is over ${MAX_CHARACTERS} characters`);
  const lineCounter = new LineCounter();
  const document = parseDocument(source, {
    version: '1.1',
    customTags: plainTags,
    resolveKnownTags: false,
    intAsBigInt: true,
    // The check for repeated keys takes quadratic time, and SnakeYAML lets the last one win.
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  });
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  const lookalike = fault ? lookalikeBehindError(source, fault.pos[0]) : lookalikeInKeys(document);
  if (lookalike)
    throw notYaml(
      'parser.ParserException',
      `line ${lineCounter.linePos(lookalike.offset).line}: ${lookalike.message.en}`,
    );
  if (fault) {
    const kind =
      fault.code === 'TAG_RESOLVE_FAILED' ? 'constructor.ConstructorException' : 'parser.ParserException';
    const reason =
      fault.code === 'MULTIPLE_DOCS' ? 'a second document starts; split at --- first' : fault.message;
    throw notYaml(kind, `line ${lineCounter.linePos(fault.pos[0]).line}: ${reason}`);
  }
  visit(document, {
    Scalar(role, node) {
      if (typesAsJson && node.type === 'PLAIN' && !node.tag && node.source !== '<<')
        node.value = role === 'key' ? node.source : plainValue(node.source ?? '');
      // A key is text, and a date would become it in the machine's zone and language.
      else if (role === 'key' && types.isDate(node.value)) node.value = node.source;
      else if (typeof node.value === 'bigint')
        node.value = role === 'key' ? String(node.value) : readNumber(String(node.value));
      else if (role !== 'key' && typeof node.value === 'number' && JSON_NUMBER.test(node.source ?? ''))
        node.value = readNumber(node.source ?? '');
    },
  });
  try {
    const value: unknown = document.toJS({ maxAliasCount });
    checkDepth(value);
    if (!hasIndexKey(value)) return value ?? null;
    return inWrittenOrder(value, document.toJS({ maxAliasCount, mapAsMap: true }));
  } catch (error) {
    throw notYaml('error.YAMLException', messageOf(error));
  }
}

export const yamlTask = {
  name: 'yaml',
  run: (input: Parameters<typeof read>): unknown => read(...input),
};

/** SnakeYAML's layout: a list or map of plain values goes on one line. */
function write(value: unknown, prettyFlow: boolean): string {
  checkDepth(value);
  const document = new Document(copyJson(value), {
    version: '1.1',
    customTags: (tags) => [
      exactNumber,
      ...tags.filter((tag) => typeof tag === 'string' || !tag.tag.endsWith(':merge')),
    ],
  });
  visit(document, {
    Scalar(_, scalar) {
      // Unquoted, a reader would take it for a merge.
      if (scalar.value === '<<') scalar.type = 'QUOTE_SINGLE';
      if (typeof scalar.value === 'string' && looksLikeLayout(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
    Seq(_, list) {
      list.flow = !prettyFlow && list.items.every(isScalar);
    },
    Map(_, map) {
      map.flow = !prettyFlow && map.items.every((entry) => isScalar(entry.value));
    },
  });
  return document.toString({
    directives: false,
    indentSeq: false,
    flowCollectionPadding: false,
    singleQuote: true,
  });
}

export const yaml = defineFormat({
  name: 'yaml',
  description:
    'YAML 1.1 text, of up to 3 MiB, to and from maps and lists. A tag that names a class is refused.',
  options: z.strictObject({
    library: oneOf('SnakeYAML').optional().describe('No effect.').meta({ alreadySo: 'SnakeYAML' }),
    unmarshalType: text()
      .default('java.lang.Object')
      .describe('What the YAML must be, such as `java.util.Map`.'),
    prettyFlow: flag().default(false).describe('Whether every item is written on a line of its own.'),
    maxAliasesForCollections: integer(0, 10_000)
      .default(50)
      .describe('How often aliases may repeat a value.'),
    scalars: oneOf('yaml', 'json')
      .default('yaml')
      .describe(
        "How unquoted values get their types. `yaml` follows YAML 1.1. With `json`, only JSON's numbers and booleans are converted, so `010`, `12:30`, `NO` and dates stay text.",
      ),
    allowAnyType: flag()
      .optional()
      .describe(noEffectSince('no class is ever built.', 'nunca se construye ninguna clase.')),
    useApplicationContextClassLoader: noEffect(),
  }),

  create({ unmarshalType, prettyFlow, maxAliasesForCollections, scalars }) {
    const convert = converterTo(unmarshalType);
    return {
      marshal(exchange) {
        exchange.body = write(exchange.body, prettyFlow);
      },
      async unmarshal(exchange) {
        const source = withLineFeeds(textBody(exchange, 'YAML'));
        const input: Parameters<typeof read> = [source, maxAliasesForCollections + 1, scalars === 'json'];
        const request = requestFor(yamlTask, input);
        const job = { what: 'Reading the YAML', key: yamlTask.name, request, timeoutMs: READ_TIMEOUT_MS };
        const isSlow = source.length > MAX_INLINE_CHARACTERS && source.length <= MAX_CHARACTERS;
        exchange.body = convert(isSlow ? await runInEvaluator(job, exchange.signal) : read(...input));
      },
    };
  },
});
