// One schema serves both ends, since `camel.component.kafka.*` gives every endpoint the same options.
import { z } from 'zod';
import {
  byteSize,
  duration,
  flag,
  integer,
  oneOf,
  splitList,
  text,
  textList,
} from '../../environment/options.js';
import { NOT_EMPTY, phrase } from '../../environment/schema-words.js';
import { LONGEST_TIMER_MS } from '../../environment/timers.js';
import { unhonouredOptions } from './camel-options.js';

export const TOPIC_NAME = /^(?!\.\.?$)[\w.-]{1,249}$/;
const BROKER = /^(?:[\w.-]+|\[[\da-f:.]+\]):(\d{1,5})$/i;
const INT32_MAX = 2 ** 31 - 1;

function isBroker(address: string): boolean {
  const port = Number(BROKER.exec(address)?.[1]);
  return port > 0 && port < 65_536;
}

/** The protocol carries sizes and times in 32 bits, and two times may be added up. */
function bounded(option: z.ZodType<number>, most: number): z.ZodType<number> {
  return option.refine(
    (value) => value <= most,
    phrase(`must be ${most} or less`, `debe ser ${most} o menos`),
  );
}

const time = (least: number): z.ZodType<number> => bounded(duration(least), Math.floor(LONGEST_TIMER_MS / 4));
const size = (): z.ZodType<number> => bounded(byteSize(), INT32_MAX);

/** Gives whether the class stands for bytes. */
function serializer(kind: 'Serializer' | 'Deserializer'): z.ZodType<boolean> {
  const classes = ['String', 'ByteArray'].map(
    (type) => `org.apache.kafka.common.serialization.${type}${kind}` as const,
  );
  return oneOf(...classes)
    .transform((name) => name.includes('ByteArray'))
    .optional()
    .transform(Boolean)
    .describe(
      kind === 'Serializer'
        ? "Accepted for Camel's sake, and changes nothing: bytes are always sent as they are, and text as UTF-8."
        : 'Whether to read it as text (`StringDeserializer`, the default) or as bytes. Data that is not valid UTF-8 always stays bytes.',
    );
}

const connection = {
  topic: text()
    .refine(
      (names) => splitList(names).length > 0 && splitList(names).every((name) => TOPIC_NAME.test(name)),
      phrase(
        'must be made of letters, digits, ".", "_" and "-", 249 at most',
        'debe constar de letras, dígitos, ".", "_" y "-", 249 como máximo',
      ),
    )
    .describe('The topic. A consumer takes several, with commas.'),
  brokers: textList()
    .transform((list) => list.map((address) => address.replace(/^\w+:\/\//, '')))
    .refine(
      (list) => list.length > 0 && list.every(isBroker),
      phrase('must be like host1:9092,host2:9092', 'debe tener la forma host1:9092,host2:9092'),
    )
    .describe('The brokers to ask first, as `host:port` with commas.'),
  clientId: text()
    .min(1, NOT_EMPTY)
    .default('arriero')
    .describe("The router's name in the brokers' logs and quotas."),
  metadataMaxAgeMs: time(100)
    .default(300_000)
    .describe('How soon partitions that were added to a topic are noticed.'),
  retryBackoffMs: time(1).default(100).describe('The first wait before a failed request is tried again.'),
  retryBackoffMaxMs: time(1)
    .default(1_000)
    .describe(
      'The longest wait before a failed request is tried again. The wait starts at `retryBackoffMs` and doubles each time.',
    ),
};

const security = {
  securityProtocol: oneOf('PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL')
    .optional()
    .describe(
      'Whether connections use TLS, SASL, both or neither. Default: what `saslAuthType` implies, or else `PLAINTEXT`.',
    ),
  saslMechanism: oneOf('PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512')
    .optional()
    .describe('The SASL mechanism to log in with.'),
  saslAuthType: oneOf('NONE', 'PLAIN', 'SCRAM_SHA_256', 'SCRAM_SHA_512', 'SSL')
    .optional()
    .describe('Sets `saslMechanism`, and turns TLS on unless `securityProtocol` says otherwise.'),
  saslJaasConfig: text()
    .optional()
    .describe(
      'A JAAS configuration line for `PlainLoginModule` or `ScramLoginModule`, with only a `username` and a `password`.',
    ),
  saslUsername: text().optional().describe('The user, in place of `saslJaasConfig`.'),
  saslPassword: text().optional().describe("That user's password."),
  saslPasswordFile: text()
    .optional()
    .describe('A file that holds `saslPassword`. It is read again when it changes.'),
  sslTruststoreLocation: text()
    .optional()
    .describe('A PKCS#12 or PEM file with the only authorities to trust.'),
  sslTruststorePassword: text().optional().describe('The password of `sslTruststoreLocation`.'),
  sslKeystoreLocation: text()
    .optional()
    .describe("A PKCS#12 or PEM file with the client's key and certificate."),
  sslKeystorePassword: text().optional().describe('The password of `sslKeystoreLocation`.'),
  sslKeyPassword: text().optional().describe("The password of a PEM key, if it is not the store's."),
  sslContextParameters: text()
    .optional()
    .describe(
      'The `sslContextParameters` bean or entry, as `#name`, to use instead of the key store and trust store options.',
    ),
  useGlobalSslContextParameters: flag()
    .default(false)
    .describe(
      'Whether to take the TLS settings from the properties `camel.ssl.*`, or else from the first `sslContextParameters` entry.',
    ),
};

const producer = {
  key: text().optional().describe("The record's key, in place of the header `CamelKafkaKey`."),
  partitionKey: integer(0, INT32_MAX)
    .optional()
    .describe(
      "The number of the partition to send to. It overrides the header `CamelKafkaPartitionKey`. With neither, the record's key decides.",
    ),
  partitionerIgnoreKeys: flag()
    .default(false)
    .describe('Picks a partition at random for each message, instead of by its key.'),
  compressionCodec: oneOf('none', 'gzip', 'snappy', 'lz4', 'zstd')
    .default('none')
    .describe('How batches are compressed. `zstd` needs Node 22.15.'),
  useIterator: flag().default(true).describe('Sends each item of a list as a record of its own.'),
  recordMetadata: flag()
    .default(false)
    .describe(
      "Sets the header `CamelKafkaRecordMeta` to a list of each record's `topic`, `partition` and `offset`.",
    ),
  maxBlockMs: time(1).default(60_000).describe("How long a send waits to learn the topic's partitions."),
  deliveryTimeoutMs: time(1).default(120_000).describe('How long a send may take in all.'),
  requestTimeoutMs: time(1)
    .default(30_000)
    .describe('How long a broker has to answer, before a batch is sent again.'),
  maxRequestSize: size().default(1_048_576).describe('The largest record that may be sent, in bytes.'),
  bufferMemorySize: byteSize()
    .default(33_554_432)
    .describe('The most bytes that may be waiting to be sent. A send that would exceed it fails at once.'),
  keySerializer: serializer('Serializer'),
  valueSerializer: serializer('Serializer'),
};

const consumer = {
  groupId: text()
    .min(1, NOT_EMPTY)
    .optional()
    .describe(
      'The consumer group. Without it, the router warns at load and joins a new group at each start.',
    ),
  autoOffsetReset: oneOf('earliest', 'latest', 'none')
    .optional()
    .describe(
      'Where to start reading a partition in which the group has no offset. Default: `earliest`, or `latest` without a `groupId`. With `none`, the partition is not read until someone sets an offset.',
    ),
  partitions: textList()
    .refine(
      (list) => list.length > 0 && list.every((item) => /^\d{1,9}$/.test(item)),
      phrase('must be numbers with commas, such as 0,1,2', 'debe ser números con comas, como 0,1,2'),
    )
    .transform((list) => [...new Set(list.map(Number))].sort((a, b) => a - b))
    .optional()
    .describe(
      'Reads only these partitions, such as `0,1,2`. Every member of the group must list the same ones.',
    ),
  maxPollRecords: integer(1)
    .default(500)
    .describe('The most records that the route processes at once, over all partitions.'),
  concurrentKeys: integer(1, 1_000)
    .default(1)
    .describe(
      'How many records of one partition may be processed at once. Records with the same key still run in order.',
    ),
  autoCommitIntervalMs: time(1)
    .default(100)
    .describe('How often the offsets of processed records are committed.'),
  isolationLevel: oneOf('read_uncommitted', 'read_committed')
    .default('read_uncommitted')
    .describe('`read_committed` leaves out the records of aborted transactions.'),
  sessionTimeoutMs: time(1)
    .default(45_000)
    .describe('How long after its last heartbeat a member loses its partitions.'),
  heartbeatIntervalMs: time(1)
    .default(3_000)
    .describe('How often the consumer sends a heartbeat to its group.'),
  consumerRequestTimeoutMs: time(1).default(30_000).describe('How long a broker has to answer a consumer.'),
  fetchMinBytes: size()
    .default(1)
    .describe('The fewest bytes that a broker gathers before it answers a fetch.'),
  fetchWaitMaxMs: time(1).default(500).describe('The longest that a broker waits to gather `fetchMinBytes`.'),
  fetchMaxBytes: size()
    .default(52_428_800)
    .describe('The most bytes to fetch ahead of the route, over all partitions.'),
  maxPartitionFetchBytes: size()
    .default(1_048_576)
    .describe('The most bytes to fetch ahead of the route in one partition.'),
  keyDeserializer: serializer('Deserializer'),
  valueDeserializer: serializer('Deserializer'),
};

const honoured = z.strictObject({ ...connection, ...security, ...producer, ...consumer });

export type KafkaOptions = z.output<typeof honoured>;

export const kafkaOptions = honoured.extend(unhonouredOptions) as z.ZodType as z.ZodType<KafkaOptions>;

/** Endpoints for which this is the same can share their connections and their batches. */
export function senderKeyOf(options: KafkaOptions): string {
  const { compressionCodec, requestTimeoutMs, bufferMemorySize } = options;
  const names = Object.keys({ ...connection, ...security }).filter((name) => name !== 'topic');
  const shared = names.map((name) => options[name as keyof KafkaOptions]);
  return JSON.stringify([shared, compressionCodec, requestTimeoutMs, bufferMemorySize]);
}

/** The wait after so many failed requests in a row. */
export function retryDelay({ retryBackoffMs, retryBackoffMaxMs }: KafkaOptions, failures: number): number {
  return Math.min(retryBackoffMs * 2 ** (failures - 1), retryBackoffMaxMs);
}
