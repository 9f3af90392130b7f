import { converterTo } from '../../../engine/convert.js';
import { readNumber } from '../../../engine/exact-number.js';
import { toText } from '../../../engine/values.js';
import { ofValues, unary, type FunctionTable, type SimpleFunction } from '../call.js';
import { itemsOf } from '../coercion.js';

const [toLong, toDouble] = [converterTo('java.lang.Long'), converterTo('java.lang.Double')];

/** Camel's arithmetic is on whole numbers, and takes lists and comma text apart. No digit is rounded away. */
function ofWholes(compute: (numbers: bigint[]) => bigint): SimpleFunction {
  return ofValues(0, Infinity, (values) => {
    const numbers = values.flatMap(itemsOf).map((item) => BigInt(toText(toLong(item))));
    return numbers.length === 0 ? null : readNumber(String(compute(numbers)));
  });
}

function sum(numbers: bigint[]): bigint {
  return numbers.reduce((a, b) => a + b);
}

function rounding(round: (value: number) => number): SimpleFunction {
  return unary((value) => (value === null ? null : toLong(round(Number(toDouble(value))))));
}

export const numberFunctions: FunctionTable = {
  sum: ofWholes(sum),
  average: ofWholes((numbers) => sum(numbers) / BigInt(numbers.length)),
  min: ofWholes((numbers) => numbers.reduce((a, b) => (b < a ? b : a))),
  max: ofWholes((numbers) => numbers.reduce((a, b) => (b > a ? b : a))),
  abs: unary((value) => (value === null ? null : readNumber(toText(toLong(value)).replace('-', '')))),
  ceil: rounding(Math.ceil),
  floor: rounding(Math.floor),
};
