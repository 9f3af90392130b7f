// From a record to a message, and back.
import { isUtf8 } from 'node:buffer';
import { illegalArgument } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import { mapOf } from '../../message/key-order.js';
import { isList, isMap, toText } from '../../message/values.js';
import { isCamelHeader } from '../http/wire-headers.js';
import { payloadOf, traceHeaders } from '../messaging/sending.js';
import { kafkaError } from './failures.js';
import { TOPIC_NAME, type KafkaOptions } from './options.js';

export interface FetchedRecord {
  topic: string;
  partition: number;
  offset: bigint;
  timestamp: bigint;
  key: Buffer | null;
  value: Buffer | null;
  headers: [Buffer | null, Buffer | null][];
}

export interface OutgoingRecord {
  key: Buffer | undefined;
  /** Null makes a tombstone. */
  value: Buffer | null;
  headers: Map<Buffer, Buffer>;
  timestamp: bigint;
  /** About how many bytes it takes in a batch. */
  size: number;
}

/** What one message asks to send. */
export interface Send {
  topic: string;
  partition: number | undefined;
  records: OutgoingRecord[];
}

/** Camel has renamed its headers, and route files use both names. */
const NAMES = {
  key: ['CamelKafkaKey', 'kafka.KEY'],
  topic: ['CamelKafkaTopic', 'kafka.TOPIC'],
  partition: ['CamelKafkaPartition', 'kafka.PARTITION'],
  offset: ['CamelKafkaOffset', 'kafka.OFFSET'],
  timestamp: ['CamelKafkaTimestamp', 'kafka.TIMESTAMP', 'CamelMessageTimestamp'],
  headers: ['CamelKafkaHeaders', 'kafka.HEADERS'],
  partitionKey: ['CamelKafkaPartitionKey', 'kafka.PARTITION_KEY'],
  overrideTopic: ['CamelKafkaOverrideTopic', 'kafka.OVERRIDE_TOPIC'],
  overrideTimestamp: ['CamelKafkaOverrideTimestamp', 'kafka.OVERRIDE_TIMESTAMP'],
  recordMeta: ['CamelKafkaRecordMeta', 'kafka.RECORD_META'],
} as const;
type Field = keyof typeof NAMES;

/** The property that holds the key with which a record came. */
const CONSUMED_KEY = 'CamelKafkaConsumedKey';
const RECORD_OVERHEAD = 24;

export function setField({ headers }: Exchange, field: Field, value: unknown): void {
  for (const name of NAMES[field]) headers.set(name, value);
}

function fieldOf({ headers }: Exchange, field: Field): unknown {
  return NAMES[field].map((name) => headers.get(name)).find((value) => value !== null) ?? null;
}

/** As in Camel, an override holds for one send. */
function takeField(exchange: Exchange, field: Field): unknown {
  const value = fieldOf(exchange, field);
  for (const name of NAMES[field]) exchange.headers.delete(name);
  return value;
}

/** Bytes that are not UTF-8 stay bytes, where Java would put question marks. */
function valueOf(bytes: Buffer | null, keepsBytes = false): string | Buffer | null {
  return bytes && !keepsBytes && isUtf8(bytes) ? bytes.toString() : bytes;
}

export function exchangeOf(record: FetchedRecord, options: KafkaOptions): Exchange {
  const exchange = new Exchange({ body: valueOf(record.value, options.valueDeserializer) });
  const headers = record.headers.map(([name, value]) => [String(name), valueOf(value)] as const);
  for (const [name, value] of headers) if (!isCamelHeader(name)) exchange.headers.set(name, value);
  setField(exchange, 'headers', mapOf(headers));
  setField(exchange, 'topic', record.topic);
  for (const field of ['partition', 'offset', 'timestamp'] as const)
    setField(exchange, field, Number(record[field]));
  const key = valueOf(record.key, options.keyDeserializer);
  if (key !== null) {
    setField(exchange, 'key', key);
    exchange.properties.set(CONSUMED_KEY, key);
  }
  return exchange;
}

/** A consumer sets the key under both names, so the one that the route has changed or removed is the one that counts. */
function keyOf({ headers, properties }: Exchange): unknown {
  const consumed = properties.get(CONSUMED_KEY) ?? null;
  const [present, earlier] = NAMES.key.map((name) => headers.get(name));
  if (present === consumed) return earlier;
  return earlier === consumed ? present : (present ?? earlier);
}

function bytesOf(value: unknown): Buffer | null {
  return value === null || value === undefined ? null : payloadOf(value);
}

function wholeNumber(value: unknown, field: Field): number | undefined {
  if (value === null) return undefined;
  if (/^\d{1,15}$/.test(toText(value))) return Number(toText(value));
  throw illegalArgument(`The header ${NAMES[field][0]} must be a whole number, 0 or more.`, {
    blame: 'invalid',
  });
}

/** As in Camel, a header that holds a list or a map stays behind. */
function travellingHeaders(exchange: Exchange): Map<Buffer, Buffer> {
  const trace = traceHeaders();
  const own = [...exchange.headers].filter(
    ([name, value]) =>
      !isCamelHeader(name) && !Object.hasOwn(trace, name.toLowerCase()) && !isMap(value) && !isList(value),
  );
  const headers = new Map<Buffer, Buffer>();
  for (const [name, value] of [...own, ...Object.entries(trace)]) {
    const bytes = bytesOf(value);
    if (bytes) headers.set(Buffer.from(name), bytes);
  }
  return headers;
}

export function sendOf(exchange: Exchange, options: KafkaOptions): Send {
  const topic = toText(takeField(exchange, 'overrideTopic') ?? options.topic);
  if (!TOPIC_NAME.test(topic))
    throw kafkaError(
      'errors.InvalidTopicException',
      'The header CamelKafkaOverrideTopic must be made of letters, digits, ".", "_" and "-", 249 at most.',
      'invalid',
    );
  const timestamp = BigInt(
    wholeNumber(takeField(exchange, 'overrideTimestamp'), 'overrideTimestamp') ?? Date.now(),
  );
  const partition = options.partitionKey ?? wholeNumber(fieldOf(exchange, 'partitionKey'), 'partitionKey');
  const key = bytesOf(options.key ?? keyOf(exchange)) ?? undefined;
  const headers = travellingHeaders(exchange);
  const common = [...headers]
    .flat()
    .reduce((sum, { length }) => sum + length, RECORD_OVERHEAD + (key?.length ?? 0));
  const { body } = exchange;
  const records = (options.useIterator && isList(body) ? body : [body]).map((item) => {
    const value = bytesOf(item);
    const size = common + (value?.length ?? 0);
    if (size <= options.maxRequestSize) return { key, value, headers, timestamp, size };
    throw kafkaError(
      'errors.RecordTooLargeException',
      `A record for the Kafka topic ${topic} has ${size} bytes, and "maxRequestSize" is ${options.maxRequestSize}. Raise that and the topic's max.message.bytes, or split the message.`,
      'refused',
    );
  });
  return { topic, partition, records };
}
