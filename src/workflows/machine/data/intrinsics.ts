import { createHash } from 'node:crypto';
import { ExactNumber, readNumber } from '../../../engine/exact-number.js';
import { parseJson, stringifyJson } from '../../../engine/json.js';
import { inGroupsOf, isList, isMap, type ValueMap } from '../../../engine/values.js';
import type { Scope } from './paths.js';
import { identityOf } from './same.js';

interface Intrinsic {
  /** The fewest and the most arguments. */
  takes: [number, number];
  compute: (values: unknown[], scope: Scope) => unknown;
}

const MAX_RANGE = 1000;
const HASHES = ['MD5', 'SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];

function list(value: unknown): unknown[] {
  if (isList(value)) return value;
  throw new Error('needs a list');
}

function text(value: unknown): string {
  if (typeof value === 'string') return value;
  throw new Error('needs text');
}

function object(value: unknown): ValueMap {
  if (isMap(value)) return value;
  throw new Error('needs an object');
}

/** As in Step Functions, a fraction is rounded. */
function whole(value: unknown): number {
  if (typeof value === 'number') return Math.round(value);
  throw new Error(value instanceof ExactNumber ? 'needs a number with fewer digits' : 'needs a number');
}

/** The template arrives with its escapes, since `\{}` is not a gap. */
function format([template, ...values]: unknown[]): string {
  let gaps = 0;
  const filled = text(template).replace(/\\(['{}\\])|\{\}/g, (_gap, escaped?: string) => {
    if (escaped !== undefined) return escaped;
    const value = values[gaps++];
    return typeof value === 'string' ? value : stringifyJson(value);
  });
  if (gaps !== values.length) throw new Error(`has ${gaps} of "{}" for ${values.length} values`);
  return filled;
}

function partition([items, length]: unknown[]): unknown[][] {
  const [all, size] = [list(items), whole(length)];
  if (size < 1) throw new Error('needs a size of 1 or more');
  return inGroupsOf(all, size);
}

function range(values: unknown[]): number[] {
  const [first = 0, last = 0, step = 0] = values.map(whole);
  if (step === 0) throw new Error('needs a step other than 0');
  const length = Math.max(0, Math.floor((last - first) / step) + 1);
  if (length > MAX_RANGE) throw new Error(`would give more than ${MAX_RANGE} items`);
  return Array.from({ length }, (_, n) => first + n * step);
}

function item([items, index]: unknown[]): unknown {
  const found = list(items)[whole(index)];
  if (found === undefined) throw new Error(`finds no item ${whole(index)} among ${list(items).length}`);
  return found;
}

function decode([encoded]: unknown[]): string {
  if (!/^[A-Za-z\d+/\r\n]*={0,2}\s*$/.test(text(encoded))) throw new Error('needs Base64 text');
  return Buffer.from(text(encoded), 'base64').toString();
}

function hash([data, algorithm]: unknown[]): string {
  if (!HASHES.includes(text(algorithm))) throw new Error(`needs one of ${HASHES.join(', ')}`);
  return createHash(text(algorithm).replace('-', ''))
    .update(typeof data === 'string' ? data : stringifyJson(data))
    .digest('hex');
}

function merge(left: ValueMap, right: ValueMap, isDeep: boolean): ValueMap {
  const merged = Object.entries(right).map(([key, value]): [string, unknown] => {
    const old = Object.hasOwn(left, key) ? left[key] : undefined;
    return [key, isDeep && isMap(old) && isMap(value) ? merge(old, value, true) : value];
  });
  return { ...left, ...Object.fromEntries(merged) };
}

function jsonMerge([left, right, isDeep]: unknown[]): ValueMap {
  if (typeof isDeep !== 'boolean') throw new Error('needs true or false as its third argument');
  return merge(object(left), object(right), isDeep);
}

/** From 0 up to, but not including, 1. */
export function fractionOf(bytes: Buffer): number {
  return bytes.readUIntBE(0, 6) / 2 ** 48;
}

function random([from, to, seed]: unknown[], { draw }: Scope): number {
  const [start, end] = [whole(from), whole(to)];
  if (end <= start) throw new Error('needs an end above its start');
  const bytes = seed === undefined ? draw() : createHash('sha256').update(identityOf(seed)).digest();
  return start + Math.floor(fractionOf(bytes) * (end - start));
}

function add(values: unknown[]): unknown {
  const exact = (value: unknown): bigint =>
    BigInt(value instanceof ExactNumber && /^-?\d+$/.test(value.digits) ? value.digits : whole(value));
  return readNumber(String(exact(values[0]) + exact(values[1])));
}

/** Each character of the second argument separates, and empty parts are dropped. */
function split([source, separators]: unknown[]): string[] {
  const characters = text(separators).replace(/[\\\]^-]/g, '\\$&');
  return text(source).match(new RegExp(`[^${characters}]+`, 'gu')) ?? [];
}

function uuid(_values: unknown[], { draw }: Scope): string {
  const hex = draw().toString('hex');
  const variant = '89ab'.charAt(parseInt(hex.charAt(16), 16) % 4);
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, `$1-$2-4$3-${variant}$4-$5`);
}

function taking(count: number, compute: Intrinsic['compute'], most = count): Intrinsic {
  return { takes: [count, most], compute };
}

export const INTRINSICS = new Map<string, Intrinsic>([
  ['States.Format', taking(1, format, Infinity)],
  ['States.StringToJson', taking(1, ([json]) => parseJson(text(json)))],
  ['States.JsonToString', taking(1, ([value]) => stringifyJson(value))],
  ['States.Array', taking(0, (values) => values, Infinity)],
  ['States.ArrayPartition', taking(2, partition)],
  ['States.ArrayContains', taking(2, ([all, one]) => list(all).map(identityOf).includes(identityOf(one)))],
  ['States.ArrayRange', taking(3, range)],
  ['States.ArrayGetItem', taking(2, item)],
  ['States.ArrayLength', taking(1, ([all]) => list(all).length)],
  [
    'States.ArrayUnique',
    taking(1, ([all]) => [...new Map(list(all).map((one) => [identityOf(one), one])).values()]),
  ],
  ['States.Base64Encode', taking(1, ([plain]) => Buffer.from(text(plain)).toString('base64'))],
  ['States.Base64Decode', taking(1, decode)],
  ['States.Hash', taking(2, hash)],
  ['States.JsonMerge', taking(3, jsonMerge)],
  ['States.MathRandom', taking(2, random, 3)],
  ['States.MathAdd', taking(2, add)],
  ['States.StringSplit', taking(2, split)],
  ['States.UUID', taking(0, uuid)],
]);
