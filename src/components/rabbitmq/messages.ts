// Between AMQP's properties and headers, and those of an exchange.
import { types } from 'node:util';
import type { Message, Options } from 'amqplib';
import { illegalArgument } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { isList, isMap, toText, type ValueMap } from '../../message/values.js';
import { capitalised } from '../../message/words.js';
import { bytesOrText } from '../http/charsets.js';
import { isCamelHeader } from '../http/wire-headers.js';

export const HEADER = 'CamelSpringRabbitmq';
/** The broker also sends a message to the keys in these headers, so no sender's text may get into them. */
export const ROUTING_HEADER = /^(CC|BCC)$/;

const MAX_DEPTH = 100;

const TEXT_PROPERTIES = [
  'type',
  'contentType',
  'contentEncoding',
  'messageId',
  'correlationId',
  'replyTo',
  'expiration',
  'userId',
  'appId',
] as const;

function headerFor(property: string): string {
  return HEADER + capitalised(property);
}

function mapValues(map: ValueMap, change: (value: unknown) => unknown): ValueMap {
  return Object.fromEntries(Object.entries(map).map(([name, value]) => [name, change(value)]));
}

/** The library reads a map with the key `!` as a value of the type that it names, so each map is marked as a table. */
function toField(value: unknown): unknown {
  if (value === null || Buffer.isBuffer(value) || ['number', 'boolean'].includes(typeof value)) return value;
  if (types.isDate(value)) return { '!': 'timestamp', value: Math.floor(value.getTime() / 1000) };
  if (isList(value)) return value.map(toField);
  return isMap(value) ? { '!': 'table', value: mapValues(value, toField) } : toText(value);
}

function fromField(value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH)
    throw illegalArgument(`A header nests over ${MAX_DEPTH} deep`, { blame: 'malformed' });
  const inner = (each: unknown): unknown => fromField(each, depth + 1);
  if (isList(value)) return value.map(inner);
  if (!isMap(value)) return value;
  if (value['!'] === 'timestamp') return new Date(Number(value.value) * 1000);
  return mapValues(value['!'] === 'table' && isMap(value.value) ? value.value : value, inner);
}

function wholeNumberIn({ headers }: Exchange, property: string, max: number): number | undefined {
  const name = headerFor(property);
  const given = headers.get(name);
  if (given === null) return undefined;
  const digits = types.isDate(given) ? String(given.getTime()) : toText(given);
  if (/^\d+$/.test(digits) && Number(digits) <= max) return Number(digits);
  throw illegalArgument(`The header ${name} must be a whole number from 0 to ${max}`, { blame: 'invalid' });
}

function contentTypeOf(body: unknown): string {
  if (Buffer.isBuffer(body)) return 'application/octet-stream';
  return isMap(body) || isList(body) ? 'application/json' : 'text/plain';
}

/** A message is persistent unless its header says `NON_PERSISTENT`. */
export function propertiesOf(exchange: Exchange): Omit<Options.Publish, 'headers'> & { headers: ValueMap } {
  const { headers, body } = exchange;
  const texts = TEXT_PROPERTIES.map(
    (property) => [property, toText(headers.get(headerFor(property)))] as const,
  );
  const own = [...headers].filter(([name]) => !isCamelHeader(name) && !ROUTING_HEADER.test(name));
  const timeMs = wholeNumberIn(exchange, 'timestamp', Number.MAX_SAFE_INTEGER);
  return {
    contentType: contentTypeOf(body),
    ...Object.fromEntries(texts.filter(([, value]) => value !== '')),
    persistent: toText(headers.get(headerFor('deliveryMode'))) !== 'NON_PERSISTENT',
    priority: wholeNumberIn(exchange, 'priority', 255),
    timestamp: timeMs === undefined ? undefined : Math.floor(timeMs / 1000),
    headers: mapValues(Object.fromEntries(own), toField),
  };
}

/** Gives the exchange the message's body and headers. Those that steer components never come from a sender. */
export function takeMessage(exchange: Exchange, { content, fields, properties }: Message): void {
  const { headers } = exchange;
  const given: ValueMap = { ...properties };
  const { deliveryMode, priority, timestamp } = given;
  // A copy, since a step may change the bytes and a retry must start from those that came.
  exchange.body = bytesOrText(Buffer.from(content), properties.contentType);
  for (const [name, value] of Object.entries<unknown>(properties.headers ?? {}))
    if (!isCamelHeader(name)) headers.set(name, fromField(value));
  const described: ValueMap = {
    ...Object.fromEntries(TEXT_PROPERTIES.map((property): [string, unknown] => [property, given[property]])),
    priority,
    deliveryMode:
      deliveryMode === undefined ? undefined : deliveryMode === 2 ? 'PERSISTENT' : 'NON_PERSISTENT',
    timestamp: timestamp === undefined ? undefined : new Date(Number(timestamp) * 1000),
    contentLength: content.length,
    redelivered: fields.redelivered,
    deliveryTag: fields.deliveryTag,
    exchangeName: fields.exchange,
    routingKey: fields.routingKey,
  };
  for (const [property, value] of Object.entries(described))
    if (value !== undefined) headers.set(headerFor(property), value);
}
