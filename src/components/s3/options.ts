import { z } from 'zod';
import { unsupported } from '../../engine/steps/shared-options.js';
import { byteSize, duration, flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { idleShape } from '../triggers/batches.js';
import { durableShape, pollingShape } from '../triggers/poll-schedule.js';

const MIB = 1024 ** 2;

export const OPERATIONS = [
  'getObject',
  'getObjectRange',
  'headObject',
  'listObjects',
  'copyObject',
  'deleteObject',
  'deleteObjects',
  'createDownloadLink',
  'createUploadLink',
  'listBuckets',
  'headBucket',
  'createBucket',
  'deleteBucket',
] as const;

/** A switch of Camel's that loads while it is off. */
function onlyOff(advice: string, spanish: string): z.ZodOptional<z.ZodType<boolean>> {
  return flag()
    .refine((isOn) => !isOn, phrase(`is not supported: ${advice}`, `no se admite: ${spanish}`))
    .optional()
    .describe(`It can only be \`false\`: ${advice}.`);
}

const PROFILE = [
  'set useDefaultCredentialsProvider, and name the profile in AWS_PROFILE',
  'pon useDefaultCredentialsProvider, y nombra el perfil en AWS_PROFILE',
] as const;
const noProxy = unsupported(
  'name a gateway in uriEndpointOverride',
  'nombra una pasarela en uriEndpointOverride',
);
const noClient = unsupported("give the endpoint's own options", 'indica las opciones del propio endpoint');
const DOWNLOADED = noEffectSince(
  'an object is downloaded before its route starts.',
  'un objeto se descarga antes de que empiece su ruta.',
);

const connectionShape = {
  bucketNameOrArn: text().describe('The bucket.'),
  region: text()
    .optional()
    .describe("The bucket's region. It is required unless `useDefaultCredentialsProvider` is set."),
  accessKey: text().optional().describe("The access key's id."),
  secretKey: text().optional().describe('The secret access key. In a URI, wrap it in `RAW(...)`.'),
  sessionToken: text().optional().describe('The token of temporary credentials.'),
  useSessionCredentials: flag().default(false).describe('Whether `sessionToken` is required.'),
  useDefaultCredentialsProvider: flag()
    .default(false)
    .describe("Whether the SDK looks for credentials in the environment, its files, and the machine's role."),
  overrideEndpoint: flag()
    .default(false)
    .describe('Whether to connect to `uriEndpointOverride` instead of Amazon S3.'),
  uriEndpointOverride: text()
    .optional()
    .describe('The URL of an S3-compatible server. It requires `overrideEndpoint`.'),
  forcePathStyle: flag()
    .default(false)
    .describe("Whether the bucket goes in the URL's path, and not in its host."),
  autoCreateBucket: flag().default(false).describe('Whether a missing bucket is made at its first use.'),
  timeout: duration(1)
    .default(30_000)
    .describe('The time limit, in milliseconds, for connecting, and for a request that makes no progress.'),
  maxConnections: integer(1).default(60).describe('How many connections may be open at once.'),
  useProfileCredentialsProvider: onlyOff(...PROFILE),
  profileCredentialsName: unsupported(...PROFILE),
  trustAllCertificates: onlyOff(
    'name the authority in NODE_EXTRA_CA_CERTS',
    'nombra la autoridad en NODE_EXTRA_CA_CERTS',
  ),
  pojoRequest: onlyOff('use the headers', 'usa los encabezados'),
  policy: unsupported("set the bucket's policy where it is made", 'pon la política del bucket donde se crea'),
  proxyHost: noProxy,
  proxyPort: noProxy,
  proxyProtocol: noProxy,
  amazonS3Client: noClient,
  amazonS3Presigner: noClient,
};

const readingShape = {
  prefix: text().optional().describe('Only the keys that start with this are polled or listed.'),
  delimiter: text()
    .optional()
    .describe('Skips the keys that contain this text after `prefix`. Use `/` to skip subfolders.'),
  ignoreBody: flag()
    .default(false)
    .describe("Whether to skip the download, so that a polled message has the object's headers and no body."),
  maxFileSize: byteSize()
    .optional()
    .describe(
      'The largest object to read, in bytes. A larger one fails unread. If unset, an object may have any size, but a step that needs all of it in memory fails above 64 MiB.',
    ),
  localWorkDirectory: text()
    .optional()
    .describe(
      'The local folder that objects over 64 MiB are downloaded to. Default: `spool` under `ARRIERO_DATA`.',
    ),
  includeBody: flag().optional().describe(DOWNLOADED).meta({ alreadySo: 'true' }),
  autocloseBody: flag().optional().describe(DOWNLOADED).meta({ alreadySo: 'true' }),
};

const consumerShape = {
  ...pollingShape,
  ...idleShape,
  ...durableShape,
  fileName: text().optional().describe('The one key to poll for.'),
  maxMessagesPerPoll: integer()
    .default(10)
    .describe('The most objects that one poll reads. 0 or less means 1,000.'),
  includeFolders: flag()
    .default(true)
    .describe('Whether an empty object whose key ends in `/` is a message.'),
  deleteAfterRead: flag()
    .default(true)
    .describe(
      'Whether an object is deleted once its route has ended well. One that stays is read again and again.',
    ),
  moveAfterRead: flag()
    .default(false)
    .describe(
      'Whether an object is copied to `destinationBucket` after its route succeeds. `deleteAfterRead` decides whether the original is then deleted.',
    ),
  destinationBucket: text().optional().describe('The bucket that `moveAfterRead` copies objects to.'),
  destinationBucketPrefix: text()
    .default('')
    .describe("What the copy's key starts with. It may hold Simple."),
  destinationBucketSuffix: text().default('').describe("What the copy's key ends with. It may hold Simple."),
  removePrefixOnMove: flag().default(false).describe("Whether the copy's key leaves out `prefix`."),
  doneFileName: unsupported(
    'an object appears only when it is whole. For a set of them, poll for the done file with fileName',
    'un objeto solo aparece cuando está completo. Para un conjunto, sondea el archivo de fin con fileName',
  ),
};

const producerShape = {
  operation: oneOf(...OPERATIONS)
    .optional()
    .describe(
      'The operation to perform. The header `CamelAwsS3Operation` overrides it. With neither, the body is uploaded.',
    ),
  keyName: text()
    .optional()
    .describe(
      "The object's key, which may hold Simple expressions. The header `CamelAwsS3Key` overrides it.",
    ),
  partSize: byteSize()
    .refine((size) => size >= 5 * MIB, phrase('must be 5MiB or more', 'debe ser 5MiB o más'))
    .default(25 * MIB)
    .describe(
      'The size of each part of a multipart upload, in bytes, and at least 5 MiB. A body up to this size goes in one request.',
    ),
  multiPartUpload: flag()
    .optional()
    .describe(
      noEffectSince(
        'a body over `partSize` always goes in parts.',
        'un cuerpo mayor que `partSize` siempre va en partes.',
      ),
    )
    .meta({ alreadySo: 'true' }),
  conditionalWritesEnabled: flag().default(false).describe('Whether an upload fails if its key is taken.'),
  storageClass: text()
    .optional()
    .describe('The storage class of uploaded objects. The header `CamelAwsS3StorageClass` overrides it.'),
  useSSES3: flag().default(false).describe("Whether what is written is encrypted with S3's own keys."),
  useAwsKMS: flag().default(false).describe('Whether written objects are encrypted with an AWS KMS key.'),
  awsKMSKeyId: text().optional().describe('With `useAwsKMS`, the id of the KMS key.'),
  useCustomerKey: onlyOff('use useAwsKMS, or the format pgp', 'usa useAwsKMS, o el formato pgp'),
  deleteAfterWrite: onlyOff(
    'set delete=true on the "file:" that reads it',
    'pon delete=true en el "file:" que lo lee',
  ),
  streamingUploadMode: onlyOff(
    "it holds messages in memory. Join them with a channel's batch",
    'guarda los mensajes en memoria. Únelos con el lote de un canal',
  ),
};

export const s3Options = z.strictObject({
  ...connectionShape,
  ...readingShape,
  ...consumerShape,
  ...producerShape,
});
export type S3Options = z.output<typeof s3Options>;
