// A failure meets one error handler, the nearest. The steps and routes around that one only let it pass.
import { asError, causesOf } from '../errors.js';
import type { Exchange } from '../exchange.js';

/** Where `${exception}` finds the error. */
export const CAUGHT = 'CamelExceptionCaught';

/** By message, with its copies, because one error may fail a whole batch of messages. */
const settled = new WeakMap<Exchange, WeakSet<Error>>();

export function settle({ root }: Exchange, thrown: unknown): Error {
  const error = asError(thrown);
  settled.set(root, (settled.get(root) ?? new WeakSet()).add(error));
  return error;
}

export function isSettled({ root }: Exchange, error: Error): boolean {
  const errors = settled.get(root);
  return errors !== undefined && causesOf(error).some((cause) => errors.has(cause));
}
