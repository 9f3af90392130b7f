import { mistake } from '../../../message/coded.js';
import { converterTo } from '../../../message/convert.js';
import type { Expression } from '../../../message/exchange.js';
import { jsonTextOf, parseJson, stringifyJson } from '../../../message/json.js';
import { isList, isMap } from '../../../message/values.js';
import { prettyXml } from '../../../xml/markup.js';
import { Fragment } from '../../fragment.js';
import { jqValue } from '../../jq/program.js';
import { query } from '../../jsonpath/query.js';
import { inputOf } from '../../lookups.js';
import {
  nullary,
  PROGRAM_ARGUMENTS,
  unary,
  type Call,
  type FunctionTable,
  type SimpleFunction,
} from '../call.js';

const SOURCE = /^(header|property|exchangeProperty|variable):/;

/** Camel's layout: tabs, and a line for each item. */
function indented(value: unknown, indent = '\n'): string {
  const inner = `${indent}\t`;
  if (isList(value))
    return `[${inner}${value.map((item) => indented(item, inner)).join(`,${inner}`)}${indent}]`;
  if (!isMap(value)) return stringifyJson(value);
  const entries = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}: ${indented(item, inner)}`,
  );
  return `{${inner}${entries.join(`,${inner}`)}${indent}}`;
}

/** JSON or XML in indented lines. Any other text stays as it is. */
export function pretty(value: unknown): string | null {
  const text = toJson(value);
  if (text?.trimStart().startsWith('<')) return prettyXml(text) ?? text;
  if (text === null || !/^\s*[[{]/.test(text)) return text;
  try {
    return `${indented(parseJson(text))}\n`;
  } catch {
    return text;
  }
}

function toJson(value: unknown): string | null {
  return value === null ? null : jsonTextOf(value);
}

function toPrettyJson(value: unknown): string | null {
  return isList(value) || isMap(value) ? pretty(value) : toJson(value);
}

/** `(path)`, with an optional `header:x` before the path and a Java class after it. */
function ofPath(complete: (path: Fragment) => Fragment): SimpleFunction {
  return (call) => {
    const written = call.arguments(1, 3);
    const source = SOURCE.test(written[0]?.text ?? '') ? call.word(written.shift()) : undefined;
    const [path, type, extra] = written;
    if (!path || extra)
      throw mistake(
        'invalid-expression',
        'Write this as in ${jsonpath($.name)} or ${jsonpath(header:x,$.name)}.',
        'Escríbelo como en ${jsonpath($.nombre)} o ${jsonpath(header:x,$.nombre)}.',
      );
    const { grammar } = call;
    const read = query(complete(path.unquoted()), inputOf(source, grammar.context), {
      embed: (part) => grammar.template(part),
    });
    const convert = converterTo(call.word(type, 'java.lang.Object'));
    return (exchange) => convert(read(exchange));
  };
}

function jq({ rest, grammar }: Call): Expression {
  const [, source, program, type = 'java.lang.Object'] = PROGRAM_ARGUMENTS.exec(rest.text) ?? [];
  if (program === undefined)
    throw mistake(
      'invalid-expression',
      'Write this as in ${jq(.name)} or ${jq(header:x,.name)}.',
      'Escríbelo como en ${jq(.nombre)} o ${jq(header:x,.nombre)}.',
    );
  if (rest.hasFunction)
    throw mistake(
      'invalid-expression',
      'A jq program is never built from data. Use header("x") inside it.',
      'Un programa de jq nunca se arma con datos. Usa header("x") dentro de él.',
    );
  const read = jqValue(
    program
      .trim()
      .replace(/^'(.*)'$/s, '$1')
      .replaceAll('\\}', '}'),
    inputOf(source, grammar.context),
  );
  const convert = converterTo(type);
  return (exchange) => convert(read(exchange));
}

export const jsonFunctions: FunctionTable = {
  toJson: unary(toJson),
  toJsonBody: nullary(({ body }) => toJson(body)),
  toPrettyJson: unary(toPrettyJson),
  toPrettyJsonBody: nullary(({ body }) => toPrettyJson(body)),
  pretty: unary(pretty),
  prettyBody: nullary(({ body }) => pretty(body)),
  jq,
  jsonpath: ofPath((path) => path),
  simpleJsonpath: ofPath((path) => new Fragment(path.text.replace(/^(?=\[)/, '$').replace(/^(?!\$)/, '$.'))),
};
