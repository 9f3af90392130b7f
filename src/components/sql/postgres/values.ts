// Values cross as they do through JDBC: parameters have a declared type, and rows keep every digit.
import { types } from 'node:util';
import { ExactNumber, readNumber } from '../../../message/exact-number.js';
import { jsonTextOf } from '../../../message/json.js';
import { TypedText } from '../data-source.js';

export const MAX_PARAMETERS = 65_535;

const OID = {
  inferred: 0,
  bool: 16,
  bytea: 17,
  int8: 20,
  int2: 21,
  int4: 23,
  text: 25,
  oid: 26,
  float4: 700,
  float8: 701,
  bpchar: 1042,
  varchar: 1043,
  timestamp: 1114,
  timestamptz: 1184,
  numeric: 1700,
};

type Parameter = [type: number, value: string | Buffer | null];

function numberType(value: number): number {
  if ((value | 0) === value) return OID.int4;
  if (Number.isSafeInteger(value)) return OID.int8;
  // PostgreSQL keeps 15 digits of a float8 on its way into a numeric column.
  return Number(value.toPrecision(15)) === value ? OID.float8 : OID.numeric;
}

function fitsInt8(digits: string): boolean {
  return /^-?\d{1,19}$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) === BigInt(digits);
}

/** A map or a list goes as its JSON text. */
export function toParameter(value: unknown, infersText: boolean): Parameter {
  if (value === null || value === undefined) return [OID.inferred, null];
  if (typeof value === 'number') return [numberType(value), String(value)];
  if (typeof value === 'boolean') return [OID.bool, String(value)];
  if (Buffer.isBuffer(value)) return [OID.bytea, value];
  if (value instanceof ExactNumber) return [fitsInt8(value.digits) ? OID.int8 : OID.numeric, value.digits];
  if (value instanceof TypedText) {
    const lacksZone =
      value.type === OID.timestamptz && /:[\d.]+$/.test(value.text) && !HAS_ZONE.test(value.text);
    return [value.type, lacksZone ? `${value.text}+00` : value.text];
  }
  if (types.isDate(value)) return [OID.timestamptz, value.toISOString()];
  return [infersText ? OID.inferred : OID.varchar, jsonTextOf(value)];
}

const HAS_ZONE = /:\d\d(\.\d+)?[-+]/;
const TIMESTAMP = /^(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(\.\d+)?(?:([-+])(\d\d)(?::(\d\d))?(?::(\d\d))?)?$/;

/** As `java.sql.Timestamp` prints it, in UTC. */
function readTimestamp(text: string): string {
  const [, day, time, fraction = '.0', sign, hours = 0, minutes = 0, seconds = 0] =
    TIMESTAMP.exec(text) ?? [];
  if (day === undefined || time === undefined) return text;
  const offset =
    (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const utc = new Date(Date.parse(`${day}T${time}Z`) - offset).toISOString();
  return `${utc.slice(0, -5).replace('T', ' ')}${fraction}`;
}

function readDecimal(text: string): unknown {
  return /\d/.test(text) ? readNumber(text) : Number(text);
}

const READERS = new Map<number, (text: string) => unknown>([
  [OID.bool, (text) => text === 't'],
  [OID.bytea, (text) => Buffer.from(text.slice('\\x'.length), 'hex')],
  [OID.int2, Number],
  [OID.int4, Number],
  [OID.oid, Number],
  [OID.float4, Number],
  [OID.float8, Number],
  [OID.int8, readNumber],
  [OID.numeric, readDecimal],
  [OID.timestamp, readTimestamp],
  [OID.timestamptz, readTimestamp],
]);

/** Types with no reader, JSON and arrays among them, stay as PostgreSQL's own text. */
export function readerFor(type: number): (text: string) => unknown {
  return READERS.get(type) ?? String;
}

export function isPlainText(type: number): boolean {
  return type === OID.text || type === OID.varchar || type === OID.bpchar;
}
