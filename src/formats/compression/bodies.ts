// What the compressed formats share: a body as chunks, and the limits on what comes out of one.
import { resolve } from 'node:path';
import { z } from 'zod';
import type { BuildContext } from '../../engine/definitions.js';
import { byteSize } from '../../environment/options.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { FileBody } from '../../message/file-body.js';
import { retainFor, spool, type Spooling } from '../../message/spool.js';
import { StreamedText } from '../../message/streamed-body.js';
import { textsOf } from '../../message/text-stream.js';
import { toBytes } from '../../message/values.js';

export const ZIP_EXCEPTION = 'java.util.zip.ZipException';

/** In bytes. As in Camel, -1 lifts the limit. */
export function maxDecompressedSize(unlessSaid: number): z.ZodType<number> {
  return z
    .preprocess((value) => (String(value) === '-1' ? Number.MAX_SAFE_INTEGER : value), byteSize())
    .default(unlessSaid)
    .describe('The largest total size after decompression, in bytes. -1 means no limit.');
}

export const inflationShape = {
  maxDecompressedSize: maxDecompressedSize(1024 ** 3),
  maxFileSize: byteSize()
    .optional()
    .describe(
      'The largest decompressed result, in bytes, that a later step may load into memory whole. Default: 64 MiB.',
    ),
};

export function tooLarge(subject: string, limit: number): RouteError {
  const message = `${subject} holds over ${limit} bytes once inflated. If that is meant, raise "maxDecompressedSize"`;
  return new RouteError('java.io.IOException', message, { blame: 'invalid' });
}

export function malformed(message: string, javaClass = ZIP_EXCEPTION): RouteError {
  return new RouteError(javaClass, message, { blame: 'malformed' });
}

export function spoolFolderOf({ environment }: BuildContext): string {
  return resolve(environment.ARRIERO_DATA || '.arriero', 'spool');
}

/** The body's bytes, with a large file left on disk. */
export function bytesOf(exchange: Exchange): Buffer | FileBody {
  const { content } = exchange;
  if (content instanceof FileBody) return content;
  if (content === null)
    throw malformed('There is no body to convert', 'org.apache.camel.InvalidPayloadException');
  return toBytes(exchange.body);
}

/** The body's bytes in chunks that may be kept. */
export async function* chunksOfBody(exchange: Exchange): AsyncGenerator<Buffer> {
  const { content } = exchange;
  if (content instanceof StreamedText) {
    for await (const text of textsOf(content)) yield Buffer.from(text);
    return;
  }
  const bytes = bytesOf(exchange);
  if (Buffer.isBuffer(bytes)) yield bytes;
  else for await (const chunk of bytes.chunks()) yield Buffer.from(chunk);
}

/** Makes a body that lasts as long as the exchange. It gives up if the exchange does. */
export async function spoolFor(
  exchange: Exchange,
  chunks: AsyncIterable<Buffer>,
  spooling: Spooling,
): Promise<Buffer | FileBody> {
  async function* whileWanted(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      exchange.signal?.throwIfAborted();
      yield chunk;
    }
  }
  const content = await spool(whileWanted(), spooling);
  retainFor(exchange, content);
  return content;
}
