// Unless an ISX gives a release character, X12 has no escapes. So a value is either made to fit (free text) or
// refused (everything else).
import anyAscii from 'any-ascii';
import { ExactNumber } from '../../message/exact-number.js';
import { entryOf, isList, isMap, type ValueMap } from '../../message/values.js';
import { quoted, unwritable } from './errors.js';
import { withoutTrailingEmpties } from './model.js';
import { marksOf, type Syntax } from './syntax.js';
import { DIGITS, FREE_TEXT, LATER_FREE_TEXT, LENGTHS } from './tables.js';

const OUTSIDE_BASIC_SET = /[^A-Z0-9!"&'()*+,\-./:;?=]/g;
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

export function scalarText(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || value instanceof ExactNumber) return plainDecimal(value.toString(), name);
  throw unwritable(`${name} must be text, a number, null, {"text": …} or {"id": …}.`);
}

export interface ValueRules {
  /** Whether values go as they are, with no table of lengths and no change to free text. */
  verbatim?: boolean | undefined;
  /** Whether the group's version is later than 004010, whose limits on identifiers and numbers are then too tight. */
  isLaterVersion?: boolean;
}

export class ElementWriter {
  private readonly marks: string[];
  /** The marks that no value can hold. A line break is never released, since readers take it for wrapping. */
  private readonly reserved: string[];

  constructor(
    private readonly syntax: Syntax,
    readonly rules: ValueRules = {},
  ) {
    this.marks = marksOf(syntax);
    this.reserved = syntax.release === undefined ? this.marks : [];
  }

  /** `name` is the element's place, such as `N102`, which says whether a plain value is free text. */
  write(value: unknown, name: string): string {
    const repeats = isMap(value) ? entryOf(value, 'repeats') : undefined;
    if (repeats === undefined) return this.occurrence(value, name);
    if (!isList(repeats) || Object.keys(value as ValueMap).length > 1)
      throw unwritable(`${name} must be {"repeats": […]}, with a list and nothing else.`);
    const written = repeats.map((one) => this.occurrence(one, name));
    if (written.length > 1 && this.syntax.repetition === undefined) {
      throw unwritable(
        `${name} repeats, which needs an interchange of version 00402 or later with a separator in "standard".`,
      );
    }
    return (this.rules.verbatim ? written : withoutTrailingEmpties(written)).join(this.syntax.repetition);
  }

  private occurrence(value: unknown, name: string): string {
    if (!isList(value)) return this.simple(value, name);
    if (FREE_TEXT.has(name) && !this.rules.verbatim)
      return this.simple(value.map((part) => scalarText(part, name)).join(' '), name);
    const parts = value.map((part, index) => this.simple(part, `${name}-${index + 1}`));
    return (this.rules.verbatim ? parts : withoutTrailingEmpties(parts)).join(this.syntax.component);
  }

  /** The value exactly as it is, or a refusal: an altered identifier would name something else. */
  identifier(value: string, name: string, [min, max]: readonly [number, number]): string {
    const unfit = this.rules.verbatim ? /[\r\n]/ : OUTSIDE_PRINTABLE_ASCII;
    const bad = unfit.exec(value)?.[0] ?? this.reserved.find((mark) => value.includes(mark));
    if (bad !== undefined) {
      throw unwritable(
        `${name} is ${quoted(value)}, and an identifier cannot hold ${quoted(bad)}. ` +
          'Correct the value or, if it is free text, map it as {"text": …}.',
      );
    }
    if (value.length >= min && value.length <= max) return this.released(value);
    const allowed = min === max ? String(max) : `${min} to ${max}`;
    throw unwritable(
      `${name} is ${quoted(value)}, of ${value.length} characters, and takes ${allowed}. Correct the value.`,
    );
  }

  private simple(value: unknown, name: string): string {
    if (isMap(value)) return this.marked(value, name);
    const text = scalarText(value, name);
    const longest = this.rules.verbatim ? undefined : this.longestText(name);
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
    return this.freeText(
      text,
      isLength ? max : (this.longestText(name) ?? LENGTHS.get(name)?.[1] ?? Infinity),
    );
  }

  private longestText(name: string): number | undefined {
    return (this.rules.isLaterVersion ? LATER_FREE_TEXT.get(name) : undefined) ?? FREE_TEXT.get(name);
  }

  private released(value: string): string {
    const { release } = this.syntax;
    if (release === undefined) return value;
    return value.replace(/./gs, (character) => (this.marks.includes(character) ? release : '') + character);
  }

  private exact(value: string, name: string): string {
    if (value === '') return value;
    if (this.rules.verbatim) return this.identifier(value, name, [1, Infinity]);
    const digits = DIGITS.get(name);
    if (
      digits !== undefined &&
      (!/^-?(\d+(\.\d*)?|\.\d+)$/.test(value) || (digitsIn(value) > digits && !this.rules.isLaterVersion))
    ) {
      throw unwritable(`${name} is ${quoted(value)}, and takes a number of up to ${digits} digits.`);
    }
    const [min, max] = LENGTHS.get(name) ?? [1, this.longestText(name) ?? Infinity];
    // Codes and dates keep their size from one version to the next. Identifiers have grown.
    return this.identifier(value, name, [min, this.rules.isLaterVersion && min === 1 ? Infinity : max]);
  }

  private freeText(value: string, max: number): string {
    // Delimiters are removed after transliteration, which can make them: `×` becomes `*`, and `»` becomes `>>`.
    const basic = anyAscii(value.replace(/\s/g, ' ')).toUpperCase();
    const safe = this.reserved.reduce((text, mark) => text.replaceAll(mark, ' '), basic);
    const spaced = safe.replace(OUTSIDE_BASIC_SET, (other) => (this.marks.includes(other) ? other : ' '));
    const text = spaced.replace(/ +/g, ' ').trim().slice(0, max).trimEnd();
    // If nothing is left of a non-blank value, `X` is written, since the segment may be invalid without this element.
    return text === '' && value.trim() !== '' ? 'X' : this.released(text);
  }
}

function digitsIn(number: string): number {
  return number.replace(/[-.]/g, '').length;
}
