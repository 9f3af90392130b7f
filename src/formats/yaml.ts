import { Document, isScalar, LineCounter, parseDocument, visit, type ScalarTag, type Tags } from 'yaml';
import { z } from 'zod';
import { converterTo } from '../engine/convert.js';
import { defineFormat } from '../engine/definitions.js';
import { messageOf, RouteError } from '../engine/errors.js';
import { ExactNumber, readNumber } from '../engine/exact-number.js';
import { checkDepth, copyJson, JSON_NUMBER } from '../engine/json.js';
import { flag, integer, noEffect, oneOf, text } from '../engine/options.js';
import { textBody } from './text-body.js';

/** SnakeYAML's limit. */
const MAX_CHARACTERS = 3 * 1024 ** 2;

const exactNumber: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof ExactNumber,
  resolve: readNumber,
  stringify: ({ value }) => String(value),
};

/** YAML 1.1 as SnakeYAML has it, where `y` and `n` are text, and less the types that a body cannot hold. */
function plainTags(tags: Tags): Tags {
  return tags.flatMap((tag): Tags => {
    if (typeof tag === 'string' || /:(set|omap|pairs)$/.test(tag.tag)) return [];
    if (!tag.tag.endsWith(':bool') || !tag.test) return [tag];
    return [{ ...tag, test: new RegExp(`(?=..)${tag.test.source}`) }];
  });
}

function notYaml(kind: string, reason: string): RouteError {
  return new RouteError(`org.yaml.snakeyaml.${kind}`, `The body is not YAML that can be read: ${reason}`, {
    blame: 'malformed',
  });
}

function read(source: string, maxAliasCount: number): unknown {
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
  if (fault) {
    const kind =
      fault.code === 'TAG_RESOLVE_FAILED' ? 'constructor.ConstructorException' : 'parser.ParserException';
    const reason =
      fault.code === 'MULTIPLE_DOCS' ? 'a second document starts; split at --- first' : fault.message;
    throw notYaml(kind, `line ${lineCounter.linePos(fault.pos[0]).line}: ${reason}`);
  }
  visit(document, {
    Scalar(role, node) {
      if (typeof node.value === 'bigint')
        node.value = role === 'key' ? String(node.value) : readNumber(String(node.value));
      else if (role !== 'key' && typeof node.value === 'number' && JSON_NUMBER.test(node.source ?? ''))
        node.value = readNumber(node.source ?? '');
    },
  });
  try {
    const value: unknown = document.toJS({ maxAliasCount });
    checkDepth(value);
    return value ?? null;
  } catch (error) {
    throw notYaml('error.YAMLException', messageOf(error));
  }
}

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
    library: oneOf('SnakeYAML').optional().describe('No effect.'),
    unmarshalType: text()
      .default('java.lang.Object')
      .describe('What the YAML must be, such as `java.util.Map`.'),
    prettyFlow: flag().default(false).describe('Whether every item is written on a line of its own.'),
    maxAliasesForCollections: integer(0, 10_000)
      .default(50)
      .describe('How often aliases may repeat a value.'),
    allowAnyType: flag().optional().describe('No effect: no class is ever built.'),
    useApplicationContextClassLoader: noEffect(),
  }),

  create({ unmarshalType, prettyFlow, maxAliasesForCollections }) {
    const convert = converterTo(unmarshalType);
    return {
      marshal(exchange) {
        exchange.body = write(exchange.body, prettyFlow);
      },
      unmarshal(exchange) {
        exchange.body = convert(read(textBody(exchange, 'YAML'), maxAliasesForCollections + 1));
      },
    };
  },
});
