import { randomInt } from 'node:crypto';
import { converterTo, INTEGER_TEXT } from '../../../engine/convert.js';
import { illegalArgument } from '../../../engine/errors.js';
import { isNumber } from '../../../engine/exact-number.js';
import { stringifyJson } from '../../../engine/json.js';
import { orderOfTexts, setEntry, toText, type ValueMap } from '../../../engine/values.js';
import { ofSubject, ofValues, type FunctionTable, type SimpleFunction } from '../call.js';
import { withBody } from '../chain.js';
import { compare, groupsOf, itemsOf, looselyEqual } from '../coercion.js';
import { integerOf, MAX_MADE_SIZE } from '../methods.js';

const [toList, toMap] = [converterTo('java.util.List'), converterTo('java.util.Map')];

/** A function of a new list of all its arguments' items, or of the body's when it has none. */
function ofItems(compute: (items: unknown[]) => unknown[]): SimpleFunction {
  return (call) => {
    const written = call.arguments(0, Infinity);
    const values = (written.length > 0 ? written : [undefined]).map((argument) => call.value(argument));
    return (exchange) => compute(values.flatMap((value) => itemsOf(value(exchange))));
  };
}

/** As in Camel, these change the list or map itself, and give it back. */
function changingList(change: (list: unknown[], item: unknown) => unknown): SimpleFunction {
  return ofSubject(1, 2, (subject, item) => {
    const list = toList(subject) as unknown[] | null;
    if (list) change(list, item);
    return list;
  });
}

function changingMap(
  count: number,
  change: (map: ValueMap, key: string, value: unknown) => unknown,
): SimpleFunction {
  const compute = (subject: unknown, key: unknown, value: unknown): unknown => {
    const map = toMap(subject) as ValueMap | null;
    if (map) change(map, toText(key), value);
    return map;
  };
  return ofSubject(count, count + 1, compute, count + 1);
}

function naturalOrder(a: unknown, b: unknown): number {
  if (typeof a !== 'string' || typeof b !== 'string') return compare(a, b) || 0;
  return orderOfTexts(a, b);
}

export const collectionFunctions: FunctionTable = {
  reverse: ofItems((items) => items.reverse()),
  distinct: ofItems((items) => [...new Map(items.map((item) => [stringifyJson(item), item])).values()]),
  shuffle: ofItems((items) => {
    for (let at = items.length - 1; at > 0; at--) {
      const other = randomInt(at + 1);
      [items[at], items[other]] = [items[other], items[at]];
    }
    return items;
  }),
  skip: ofSubject(1, 1, (body, count) => itemsOf(body).slice(Math.max(0, integerOf(count)))),
  collate: ofSubject(1, 1, (body, size) => groupsOf(itemsOf(body), integerOf(size))),

  sort(call) {
    const written = call.arguments(0, 2);
    const hasDirection = written.length === 2 || /^(true|false)$/.test(written[0]?.text ?? '');
    const sign = hasDirection && call.word(written.pop()) === 'true' ? -1 : 1;
    const value = call.value(written[0]);
    return (exchange) => [...itemsOf(value(exchange))].sort((a, b) => sign * naturalOrder(a, b));
  },

  range: ofValues(1, 2, (bounds) => {
    const from = bounds.length > 1 ? integerOf(bounds[0]) : 1;
    const length = integerOf(bounds.at(-1)) - from;
    if (length > MAX_MADE_SIZE) throw illegalArgument(`range() makes ${MAX_MADE_SIZE} numbers at most`);
    return length < 0 ? null : Array.from({ length }, (_, index) => from + index);
  }),

  filter(call) {
    const [source, condition = call.rest] = call.arguments(2, 2);
    const [value, holds] = [call.value(source), call.grammar.predicate(condition.unquoted())];
    return (exchange) => itemsOf(value(exchange)).filter((item) => withBody(exchange, item, holds));
  },

  forEach(call) {
    const [source, written] = call.arguments(2, 2);
    const [value, change] = [call.value(source), call.value(written)];
    return (exchange) => itemsOf(value(exchange)).map((item) => withBody(exchange, item, change));
  },

  listAdd: changingList((list, item) => list.push(item)),
  /** A whole number is a position, and anything else an item. */
  listRemove: changingList((list, item) => {
    const isPosition = (isNumber(item) || typeof item === 'string') && INTEGER_TEXT.test(toText(item));
    const at = isPosition ? Number(toText(item)) : list.findIndex((other) => looselyEqual(other, item));
    return at >= 0 && list.splice(at, 1);
  }),
  mapAdd: changingMap(2, setEntry),
  mapRemove: changingMap(1, (map, key) => Reflect.deleteProperty(map, key)),
};
