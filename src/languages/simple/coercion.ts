// How Simple compares values of different types.
// Camel cuts a decimal to an integer when the other side is one, so that 5.5 > 5 is false. Here no digit is dropped.
import { isDeepStrictEqual, types } from 'node:util';
import { DECIMAL_TEXT, INTEGER_TEXT } from '../../engine/convert.js';
import { illegalArgument } from '../../engine/errors.js';
import { compareDecimals, isNumber } from '../../engine/exact-number.js';
import { inGroupsOf, isList, orderOfTexts, toText } from '../../engine/values.js';

function plain(value: unknown): unknown {
  if (Buffer.isBuffer(value)) return toText(value);
  return types.isDate(value) ? value.getTime() : value;
}

function asBoolean(value: unknown): unknown {
  if (typeof value === 'string') return value.toLowerCase() === 'true';
  return value === 0 || value === 1 ? value === 1 : value;
}

export function looselyEqual(leftValue: unknown, rightValue: unknown): boolean {
  const [left, right] = [plain(leftValue), plain(rightValue)];
  if (left === right) return true;
  if (left === null || right === null) return false;
  if (typeof left === 'boolean' || typeof right === 'boolean') return asBoolean(left) === asBoolean(right);
  if (isNumber(left) && isNumber(right)) return compare(left, right) === 0;
  if (typeof left !== 'string' && typeof right !== 'string') return isDeepStrictEqual(left, right);

  const [a, b] = [toText(left), toText(right)];
  const hasFraction = (isNumber(left) && !INTEGER_TEXT.test(a)) || (isNumber(right) && !INTEGER_TEXT.test(b));
  const numeric = hasFraction ? DECIMAL_TEXT : INTEGER_TEXT;
  return numeric.test(a) && numeric.test(b) ? compareDecimals(a, b) === 0 : a === b;
}

/** Negative, zero or positive; NaN, which fails every ordering, when only one side is null. */
export function compare(left: unknown, right: unknown): number {
  if (left === right) return 0;
  if (left === null || right === null) return NaN;
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  const [a, b] = [toText(plain(left)), toText(plain(right))];
  if (DECIMAL_TEXT.test(a) && DECIMAL_TEXT.test(b)) return compareDecimals(a, b);
  return orderOfTexts(a, b);
}

/** A list's items, or the parts of text between commas. */
export function itemsOf(value: unknown): unknown[] {
  if (isList(value)) return value;
  if (value === null || value === '') return [];
  return typeof value === 'string' ? value.split(',') : [value];
}

export function groupsOf<T>(items: T[], size: number): T[][] {
  if (size < 1) throw illegalArgument('A group holds 1 item or more');
  return inGroupsOf(items, size);
}
