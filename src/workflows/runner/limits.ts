import { illegalArgument } from '../../engine/errors.js';

export const MAX_DATA_BYTES = 1024 * 1024;
const NAME = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

export function isName(name: string): boolean {
  return NAME.test(name);
}

export function checkName(name: string, whose: string): void {
  if (isName(name)) return;
  const message = `The name of ${whose} must have 1 to 200 characters, and no control character.`;
  throw illegalArgument(message, { blame: 'invalid' });
}

export function checkSize(json: string): void {
  if (Buffer.byteLength(json) <= MAX_DATA_BYTES) return;
  const message = 'A workflow takes up to 1 MiB of data. Store it elsewhere, and pass its key.';
  throw illegalArgument(message, { blame: 'invalid' });
}
