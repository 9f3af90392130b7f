import { isDeepStrictEqual } from 'node:util';
import { instanceTestFor } from '../../engine/convert.js';
import { illegalArgument } from '../../engine/errors.js';
import { isList, toText } from '../../engine/values.js';
import { javaRegex } from '../java-regex.js';
import { compare, itemsOf, looselyEqual } from './coercion.js';

/** Takes the right side first, so that one written in the route is prepared, and checked, at load. */
export type Operator = (right: unknown) => (left: unknown) => boolean;

function not(operator: Operator): Operator {
  return (right) => {
    const test = operator(right);
    return (left) => !test(left);
  };
}

/** Null matches only null. */
function onValues(test: (left: unknown, right: unknown) => boolean): Operator {
  return (right) => (left) => (left === null || right === null ? left === right : test(left, right));
}

function lower(value: unknown): string {
  return toText(value).toLowerCase();
}

function isText(value: unknown): boolean {
  return typeof value === 'string' || Buffer.isBuffer(value);
}

const equal: Operator = (right) => (left) => looselyEqual(left, right);

const regex: Operator = (right) => {
  const pattern = javaRegex(toText(right), 'whole');
  return (left) => left !== null && pattern.test(toText(left));
};

const range: Operator = (right) => {
  const [, from, to] = /^(-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?)$/.exec(toText(right)) ?? [];
  if (from === undefined) throw illegalArgument("A range is two numbers, as in '1..5'.");
  return (left) => compare(left, from) >= 0 && compare(left, to) <= 0;
};

const among: Operator = (right) => {
  const items = itemsOf(right);
  return (left) => items.some((item) => looselyEqual(left, item));
};

/** Each also has a negation, written with `!` in front. */
const NEGATABLE: Record<string, Operator> = {
  '=~': onValues((left, right) => lower(left) === lower(right)),
  '~~': onValues((left, right) =>
    isList(left) ? left.some((item) => lower(item) === lower(right)) : lower(left).includes(lower(right)),
  ),
  contains: onValues((left, right) => {
    if (isList(left)) return left.some((item) => isDeepStrictEqual(item, right));
    return isText(left) ? toText(left).includes(toText(right)) : looselyEqual(left, right);
  }),
  startsWith: onValues((left, right) => toText(left).startsWith(toText(right))),
  endsWith: onValues((left, right) => toText(left).endsWith(toText(right))),
  in: among,
  is: (right) => instanceTestFor(toText(right)),
  range,
  regex,
};

export const OPERATORS = new Map<string, Operator>([
  ['==', equal],
  ['!=', not(equal)],
  ['>', (right) => (left) => compare(left, right) > 0],
  ['>=', (right) => (left) => compare(left, right) >= 0],
  ['<', (right) => (left) => compare(left, right) < 0],
  ['<=', (right) => (left) => compare(left, right) <= 0],
  ...Object.entries(NEGATABLE),
  ...Object.entries(NEGATABLE).map(([name, operator]) => [`!${name}`, not(operator)] as const),
]);

/** The older spellings, in two words. */
export const SPELLED_OUT = new Map([
  ['starts with', 'startsWith'],
  ['ends with', 'endsWith'],
  ...['contains', 'in', 'is', 'range', 'regex'].map((name) => [`not ${name}`, `!${name}`] as const),
]);
