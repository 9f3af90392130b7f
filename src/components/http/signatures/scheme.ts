import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Refusal } from '../reply.js';

export interface SchemeOptions {
  /** Never empty. */
  secret: string;
  /** In milliseconds. */
  tolerance: number;
}

/** Throws a 401 Refusal unless the request is the sender's. `body` is the bytes as they arrived. */
export type Verifier = (request: IncomingMessage, body: Buffer) => void;

/** Runs at load, and throws if the options cannot work. No message may hold a secret or a right signature. */
export type Scheme = (options: SchemeOptions) => Verifier;

export function requiredHeader({ headers }: IncomingMessage, name: string): string {
  const value = headers[name];
  if (typeof value === 'string' && value !== '') return value;
  throw new Refusal(401, `The request is not signed: it has no ${name} header.`);
}

/** Takes the same time wherever they differ. Only the length, which is public, can end it sooner. */
export function isSameSignature(given: string, expected: Buffer): boolean {
  const bytes = Buffer.from(given, 'latin1');
  return bytes.length === expected.length && timingSafeEqual(bytes, expected);
}

/** Refuses a time, in Unix seconds, that is too far from now in either direction. */
export function checkTimestamp(seconds: string, tolerance: number): void {
  if (!/^\d{1,15}$/.test(seconds)) throw new Refusal(401, 'The timestamp must be whole Unix seconds.');
  const age = Math.floor(Date.now() / 1000) - Number(seconds);
  if (Math.abs(age) * 1000 <= tolerance) return;
  const side = age > 0 ? 'past' : 'future';
  throw new Refusal(
    401,
    `The timestamp is over ${tolerance / 1000} s in the ${side}. Check the sender's clock.`,
  );
}
