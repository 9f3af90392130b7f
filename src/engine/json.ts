import { randomUUID } from 'node:crypto';
import { messageOf, RouteError } from './errors.js';
import { ExactNumber, readNumber } from './exact-number.js';
import { isList, isMap, toText, type ValueMap } from './values.js';

// Exact numbers cross JSON.parse and JSON.stringify as strings under a mark that no sender can know.
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}([^"]*)"`, 'g');
const MAY_LOSE_DIGITS = /\d(?:[\d.]{15}|[eE][-+]?\d)/;
/** In valid JSON text: each whole string, and each number. */
export const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** The one JSON reader. It skips a BOM and keeps every digit of every number. */
export function parseJson(source: string): unknown {
  const text = source.charCodeAt(0) === 0xfeff ? source.slice(1) : source;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // V8 quotes the text around the fault, which may be private.
    const reason = messageOf(error).replace(/, (\.\.\.)?".*is not valid JSON$/s, '');
    throw new RouteError('com.fasterxml.jackson.core.JsonParseException', `The body is not JSON: ${reason}`, {
      blame: 'malformed',
    });
  }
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
  const text = JSON.stringify(value ?? null, markExact, indent);
  return text.includes(MARK) ? text.replace(MARKED, '$1') : text;
}

/** A body as JSON data, whether it is still text or was already parsed. */
export function jsonValueOf(body: unknown): unknown {
  return typeof body === 'string' || Buffer.isBuffer(body) ? parseJson(toText(body)) : body;
}

/** A body as JSON text: text is taken to be JSON already. */
export function jsonTextOf(body: unknown): string {
  return isMap(body) || isList(body) ? stringifyJson(body) : toText(body);
}
