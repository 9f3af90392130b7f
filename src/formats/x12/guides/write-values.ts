// One element's final text. Only text is ever altered: any other value is written whole, or refused.
import { suggest } from '../../../message/suggest.js';
import { entryOf, isList, isMap, type ValueMap } from '../../../message/values.js';
import { ElementWriter, scalarText } from '../elements.js';
import { quoted, unwritable } from '../errors.js';
import { withoutTrailingEmpties, type Element, type Occurrence } from '../model.js';
import { elementOf, type Syntax } from '../syntax.js';
import { idAt, statedPosition } from './compile-elements.js';
import { isEmpty, pathTo, type ElementDefinition, type Elements } from './structure.js';
import { DECIMAL } from './value-faults.js';

/** `{"text": …}` or `{"id": …}`, which say how a value is written whatever its element is. */
function isMarked(value: unknown): value is ValueMap {
  return isMap(value) && Object.keys(value).every((key) => ['text', 'id', 'max'].includes(key));
}

function numberText(text: string, { type, decimals, min }: ElementDefinition, place: string): string {
  const [, sign = '', whole, fraction = '', exponent] = DECIMAL.exec(text) ?? [];
  if (whole === undefined || exponent)
    throw unwritable(`${place} is ${quoted(text)}, which is not a number.`);
  if (type === 'decimal')
    return sign + whole.padStart(min - fraction.length, '0') + text.slice(sign.length + whole.length);
  if (/[1-9]/.test(fraction.slice(decimals))) {
    const takes = decimals === 0 ? 'a whole number' : `at most ${decimals} decimals`;
    throw unwritable(`${place} is ${quoted(text)}, and takes ${takes}. Round it in the mapping.`);
  }
  if (decimals === 0) return sign + whole.padStart(min, '0');
  return (
    sign + (whole + fraction.slice(0, decimals).padEnd(decimals, '0')).replace(/^0+/, '').padStart(min, '0')
  );
}

export function unknownName(key: string, path: string, known: string[]): Error {
  return unwritable(
    `${path === '' ? 'the set' : path} has no ${quoted(key)} in its guide. ${suggest(key, known).en}`,
  );
}

export class ValueWriter {
  private readonly plain: ElementWriter;
  private readonly syntax: Syntax;

  /** In a list of segments, `isNamed` is false: a number there is already as X12 writes it, with no point implied. */
  constructor(
    syntax: Syntax,
    version: string,
    private readonly isNamed: boolean,
  ) {
    // Whoever joins the segments adds any release characters.
    this.syntax = { ...syntax, release: undefined };
    this.plain = new ElementWriter(this.syntax, { isLaterVersion: version.slice(0, 6) > '004010' });
  }

  /** By the rules for a list of segments. Only a bare position, such as `N102`, is known to their tables. */
  unstated(value: unknown, place: string): Element {
    return elementOf(this.plain.write(value, place), this.syntax, (text) => text);
  }

  /** The values that an object gives, by position less one. `others` are its keys that are not elements. */
  byPosition(
    data: ValueMap,
    prefix: string,
    elements: Elements,
    path: string,
    others: string[] = [],
  ): unknown[] {
    const values: unknown[] = [];
    for (const [key, value] of Object.entries(data)) {
      if (others.includes(key)) continue;
      const position = statedPosition(prefix, key) ?? elements.findIndex((one) => one?.name === key) + 1;
      if (position === 0)
        throw unknownName(key, path, [...elements.flatMap((one) => one?.name ?? []), ...others]);
      if (value === null || value === undefined) continue;
      if (values[position - 1] !== undefined)
        throw unwritable(`${path} gives ${idAt(prefix, position)} twice. Keep one.`);
      values[position - 1] = value;
    }
    return values;
  }

  all(values: unknown[], prefix: string, elements: Elements, path: string): Element[] {
    const written = Array.from(values, (value, index) => {
      const [element, id] = [elements[index], idAt(prefix, index + 1)];
      if (!element) return this.unstated(value, this.isNamed ? pathTo(path, id) : id);
      const final = this.element(value, element, pathTo(path, element.name));
      return isEmpty(final) ? '' : final;
    });
    return withoutTrailingEmpties(written);
  }

  withDefaults<One extends Element>(written: One[], elements: Elements): (One | string)[] {
    const length = Math.max(written.length, elements.length);
    const filled = Array.from(
      { length },
      (_, at) => (isEmpty(written[at]) ? elements[at]?.default : written[at]) ?? '',
    );
    return withoutTrailingEmpties(filled);
  }

  private element(value: unknown, element: ElementDefinition, path: string): Element {
    const marked = isMap(value) && Object.keys(value).length === 1 ? entryOf(value, 'repeats') : undefined;
    const repeats = marked ?? (this.isNamed && element.isList ? value : undefined);
    if (!isList(repeats)) return this.occurrence(value, element, path);
    const written = withoutTrailingEmpties(
      repeats.map((one, index) => this.occurrence(one, element, `${path}[${index}]`)),
    );
    if (written.length <= 1) return written[0] ?? '';
    if (this.syntax.repetition !== undefined) return { repeats: written };
    throw unwritable(
      `${path} (${element.id}) repeats, which needs a version from 004020 on, with a repetition separator.`,
    );
  }

  private occurrence(value: unknown, element: ElementDefinition, path: string): Occurrence {
    const { components, id } = element;
    if (!components) return this.simple(value, element, `${path} (${id})`);
    const isObject = isMap(value) && (this.isNamed || !isMarked(value));
    const given = isObject
      ? this.byPosition(value, `${id}-`, components, path)
      : isList(value)
        ? value
        : [value];
    const parts = this.all(given, `${id}-`, components, path).map((part) => {
      if (typeof part === 'string') return part;
      throw unwritable(`${path} (${id}) has a component that is not a single value.`);
    });
    const filled = parts.length > 0 && this.isNamed ? this.withDefaults(parts, components) : parts;
    return filled.length > 1 ? filled : (filled[0] ?? '');
  }

  private simple(value: unknown, element: ElementDefinition, place: string): string {
    const { type, cut, min } = element;
    const limit = Number.isFinite(cut) ? { max: cut } : {};
    if (isMarked(value)) return this.plain.write('id' in value ? value : { ...limit, ...value }, place);
    if (type === 'text') {
      const text = isList(value)
        ? value.map((part) => scalarText(part, place)).join(' ')
        : scalarText(value, place);
      const fitted = this.plain.write({ text, ...limit }, place);
      // X12 pads text to its least length with spaces.
      return fitted && fitted.padEnd(min);
    }
    const text = scalarText(value, place);
    if (text === '') return text;
    if (type === 'date' && /^\d{4}-\d\d-\d\d$/.test(text))
      return text.replaceAll('-', '').slice(cut === 6 ? 2 : 0);
    if (type === 'time' && /^\d\d:\d\d(:\d\d(\.\d\d?)?)?$/.test(text))
      return text.replace(/\D/g, '').padEnd(min, '0');
    if (this.isNamed && (type === 'decimal' || type === 'implied')) return numberText(text, element, place);
    return this.plain.identifier(text, place, [0, Infinity]);
  }
}
