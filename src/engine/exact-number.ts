import { RouteError } from './errors.js';

/** A number that a double cannot hold, kept as its digits. It can be copied and printed, not computed with. */
export class ExactNumber {
  constructor(readonly digits: string) {}

  toString(): string {
    return this.digits;
  }

  toJSON(): string {
    return this.digits;
  }

  valueOf(): never {
    throw new RouteError(
      'java.lang.ArithmeticException',
      `${this.digits.slice(0, 40)} has more digits than arithmetic keeps; copy it, or compute in SQL`,
      { blame: 'invalid' },
    );
  }
}

/** The digits that matter and the power of ten, so that `1.50`, `15e-1` and `1.5` read the same. */
function normalised(literal: string): string {
  const [mantissa = '', exponent = '0'] = literal.toLowerCase().replace(/^[-+]/, '').split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  const digits = (whole + fraction).replace(/^0+/, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return end === 0 ? '0' : `${digits.slice(0, end)}e${Number(exponent) - fraction.length + digits.length}`;
}

/** A decimal literal as a number when no digit is lost that way, and as an ExactNumber otherwise. */
export function readNumber(literal: string): number | ExactNumber {
  const value = Number(literal);
  const fits = Math.abs(value) <= Number.MAX_SAFE_INTEGER || /[.e]/i.test(literal);
  const isExact = fits && Number.isFinite(value) && normalised(String(value)) === normalised(literal);
  return isExact ? value : new ExactNumber(literal);
}

export function isNumber(value: unknown): value is number | ExactNumber {
  return typeof value === 'number' || value instanceof ExactNumber;
}

/** Orders two decimal literals by all of their digits: negative, zero or positive. */
export function compareDecimals(left: string, right: string): number {
  // Rounding keeps order, so the digits matter only when both round to the same double.
  const difference = Number(left) - Number(right);
  if (difference) return Math.sign(difference);
  const [a, b] = [normalised(left), normalised(right)];
  const signOf = (literal: string, form: string): number =>
    form === '0' ? 0 : literal.startsWith('-') ? -1 : 1;
  const sign = signOf(left, a);
  if (sign !== signOf(right, b) || a === b) return sign - signOf(right, b);
  const [aDigits = '', aPower] = a.split('e');
  const [bDigits = '', bPower] = b.split('e');
  return sign * (Math.sign(Number(aPower) - Number(bPower)) || (aDigits < bDigits ? -1 : 1));
}

export function isWhole({ digits }: ExactNumber): boolean {
  const [significant = '', power = '1'] = normalised(digits).split('e');
  return significant.length <= Number(power);
}
