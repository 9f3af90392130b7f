import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { codeOf } from '../../engine/errors.js';
import { Refusal } from './reply.js';
import { GZIP } from './wire-headers.js';

const inflate = promisify(gunzip);

function tooLarge(limit: number, what = 'The body'): Refusal {
  return new Refusal(413, `${what} is over the limit of ${limit} bytes.`);
}

function cutShort(): Refusal {
  return new Refusal(400, 'The request ended before its body did.');
}

/** The bytes as they were sent. Past the limit it rejects at once, and keeps nothing. */
export function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > limit) return reject(tooLarge(limit));
    // A sender that left while an earlier guard waited will raise no event.
    if (request.destroyed) return reject(cutShort());
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer): void => {
      size += chunk.length;
      if (size <= limit) return void chunks.push(chunk);
      request.off('data', take).pause();
      chunks.length = size = 0;
      reject(tooLarge(limit));
    };
    request.on('data', take);
    request.on('end', () => resolve(chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks)));
    request.on('error', () => reject(cutShort()));
  });
}

/** Undoes a Content-Encoding, holding no more than the limit. */
export async function inflated(bytes: Buffer, contentEncoding: string, limit: number): Promise<Buffer> {
  if (/^(identity)?$/i.test(contentEncoding)) return bytes;
  if (!GZIP.test(contentEncoding)) {
    throw new Refusal(415, 'Content-Encoding must be gzip, or absent.', { 'accept-encoding': 'gzip' });
  }
  try {
    return await inflate(bytes, { maxOutputLength: limit });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(limit, 'The inflated body');
    throw new Refusal(400, 'The body is not valid gzip: it is damaged or cut short.');
  }
}
