import { randomUUID } from 'node:crypto';
import { messageOf, RouteError } from './errors.js';
import { ExactNumber, readNumber } from './exact-number.js';
import { isList, isMap, setEntry, toText, writtenBy, type ValueMap } from './values.js';

// Exact numbers cross JSON.parse and JSON.stringify as strings under a mark that no sender can know.
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}([^"]*)"`, 'g');
const MAY_LOSE_DIGITS = /\d(?:[\d.]{15}|[eE][-+]?\d)/;
/** In valid JSON text: each whole string, and each number. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;

export const JSON_KEYWORDS: ReadonlyMap<string, boolean | null> = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** Jackson's limit. Code that walks parsed JSON may recurse, because nothing deeper gets in. */
export const MAX_JSON_DEPTH = 1000;

function tooDeep(): RouteError {
  return new RouteError(
    'com.fasterxml.jackson.core.exc.StreamConstraintsException',
    `The JSON nests deeper than ${MAX_JSON_DEPTH} levels`,
    { blame: 'invalid' },
  );
}

/** Refuses data that nests past the limit, as data that holds itself does. */
export function checkDepth(value: unknown, levelsLeft = MAX_JSON_DEPTH): void {
  if (!isList(value) && !isMap(value)) return;
  if (levelsLeft === 0) throw tooDeep();
  for (const item of isList(value) ? value : Object.values(value)) checkDepth(item, levelsLeft - 1);
}

function notJson(text: string, error: unknown): RouteError {
  const blame = 'malformed';
  if (text.trim() === '') {
    const javaClass = 'com.fasterxml.jackson.databind.exc.MismatchedInputException';
    return new RouteError(javaClass, 'The body is not JSON: it is empty', { blame });
  }
  // V8 quotes the text around the fault, which may be private.
  const reason = messageOf(error).replace(/(^|, )(\.\.\.)?".*is not valid JSON$/s, '') || 'Unexpected word';
  const isCutShort =
    reason.includes('end of JSON') || Number(/position (\d+)/.exec(reason)?.[1]) >= text.length;
  const javaClass = `com.fasterxml.jackson.core.${isCutShort ? 'io.JsonEOFException' : 'JsonParseException'}`;
  return new RouteError(javaClass, `The body is not JSON: ${reason}`, { blame });
}

/** The one JSON reader. It skips a BOM and keeps every digit of every number. */
export function parseJson(source: string): unknown {
  const text = source.charCodeAt(0) === 0xfeff ? source.slice(1) : source;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw notJson(text, error);
  }
  if (text.length > 2 * MAX_JSON_DEPTH) checkDepth(value);
  if (!MAY_LOSE_DIGITS.test(text)) return value;

  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') || typeof readNumber(token) === 'number' ? token : `"${MARK}${token}"`,
  );
  if (marked.length === text.length) return value;
  return JSON.parse(marked, (_key, item: unknown) =>
    typeof item === 'string' && item.startsWith(MARK) ? new ExactNumber(item.slice(MARK.length)) : item,
  );
}

function markExact(this: ValueMap, key: string, value: unknown): unknown {
  const original = this[key];
  if (original instanceof ExactNumber) return MARK + original.digits;
  return Buffer.isBuffer(original) ? original.toString('base64') : value;
}

/** The one JSON writer. Bytes become base64, as in Jackson. */
export function stringifyJson(value: unknown, indent?: number): string {
  checkDepth(value);
  const text = JSON.stringify(value ?? null, markExact, indent);
  return text.includes(MARK) ? text.replace(MARKED, '$1') : text;
}

/** A body as JSON data, whether it is still text or was already parsed. */
export function jsonValueOf(body: unknown): unknown {
  return typeof body === 'string' || Buffer.isBuffer(body) ? parseJson(toText(body)) : body;
}

let last: { text: string; value: unknown } | undefined;

/**
 * As `jsonValueOf`, for those who only look: steps that read the same text in turn share one parse.
 * The result must not be changed, nor put on an exchange except through `copyJson`.
 */
export function peekJson(body: unknown): unknown {
  if (typeof body !== 'string' && !Buffer.isBuffer(body)) {
    checkDepth(body);
    return body;
  }
  const text = toText(body);
  if (last?.text !== text) last = { text, value: parseJson(text) };
  return last.value;
}

/** A copy with new lists and maps, and with `leaf` applied to all else. */
export function copyJson(value: unknown, leaf?: (value: unknown) => unknown): unknown {
  if (isList(value)) return value.map((item) => copyJson(item, leaf));
  if (!isMap(value)) return leaf ? leaf(value) : value;
  const copy: ValueMap = {};
  for (const key of Object.keys(value)) setEntry(copy, key, copyJson(value[key], leaf));
  return copy;
}

/** A body as JSON text: text is taken to be JSON already. */
export function jsonTextOf(body: unknown): string {
  return isMap(body) || isList(body) ? stringifyJson(body) : toText(body);
}

/** Jackson's layout: a line for each entry of a map, and a list's items on one line. */
export function prettyJson(value: unknown, indent = '\n'): string {
  if (isList(value))
    return value.length === 0 ? '[ ]' : `[ ${value.map((item) => prettyJson(item, indent)).join(', ')} ]`;
  if (!isMap(value)) return stringifyJson(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(
    ([key, item]) => `${inner}${JSON.stringify(key)} : ${prettyJson(item, inner)}`,
  );
  return lines.length === 0 ? '{ }' : `{${lines.join(',')}${indent}}`;
}

/** Marks parsed JSON as Jackson's tree, whose lists and maps become JSON when they become text. */
export function asJsonNode(value: unknown): unknown {
  if (!isList(value) && !isMap(value)) return value;
  Object.values(value).forEach(asJsonNode);
  return writtenBy(prettyJson, value);
}
