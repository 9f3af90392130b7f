import { createHmac } from 'node:crypto';
import type { Surroundings } from './protocol.js';

/** Bytes that are fixed for one execution and purpose, and that nobody without its seed can tell. */
export function derive({ seed }: Surroundings, purpose: string): Buffer {
  return createHmac('sha256', seed).update(purpose).digest();
}

/** A token names its execution, so that whoever answers needs nothing else. */
export function tokenOf(surroundings: Surroundings, visit: number): string {
  const { workflow, name } = surroundings;
  return [Buffer.from(workflow), Buffer.from(name), derive(surroundings, `token ${visit}`)]
    .map((bytes) => bytes.toString('base64url'))
    .join('.');
}

/** The execution that a token claims to belong to. Only `advance` can tell whether it is genuine. */
export function executionOfToken(token: string): { workflow: string; name: string } | undefined {
  if (!/^[\w-]+\.[\w-]+\.[\w-]{43}$/.test(token)) return undefined;
  const [workflow = '', name = ''] = token
    .split('.', 2)
    .map((part) => Buffer.from(part, 'base64url').toString());
  return { workflow, name };
}
