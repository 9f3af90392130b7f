// The vocabulary in which fields.ts describes the language.
import { messageOf } from '../../../engine/errors.js';
import { suggest } from '../../../engine/suggest.js';
import { isList, isMap } from '../../../engine/values.js';
import { compilePath, segmentsOf } from '../data/paths.js';
import { Unsupported } from '../data/state-error.js';
import { compileValue } from '../data/templates.js';
import { MAX_SECONDS } from '../limits.js';
import type { Spot } from './spot.js';

export type Check = (spot: Spot) => void;

export interface Shape {
  fields: Record<string, Check>;
  /** Of each group, exactly one must be given. */
  needs?: string[][];
  /** Of each group, one at most. */
  allows?: string[][];
}

export function must(what: string, accepts: (value: unknown) => boolean): Check {
  return (spot) => {
    if (!accepts(spot.value)) spot.invalid(`must be ${what}.`);
  };
}

export const anything: Check = () => undefined;
export const text = must('text', (value) => typeof value === 'string');

export function unsupported(remedy: string): Check {
  return (spot) => spot.unsupported(remedy);
}

export function oneOf(...words: string[]): Check {
  return must(words.join(' or '), (value) => words.some((word) => word === value));
}

export function number(least: number, what = 'a number'): Check {
  const accepts = (value: unknown): boolean =>
    typeof value === 'number' && value >= least && value <= MAX_SECONDS;
  return must(`${what} from ${least} to ${MAX_SECONDS}`, accepts);
}

export function whole(least: number): Check {
  return (spot) =>
    Number.isInteger(spot.value)
      ? number(least, 'a whole number')(spot)
      : spot.invalid('must be a whole number.');
}

export function orNull(check: Check): Check {
  return (spot) => {
    if (spot.value !== null) check(spot);
  };
}

export function listOf(check: Check, least = 0): Check {
  return (spot) => {
    if (!isList(spot.value)) spot.invalid('must be a list.');
    else if (spot.value.length < least) spot.invalid('must not be empty.');
    spot.items.forEach(check);
  };
}

function quoted(names: string[], joint: string): string {
  return names.map((name) => `"${name}"`).join(joint);
}

export function shape({ fields, needs = [], allows = [] }: Shape): Check {
  return (spot) => {
    if (!isMap(spot.value)) return spot.invalid('must be a mapping of fields.');
    const { keys } = spot;
    const unknown = keys.filter((key) => !Object.hasOwn(fields, key));
    for (const key of keys) {
      if (!unknown.includes(key)) fields[key]?.(spot.field(key));
      else spot.field(key).invalid(`is not a known field. ${suggest(key, Object.keys(fields))}`);
    }
    for (const group of [...needs, ...allows]) {
      const given = group.filter((key) => keys.includes(key));
      if (given.length > 1) spot.invalid(`has ${quoted(given, ' and ')}. Keep one.`);
      // A misspelt field is usually also the reason that a needed one is missing.
      if (given.length > 0 || !needs.includes(group) || unknown.length > 0) continue;
      spot.invalid(
        `needs ${group.length > 5 ? `one such as ${quoted(group.slice(0, 3), ', ')}` : quoted(group, ' or ')}.`,
      );
    }
  };
}

function compiledBy(compile: (source: string) => unknown, what: string): Check {
  return (spot) => {
    if (typeof spot.value !== 'string') return spot.invalid(`must be ${what}, as text.`);
    try {
      compile(spot.value);
    } catch (error) {
      if (error instanceof Unsupported) spot.unsupported(error.message);
      else spot.invalid(`is not ${what}. ${messageOf(error)}`);
    }
  };
}

export const path = compiledBy(compilePath, 'a path');
export const pathOrCall = compiledBy(compileValue, 'a path or an intrinsic function');
export const resultPath = orNull(compiledBy(segmentsOf, 'a reference path'));
export const referencePath = compiledBy((source) => {
  if (!compilePath(source).isDefinite) throw new Error('It must name one value, with no wildcard or filter.');
}, 'a reference path');

export const template: Check = (spot) => {
  spot.items.forEach(template);
  for (const key of spot.keys) {
    const field = spot.field(key);
    if (!key.endsWith('.$')) template(field);
    else if (spot.field(key.slice(0, -2)).isGiven)
      field.invalid(`clashes with "${key.slice(0, -2)}". Keep one.`);
    else pathOrCall(field);
  }
};
