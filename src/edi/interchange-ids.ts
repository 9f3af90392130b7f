// Whether an interchange from a partner is between a given pair of ids.
import type { Interchange } from '../formats/x12/model.js';
import { idOf } from './partner.js';

/** Each is `qualifier:id`, as in a file of ours, so `sender` is our id. */
export interface InterchangeIds {
  sender: string;
  receiver: string;
}

/** Partners are careless with qualifiers and letter case, so those do not count. */
export function isSameId({ id }: Interchange['sender'], qualified: string): boolean {
  return id.toUpperCase() === qualified.slice(qualified.indexOf(':') + 1).toUpperCase();
}

export function isBetween({ sender, receiver }: Interchange, pair: InterchangeIds): boolean {
  return isSameId(sender, pair.receiver) && isSameId(receiver, pair.sender);
}

export function isExactlyBetween({ sender, receiver }: Interchange, pair: InterchangeIds): boolean {
  return idOf(sender) === pair.receiver && idOf(receiver) === pair.sender;
}
