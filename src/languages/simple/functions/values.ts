// Logic, numbers and collections.
import { converterTo } from '../../../engine/convert.js';
import { isList, isMap, setEntry, toText, type ValueMap } from '../../../engine/values.js';
import { nullary, ofValues, unary, type FunctionTable, type SimpleFunction } from '../call.js';
import { itemsOf } from '../coercion.js';

const toLong = converterTo('java.lang.Long');

function isEmpty(value: unknown): boolean {
  if (isList(value)) return value.length === 0;
  return isMap(value) ? Object.keys(value).length === 0 : toText(value).trim() === '';
}

function sizeOf(value: unknown): number {
  if (isList(value) || Buffer.isBuffer(value)) return value.length;
  return isMap(value) ? Object.keys(value).length : Number(value !== null);
}

/** Camel's arithmetic is on whole numbers, and takes lists and comma text apart. */
function folding(fold: (a: number, b: number) => number): SimpleFunction {
  return ofValues(1, Infinity, (values) => {
    const numbers = values.flatMap(itemsOf).map((item) => Number(toLong(item)));
    return numbers.length === 0 ? null : numbers.reduce((a, b) => fold(a, b));
  });
}

const empty: SimpleFunction = (call) => {
  const kind = call.word(call.arguments(1, 1)[0]).toLowerCase();
  if (kind === 'map') return () => ({});
  if (kind === 'list' || kind === 'set') return () => [];
  if (kind === 'string') return () => '';
  throw new Error(`${call.name}() makes a map, a list, a set or a string.`);
};

export const valueFunctions: FunctionTable = {
  null: nullary(() => null),
  empty,
  newEmpty: empty,
  isEmpty: unary(isEmpty),
  size: unary(sizeOf),
  list: ofValues(0, Infinity, (values) => values),
  sum: folding((a, b) => a + b),
  min: folding(Math.min),
  max: folding(Math.max),

  map(call) {
    const values = call.arguments(0, Infinity).map((argument) => call.value(argument));
    if (values.length % 2 !== 0) throw new Error('map() takes keys and values in pairs.');
    return (exchange) => {
      const items = values.map((value) => value(exchange));
      const map: ValueMap = {};
      for (let at = 0; at < items.length; at += 2) setEntry(map, toText(items[at]), items[at + 1]);
      return map;
    };
  },

  not(call) {
    const [condition = call.rest] = call.arguments(1, 1);
    const holds = call.grammar.predicate(condition);
    return (exchange) => !holds(exchange);
  },

  iif(call) {
    const [condition = call.rest, first, second] = call.arguments(3, 3);
    const [holds, whenTrue, whenFalse] = [
      call.grammar.predicate(condition),
      call.value(first),
      call.value(second),
    ];
    return (exchange) => (holds(exchange) ? whenTrue : whenFalse)(exchange);
  },
};
