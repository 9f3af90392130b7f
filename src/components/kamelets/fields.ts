// What the field actions of Apache's Kamelets do to a JSON body. Each gives a new value, and leaves the one it was given.
import { DECIMAL_TEXT } from '../../message/convert.js';
import { illegalArgument, RouteError } from '../../message/errors.js';
import { isNumber, readNumber } from '../../message/exact-number.js';
import type { Exchange } from '../../message/exchange.js';
import { asJsonNode, copyJson, jsonValueOf } from '../../message/json.js';
import { mapOf } from '../../message/key-order.js';
import { isList, isMap, type ValueMap } from '../../message/values.js';

function illegal(message: string): RouteError {
  return illegalArgument(message, { blame: 'invalid' });
}

/** A copy, since a parsed body may be shared with other parts of a `multicast`. */
export function jsonBody({ body }: Exchange): unknown {
  if (body !== null) return copyJson(jsonValueOf(body));
  throw new RouteError(
    'org.apache.camel.InvalidPayloadException',
    'The body must be JSON, and there is none',
    {
      blame: 'malformed',
    },
  );
}

export function objectBody(exchange: Exchange): ValueMap {
  return asObject(jsonBody(exchange));
}

function asObject(body: unknown): ValueMap {
  if (isMap(body)) return body;
  throw illegal('The body must be a JSON object. If it is a list, put a "split" before this step');
}

/** A list takes the value as its last item. */
export function inserting(exchange: Exchange, field: string, value: string | null): unknown {
  const body = jsonBody(exchange);
  if (isList(body)) return asJsonNode([...body, value]);
  return asJsonNode(mapOf([...Object.entries(asObject(body)), [field, value]]));
}

export function keeping(body: ValueMap, isKept: (field: string) => boolean): ValueMap {
  return mapOf(Object.entries(body).filter(([field]) => isKept(field)));
}

/** A field keeps its type, so that what reads the body later still can. */
function maskedValue(field: string, value: unknown, replacement: string): unknown {
  if (value === null) return null;
  if (typeof value === 'string') return replacement;
  if (isNumber(value) && DECIMAL_TEXT.test(replacement)) return readNumber(replacement);
  throw illegal(
    `The field "${field}" is not text, so it cannot take that replacement. A number can be masked with a number; drop any other field`,
  );
}

export function masking(body: ValueMap, fields: readonly string[], replacement: string): ValueMap {
  return mapOf(
    Object.entries(body).map(([field, value]) => [
      field,
      fields.includes(field) ? maskedValue(field, value, replacement) : value,
    ]),
  );
}

/** Each of `renames` is `old:new`. */
export function renaming(body: ValueMap, renames: readonly string[]): ValueMap {
  const names = new Map(
    renames.map((pair): [string, string] => {
      const [from, to] = pair.split(':');
      if (!from || !to) throw illegal(`"renames" must be pairs such as old:new, and has "${pair}"`);
      return [from, to];
    }),
  );
  return mapOf(Object.entries(body).map(([field, value]) => [names.get(field) ?? field, value]));
}
