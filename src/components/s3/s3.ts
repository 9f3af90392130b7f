import { defineComponent, type BuildContext, type ComponentDefinition } from '../../engine/definitions.js';
import { coded, mistake } from '../../message/coded.js';
import type { Pollers } from '../triggers/pollers.js';
import { pollingReceiver } from '../triggers/receivers.js';
import { S3Consumer } from './consumer.js';
import { compileDisposal } from './disposal.js';
import { s3Options, type S3Options } from './options.js';
import { s3Producer } from './producer.js';
import { isBucketName, type Endpoint } from './request.js';
import { serverOf } from './server.js';

function checkOptions({ bucketNameOrArn, useAwsKMS, useSSES3, awsKMSKeyId }: S3Options): void {
  if (!isBucketName(bucketNameOrArn)) {
    throw mistake(
      'invalid-uri',
      'Write only the bucket\'s name after "aws2-s3:". A folder goes in "prefix" or "keyName".',
      'Escribe solo el nombre del bucket después de "aws2-s3:". Una carpeta va en "prefix" o "keyName".',
    );
  }
  if (useAwsKMS ? useSSES3 : awsKMSKeyId) {
    throw mistake(
      'conflicting-options',
      'To encrypt with KMS, set "useAwsKMS" and leave "useSSES3" out.',
      'Para cifrar con KMS, pon "useAwsKMS" y quita "useSSES3".',
    );
  }
}

export function s3(pollers: Pollers, spoolFolder: string): ComponentDefinition {
  async function endpointOf(given: S3Options, context: BuildContext): Promise<Endpoint> {
    const options = {
      ...given,
      bucketNameOrArn: given.bucketNameOrArn.replace(/^arn:[\w-]+:s3:::/, ''),
      localWorkDirectory: given.localWorkDirectory ?? spoolFolder,
    };
    checkOptions(options);
    return { options, server: await serverOf(options, context) };
  }

  async function consumerOf(endpoint: Endpoint, context: BuildContext): Promise<S3Consumer> {
    return new S3Consumer(endpoint, await compileDisposal(endpoint, context), context);
  }

  return defineComponent({
    name: 'aws2-s3',
    description:
      'Writes, reads, lists, copies and deletes the objects of an S3 bucket. In `from`, it starts a route with each object, and then deletes it.',
    guarantee:
      'An object is read at least once. It is moved or deleted only after its route has ended well, and not if it was replaced meanwhile. An upload ends when the server has the whole object, and a failed one leaves no part of it under the key.',
    example: `
- from:
    uri: aws2-s3:orders
    parameters:
      region: us-east-1
      accessKey: '{{env:S3_ACCESS_KEY}}'
      secretKey: '{{env:S3_SECRET_KEY}}'
      prefix: in/
      moveAfterRead: true
      destinationBucket: orders
      destinationBucketPrefix: done/
      delay: 30s
      durable: true
    steps:
      - to: file:inbox?fileName=\${header.CamelAwsS3Key}`,
    path: ['bucketNameOrArn'],
    options: s3Options,
    allowsDryRun: true,

    producer: async (given, context) => s3Producer(await endpointOf(given, context), context),

    async receiver(given, context) {
      const consumer = await consumerOf(await endpointOf(given, context), context);
      if (given.durable) {
        context.afterLoad(() =>
          coded(
            'no-effect',
            '"durable" has an effect only in "from".',
            '"durable" solo tiene efecto en "from".',
          ),
        );
      }
      return pollingReceiver((asking) => consumer.receive(asking), given, context);
    },

    async consumer(given, route, context) {
      const endpoint = await endpointOf(given, context);
      const consumer = await consumerOf(endpoint, context);
      const { bucketNameOrArn: bucket, fileName, prefix = '' } = endpoint.options;
      const subject = `s3://${bucket}/${fileName ?? prefix}`;
      const leaseName = (): string => `aws2-s3:${route.id}:${subject}`;
      return pollers.create(
        { ...given, subject, route, leaseName, poll: (poll) => consumer.poll(poll) },
        context,
      );
    },
  });
}
