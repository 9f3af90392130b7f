// The Java methods that a dot can call, by the kind of value. Add one by adding an entry.
import { types } from 'node:util';
import { noteEffect } from '../../budget/bounded.js';
import { replacePattern, splitPattern, testPattern } from '../../budget/patterns.js';
import { compiledOnce } from '../../budget/task.js';
import { converterTo, javaTypeOf, simpleNameOf } from '../../message/convert.js';
import { illegalArgument, isError, javaClassOf, RouteError } from '../../message/errors.js';
import { isNumber } from '../../message/exact-number.js';
import { isSameValue } from '../../message/same-value.js';
import { entryOf, isList, isMap, MapEntry, setEntry, toText, type ValueMap } from '../../message/values.js';
import { capitalised } from '../../message/words.js';
import { regexCompiler } from '../java-regex.js';

type Method<Target> = (target: Target, ...values: unknown[]) => unknown;
type Methods<Target> = Record<string, Method<Target>>;

class JavaClass {
  constructor(readonly name: string) {}

  toString(): string {
    return `class ${this.name}`;
  }
}

/** The most characters or items that a function makes from a number, which a message may have supplied. */
export const MAX_MADE_SIZE = 1_000_000;

const toInteger = converterTo('java.lang.Integer');
const [anywhere, whole] = [regexCompiler('anywhere'), regexCompiler('whole')];
const first = compiledOnce((pattern) => {
  const { source, flags } = anywhere(pattern);
  return new RegExp(source, flags.replace('g', ''));
});

export function integerOf(value: unknown): number {
  return Number(toInteger(value ?? ''));
}

export function itemAt(list: unknown[], position: number): unknown {
  if (position >= 0 && position < list.length) return list[position];
  throw new RouteError(
    'java.lang.IndexOutOfBoundsException',
    `no item ${position} in a list of ${list.length}`,
  );
}

function substring(text: string, from: number, to: number): string {
  if (from >= 0 && from <= to && to <= text.length) return text.slice(from, to);
  const message = `no characters ${from} to ${to} in a text of ${text.length}`;
  throw new RouteError('java.lang.StringIndexOutOfBoundsException', message);
}

/**
 * Splits as Java's `String.split` does: captured groups are left out, and with no limit so are the empty parts at the
 * end.
 */
export function splitText(text: string, pattern: string | RegExp, limit = 0): string[] {
  const parts = splitPattern(typeof pattern === 'string' ? anywhere(pattern) : pattern, text, limit);
  while (limit === 0 && text !== '' && parts.at(-1) === '') parts.pop();
  return parts;
}

/** Of a Java replacement, only `$1` and a backslash are special. */
function replacement(value: unknown): string {
  return toText(value).replace(/\\(.)|\$(\d?)/gs, (_, escaped: string | undefined, group: string) => {
    if (escaped !== undefined) return escaped === '$' ? '$$' : escaped;
    return group === '0' ? '$&' : `$${group || '$'}`;
  });
}

function compareTexts(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at < a.length && at < b.length ? a.charCodeAt(at) - b.charCodeAt(at) : a.length - b.length;
}

const TEXT: Methods<string> = {
  charAt: (text, at) => substring(text, integerOf(at), integerOf(at) + 1),
  compareTo: (text, other) => compareTexts(text, toText(other)),
  compareToIgnoreCase: (text, other) => compareTexts(text.toLowerCase(), toText(other).toLowerCase()),
  concat: (text, more) => text + toText(more),
  contains: (text, part) => text.includes(toText(part)),
  endsWith: (text, part) => text.endsWith(toText(part)),
  equalsIgnoreCase: (text, other) => other !== null && text.toLowerCase() === toText(other).toLowerCase(),
  getBytes: (text) => Buffer.from(text),
  indexOf: (text, part, from = 0) => text.indexOf(toText(part), integerOf(from)),
  isBlank: (text) => text.trim() === '',
  isEmpty: (text) => text === '',
  lastIndexOf: (text, part) => text.lastIndexOf(toText(part)),
  length: (text) => text.length,
  matches: (text, pattern) => testPattern(whole(toText(pattern)), text),
  repeat(text, times) {
    if (text.length * integerOf(times) <= MAX_MADE_SIZE) return text.repeat(integerOf(times));
    throw illegalArgument(`repeat() makes ${MAX_MADE_SIZE} characters at most`);
  },
  replace: (text, from, to) => text.replaceAll(toText(from), () => toText(to)),
  replaceAll: (text, pattern, to) => replacePattern(anywhere(toText(pattern)), text, replacement(to)),
  replaceFirst: (text, pattern, to) => replacePattern(first(toText(pattern)), text, replacement(to)),
  split: (text, pattern, limit = 0) => splitText(text, toText(pattern), integerOf(limit)),
  startsWith: (text, part) => text.startsWith(toText(part)),
  strip: (text) => text.trim(),
  stripLeading: (text) => text.trimStart(),
  stripTrailing: (text) => text.trimEnd(),
  substring: (text, from, to = text.length) => substring(text, integerOf(from), integerOf(to)),
  toLowerCase: (text) => text.toLowerCase(),
  toUpperCase: (text) => text.toUpperCase(),
  trim: (text) => text.trim(),
};

const LIST: Methods<unknown[]> = {
  add(list, value) {
    noteEffect();
    list.push(value);
    return true;
  },
  contains: (list, value) => list.some((item) => isSameValue(item, value)),
  get: (list, at) => itemAt(list, integerOf(at)),
  getFirst: (list) => itemAt(list, 0),
  getLast: (list) => itemAt(list, list.length - 1),
  indexOf: (list, value) => list.findIndex((item) => isSameValue(item, value)),
  isEmpty: (list) => list.length === 0,
  length: (list) => list.length,
  size: (list) => list.length,
  subList(list, from, to) {
    const [start, end] = [integerOf(from), integerOf(to)];
    if (start >= 0 && start <= end && end <= list.length) return list.slice(start, end);
    throw new RouteError(
      'java.lang.IndexOutOfBoundsException',
      `no items ${start} to ${end} in a list of ${list.length}`,
    );
  },
};

const MAP: Methods<ValueMap> = {
  containsKey: (map, key) => entryOf(map, toText(key)) !== undefined,
  containsValue: (map, value) => Object.values(map).some((item) => isSameValue(item, value)),
  entrySet: (map) => Object.entries(map).map(([key, value]) => new MapEntry(key, value)),
  get: (map, key) => entryOf(map, toText(key)),
  getOrDefault(map, key, fallback) {
    const found = entryOf(map, toText(key));
    return found === undefined ? fallback : found;
  },
  isEmpty: (map) => Object.keys(map).length === 0,
  keySet: (map) => Object.keys(map),
  put(map, key, value) {
    noteEffect();
    const earlier = entryOf(map, toText(key));
    setEntry(map, toText(key), value);
    return earlier;
  },
  remove(map, key) {
    noteEffect();
    const earlier = entryOf(map, toText(key));
    Reflect.deleteProperty(map, toText(key));
    return earlier;
  },
  size: (map) => Object.keys(map).length,
  values: (map) => Object.values(map),
};

const NUMBER: Methods<unknown> = {
  doubleValue: converterTo('java.lang.Double'),
  intValue: toInteger,
  longValue: converterTo('java.lang.Long'),
};

const ERROR: Methods<Error> = {
  getCause: (error) => error.cause,
  getLocalizedMessage: (error) => error.message,
  getMessage: (error) => error.message,
};

const ENTRY: Methods<MapEntry> = {
  getKey: (entry) => entry.key,
  getValue: (entry) => entry.value,
};

const CLASS: Methods<JavaClass> = {
  getCanonicalName: ({ name }) => name,
  getName: ({ name }) => name,
  getSimpleName: ({ name }) => simpleNameOf(name),
};

const ANY: Methods<unknown> = {
  equals: (value, other) => isSameValue(value, other),
  getClass: javaClassFor,
  toString: (value: unknown) => toText(value),
};

export function javaClassFor(value: unknown): unknown {
  return new JavaClass(classOf(value));
}

function classOf(value: unknown): string {
  return isError(value) ? javaClassOf(value) : javaTypeOf(value);
}

interface Kind {
  holds(value: unknown): boolean;
  methods: Map<string, Method<unknown>>;
}

function kind<Target>(holds: (value: unknown) => value is Target, methods: Methods<Target>): Kind {
  return { holds, methods: new Map(Object.entries(methods as Methods<unknown>)) };
}

const KINDS: Kind[] = [
  kind((value) => value instanceof MapEntry, ENTRY),
  kind((value) => typeof value === 'string', TEXT),
  kind(isList, LIST),
  kind(isMap, MAP),
  kind(isNumber, NUMBER),
  kind(isError, ERROR),
  kind(types.isDate, { getTime: (date) => date.getTime() }),
  kind((value) => Buffer.isBuffer(value), { length: (bytes) => bytes.length }),
  kind((value) => value instanceof JavaClass, CLASS),
  kind((value) => value !== null, ANY),
];

/** Calls `name`, `getName` or `isName`, whichever the target has. */
export function methodNamed(name: string): (target: unknown, values: unknown[]) => unknown {
  const property = capitalised(name);
  const candidates = KINDS.flatMap((owner) => {
    const { methods } = owner;
    const method = methods.get(name) ?? methods.get(`get${property}`) ?? methods.get(`is${property}`);
    return method ? [{ owner, method }] : [];
  });
  const field = name.replace(/^get([A-Z])/, (_, initial: string) => initial.toLowerCase());

  return (target, values) => {
    const method = candidates.find(({ owner }) => owner.holds(target))?.method;
    if (method && values.length >= method.length - 1) return method(target, ...values);
    if (target instanceof RouteError && Object.hasOwn(target.fields, field)) return target.fields[field];
    const advice = method
      ? ' with so few arguments'
      : isMap(target)
        ? `; for its entry, write [${name}]`
        : '';
    const message = `this ${simpleNameOf(classOf(target))} has no method "${name}"${advice}`;
    throw new RouteError('org.apache.camel.component.bean.MethodNotFoundException', message);
  };
}
