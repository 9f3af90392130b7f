import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { ValueMap } from '../../../message/values.js';
import { Refusal } from '../reply.js';

interface SchemeOptions {
  /** At least one, and none empty. Any of them verifies, and the first signs. */
  secrets: readonly [string, ...string[]];
  /** In milliseconds. */
  tolerance: number;
  publicUrl?: string | undefined;
  signatureHeader?: string | undefined;
  encoding?: 'hex' | 'base64' | 'base64url' | undefined;
  algorithm?: 'sha1' | 'sha256' | 'sha384' | 'sha512' | undefined;
  prefix?: string | undefined;
  timestampHeader?: string | undefined;
  timestampField?: string | undefined;
}

export interface SignedRequest {
  headers: IncomingHttpHeaders;
  /** The path and query, untouched. */
  url?: string | undefined;
}

interface MessageToSign {
  url: string;
  body: Buffer;
  contentType: string;
  id: string;
  /** Unix seconds. */
  timestamp: number;
}

interface Signature {
  headers: Record<string, string>;
  /** The address to send the request to, if signing changed it. */
  url?: string;
}

export interface Signer {
  /** Throws a 401 unless the request is the sender's. `body` is the bytes as they arrived. */
  verify(request: SignedRequest, body: Buffer): void;
  sign(message: MessageToSign): Signature;
  /**
   * Called with the decoded body once its signature is verified. It may refuse the body, or return the text that
   * answers a handshake.
   */
  inspect?(text: string, form: ValueMap | undefined): string | undefined;
  /** The headers in which the sender may give its event's id. */
  idHeaders?: readonly string[];
}

/** Runs at load, and throws if the options cannot work. No message may hold a secret or a right signature. */
export type Scheme = (options: SchemeOptions) => Signer;

export class BadSignature extends Refusal {
  constructor(
    readonly fault: 'signature missing' | 'signature wrong' | 'timestamp unreadable',
    detail: string,
    headers?: Record<string, string>,
  ) {
    super(401, detail, headers);
  }
}

/** The refusal for a request whose signature is right, but whose timestamp is too far from now. */
export class StaleTimestamp extends Refusal {
  constructor(
    readonly fault: `timestamp in the ${'past' | 'future'}`,
    detail: string,
  ) {
    super(401, detail);
  }
}

export function requiredHeader({ headers }: SignedRequest, name: string, alias = name): string {
  const value = headers[name] ?? headers[alias];
  if (typeof value === 'string' && value !== '') return value;
  throw new BadSignature('signature missing', `The request is not signed: it has no ${name} header.`);
}

/** Node reads header bytes as Latin-1, so a `lead` made of headers gives back the bytes that were signed. */
export function hmacOf(key: string | Buffer, lead: string, body: Buffer, algorithm = 'sha256'): Buffer {
  return createHmac(algorithm, key).update(lead, 'latin1').update(body).digest();
}

/** Each comparison takes the same time wherever the two differ. Only the length, which is public, ends it sooner. */
export function checkSignature(given: readonly string[], expected: readonly string[]): void {
  for (const right of expected) {
    const rightBytes = Buffer.from(right);
    for (const candidate of given) {
      const bytes = Buffer.from(candidate);
      if (bytes.length === rightBytes.length && timingSafeEqual(bytes, rightBytes)) return;
    }
  }
  throw new BadSignature(
    'signature wrong',
    'The signature does not match. Sign the exact bytes sent, with the shared secret.',
  );
}

/** Refuses a time, in Unix seconds, that is too far from now in either direction. */
export function checkTimestamp(seconds: string, tolerance: number): void {
  if (!/^\d{1,15}$/.test(seconds))
    throw new BadSignature('timestamp unreadable', 'The timestamp must be whole Unix seconds.');
  const age = Math.floor(Date.now() / 1000) - Number(seconds);
  if (Math.abs(age) * 1000 <= tolerance) return;
  const side = age > 0 ? 'past' : 'future';
  throw new StaleTimestamp(
    `timestamp in the ${side}`,
    `The timestamp is over ${tolerance / 1000} s in the ${side}. Check the sender's clock.`,
  );
}
