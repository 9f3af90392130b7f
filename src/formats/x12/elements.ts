// X12 has no escapes, so a value is either made to fit (free text) or refused (everything else).
import anyAscii from 'any-ascii';
import { ExactNumber } from '../../engine/exact-number.js';
import { entryOf, isList, isMap, type ValueMap } from '../../engine/values.js';
import { quoted, unwritable } from './errors.js';
import type { Delimiters } from './model.js';
import { DIGITS, FREE_TEXT, LENGTHS } from './tables.js';

const OUTSIDE_BASIC_SET = /[^A-Z0-9!"&'()*+,\-./:;?=]+/g;
const OUTSIDE_PRINTABLE_ASCII = /[^ -~]/u;
const LARGEST_EXPONENT = 400;

/** `1e21` and `1.5e-7` written out, since X12 numbers are read by programs that know no exponent. */
function plainDecimal(literal: string, name: string): string {
  const [, sign = '', whole, fraction = '', power] =
    /^(-?)(\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/i.exec(literal) ?? [];
  const exponent = Number(power ?? 0);
  if (whole === undefined || Math.abs(exponent) > LARGEST_EXPONENT) {
    throw unwritable(`${name} is ${quoted(literal)}, which cannot be written as a decimal.`);
  }
  if (power === undefined) return literal;
  const digits = whole + fraction;
  const point = whole.length + exponent;
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  const before = digits
    .slice(0, point)
    .padEnd(point, '0')
    .replace(/^0+(?=\d)/, '');
  return point < digits.length ? `${sign}${before}.${digits.slice(point)}` : sign + before;
}

function scalarText(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || value instanceof ExactNumber) return plainDecimal(value.toString(), name);
  throw unwritable(`${name} must be text, a number, null, {"text": …} or {"id": …}.`);
}

export function withoutTrailingEmpties(parts: string[]): string[] {
  return parts.slice(0, parts.findLastIndex((part) => part !== '') + 1);
}

export class ElementWriter {
  private readonly reserved: string[];

  /** `repetition` is the separator that ISA11 declares, in the versions after 00401. */
  constructor(
    private readonly delimiters: Delimiters,
    repetition?: string,
  ) {
    this.reserved = [delimiters.element, delimiters.component, delimiters.segment];
    if (repetition) this.reserved.push(repetition);
  }

  /** `name` is the element's place, such as `N102`, which says whether a plain value is free text. */
  write(value: unknown, name: string): string {
    if (!isList(value)) return this.simple(value, name);
    if (FREE_TEXT.has(name)) return this.simple(value.map((part) => scalarText(part, name)).join(' '), name);
    const parts = value.map((part, index) => this.simple(part, `${name}-${index + 1}`));
    return withoutTrailingEmpties(parts).join(this.delimiters.component);
  }

  /** The value exactly as it is, or a refusal: an altered identifier would name something else. */
  identifier(value: string, name: string, [min, max]: readonly [number, number]): string {
    const bad =
      OUTSIDE_PRINTABLE_ASCII.exec(value)?.[0] ?? this.reserved.find((mark) => value.includes(mark));
    if (bad !== undefined) {
      throw unwritable(
        `${name} is ${quoted(value)}, and an identifier cannot hold ${quoted(bad)}. ` +
          'Correct the value or, if it is free text, map it as {"text": …}.',
      );
    }
    if (value.length >= min && value.length <= max) return value;
    const allowed = min === max ? String(max) : `${min} to ${max}`;
    throw unwritable(
      `${name} is ${quoted(value)}, of ${value.length} characters, and takes ${allowed}. Correct the value.`,
    );
  }

  private simple(value: unknown, name: string): string {
    if (isMap(value)) return this.marked(value, name);
    const text = scalarText(value, name);
    const longest = FREE_TEXT.get(name);
    return longest === undefined ? this.exact(text, name) : this.freeText(text, longest);
  }

  private marked(value: ValueMap, name: string): string {
    const kinds = Object.keys(value).filter((key) => key !== 'max');
    // JSONata drops a key whose value is absent, which leaves `{}` or only `max`.
    const [kind = 'text'] = kinds;
    const max = entryOf(value, 'max');
    const isLength = typeof max === 'number' && Number.isInteger(max) && max > 0;
    if (kinds.length > 1 || (kind !== 'text' && kind !== 'id') || (max !== undefined && !isLength)) {
      throw unwritable(`${name} must be {"text": …} or {"id": …}, and its "max" a whole number over 0.`);
    }
    const text = scalarText(entryOf(value, kind), name);
    if (kind === 'id') return isLength ? this.identifier(text, name, [0, max]) : this.exact(text, name);
    return this.freeText(text, isLength ? max : (FREE_TEXT.get(name) ?? LENGTHS.get(name)?.[1] ?? Infinity));
  }

  private exact(value: string, name: string): string {
    if (value === '') return value;
    const digits = DIGITS.get(name);
    if (digits !== undefined && (!/^-?(\d+(\.\d*)?|\.\d+)$/.test(value) || digitsIn(value) > digits)) {
      throw unwritable(`${name} is ${quoted(value)}, and takes a number of up to ${digits} digits.`);
    }
    return this.identifier(value, name, LENGTHS.get(name) ?? [1, FREE_TEXT.get(name) ?? Infinity]);
  }

  private freeText(value: string, max: number): string {
    // Delimiters go after transliteration, which can make them: `×` becomes `*`, and `»` becomes `>>`.
    const basic = anyAscii(value.replace(/\s/g, ' ')).toUpperCase();
    const safe = this.reserved.reduce((text, mark) => text.replaceAll(mark, ' '), basic);
    const text = safe.replace(OUTSIDE_BASIC_SET, ' ').trim().slice(0, max).trimEnd();
    // Something was said, and the segment may be invalid without this element.
    return text === '' && value.trim() !== '' ? 'X' : text;
  }
}

function digitsIn(number: string): number {
  return number.replace(/[-.]/g, '').length;
}
