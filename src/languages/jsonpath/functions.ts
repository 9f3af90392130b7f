// The functions that can end a path, as in `$.items.length()`.
import { isNumber } from '../../engine/exact-number.js';
import { isList, isMap, toText } from '../../engine/values.js';
import { sizeOf } from './comparisons.js';
import { pathFailure } from './path.js';

type PathFunction = (target: unknown, values: unknown[]) => unknown;

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function average(numbers: number[]): number {
  return sum(numbers) / numbers.length;
}

/** Over the numbers of the list, and of the arguments. An ExactNumber refuses to take part. */
function aggregate(compute: (numbers: number[]) => number): PathFunction {
  return (target, values) => {
    const numbers = [...(isList(target) ? target : []), ...values.flat()].filter(isNumber).map(Number);
    if (numbers.length === 0) throw pathFailure('There are no numbers to compute with');
    return compute(numbers);
  };
}

function itemAt(target: unknown, index: unknown): unknown {
  const item = isList(target) && typeof index === 'number' ? target.at(index) : undefined;
  if (item === undefined) throw pathFailure('There is no list, or it has no such item');
  return item;
}

const length: PathFunction = (value) => (typeof value === 'string' ? null : (sizeOf(value) ?? null));

export const PATH_FUNCTIONS = new Map<string, PathFunction>([
  ['length', length],
  ['size', length],
  ['keys', (target) => (isMap(target) ? Object.keys(target) : null)],
  ['first', (target) => itemAt(target, 0)],
  ['last', (target) => itemAt(target, -1)],
  ['index', (target, [index]) => itemAt(target, index)],
  ['concat', (target, values) => [...(isList(target) ? target : []), ...values.flat()].map(toText).join('')],
  ['sum', aggregate(sum)],
  ['avg', aggregate(average)],
  ['min', aggregate((numbers) => numbers.reduce((a, b) => Math.min(a, b)))],
  ['max', aggregate((numbers) => numbers.reduce((a, b) => Math.max(a, b)))],
  ['stddev', aggregate((numbers) => Math.sqrt(average(numbers.map((n) => n * n)) - average(numbers) ** 2))],
]);
