// The operators of a filter. A side that is missing is undefined.
import { isDeepStrictEqual } from 'node:util';
import { DECIMAL_TEXT } from '../../engine/convert.js';
import { compareDecimals, isNumber } from '../../engine/exact-number.js';
import { isList, isMap, orderOfTexts, toText } from '../../engine/values.js';

type Comparison = (left: unknown, right: unknown) => boolean;

function equal(left: unknown, right: unknown): boolean {
  if (left === undefined || right === undefined) return false;
  if (!isNumber(left) && !isNumber(right)) return isDeepStrictEqual(left, right);
  const [a, b] = [toText(left), toText(right)];
  return DECIMAL_TEXT.test(a) && DECIMAL_TEXT.test(b) && compareDecimals(a, b) === 0;
}

function identical(left: unknown, right: unknown): boolean {
  return isNumber(left) === isNumber(right) && equal(left, right);
}

/** Only two numbers or two texts have an order. NaN fails every test. */
function order(left: unknown, right: unknown): number {
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  if (isNumber(left) && isNumber(right)) return compareDecimals(toText(left), toText(right));
  if (typeof left !== 'string' || typeof right !== 'string') return NaN;
  return orderOfTexts(left, right);
}

function among(value: unknown, list: unknown): boolean {
  return isList(list) && list.some((item) => equal(value, item));
}

export function sizeOf(value: unknown): number | undefined {
  if (isList(value) || typeof value === 'string') return value.length;
  return isMap(value) ? Object.keys(value).length : undefined;
}

/** A spelling comes before any shorter one that it starts with. */
export const COMPARISONS = new Map<string, Comparison>([
  ['===', identical],
  ['!==', (left, right) => !identical(left, right)],
  ['==', equal],
  ['!=', (left, right) => !equal(left, right)],
  ['<=', (left, right) => order(left, right) <= 0],
  ['>=', (left, right) => order(left, right) >= 0],
  ['<', (left, right) => order(left, right) < 0],
  ['>', (left, right) => order(left, right) > 0],
  ['in', among],
  ['nin', (left, right) => !among(left, right)],
  ['subsetof', (left, right) => isList(left) && left.every((item) => among(item, right))],
  ['anyof', (left, right) => isList(left) && left.some((item) => among(item, right))],
  ['noneof', (left, right) => isList(left) && !left.some((item) => among(item, right))],
  ['all', (left, right) => isList(right) && right.every((item) => among(item, left))],
  [
    'contains',
    (left, right) =>
      typeof left === 'string' && typeof right === 'string' ? left.includes(right) : among(right, left),
  ],
  ['size', (left, right) => typeof right === 'number' && sizeOf(left) === right],
  ['empty', (left, right) => sizeOf(left) !== undefined && (sizeOf(left) === 0) === right],
]);
