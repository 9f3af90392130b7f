import { illegalArgument, messageOf } from '../../engine/errors.js';
import { checkedSize } from '../machine/data/state-error.js';

const NAME = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

export function isName(name: string): boolean {
  return NAME.test(name);
}

export function checkName(name: string, whose: string): void {
  if (isName(name)) return;
  const message = `The name of ${whose} must have 1 to 200 characters, and no control character.`;
  throw illegalArgument(message, { blame: 'invalid' });
}

/** Refuses at the door what the machine would refuse later, when nobody is left to tell. */
export function checkSize(data: unknown, what: string): void {
  try {
    checkedSize(data, what);
  } catch (error) {
    throw illegalArgument(messageOf(error), { blame: 'invalid' });
  }
}
