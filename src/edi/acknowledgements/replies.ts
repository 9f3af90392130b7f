// Reads a partner's 997, 999 or TA1 into what it says of the file of ours that it answers.
import { read997, readTa1, readUnnamed, type Acknowledgement } from '../../formats/x12/acknowledgements.js';
import type { Agreement } from '../../formats/x12/envelope.js';
import type { Group, Interchange, Segment, TransactionSet } from '../../formats/x12/model.js';
import { isBetween, isExactlyBetween, type InterchangeIds } from '../interchange-ids.js';
import { idOf } from '../partner.js';

/** One 997, 999 or TA1, with the sender and receiver of the file that it answers. */
export interface Reply extends InterchangeIds {
  /** What it says of each set that it names or, if it names none, of the whole file. */
  statements: [Acknowledgement, ...Acknowledgement[]];
  /** What it implies for so many sets of that file that it does not name. */
  implied(count: number): Acknowledgement;
}

/**
 * Works out the sender and receiver of the file that an acknowledgement answers. Control numbers are unique only within
 * such a pair, and start again under new ids, so an exact match among the `knownPairs` comes first.
 *
 * Otherwise qualifiers and letter case are ignored, and the ids of either the ISA or the GS may match, since partners
 * are careless with the former and networks rewrite the ISA. If nothing matches, the ids are returned as written, so
 * that the answer cannot settle this partner's file of the same number.
 */
export function pairOf(
  ours: Agreement,
  knownPairs: InterchangeIds[],
  interchange: Interchange,
  group?: Group,
): InterchangeIds {
  const written = { sender: idOf(interchange.receiver), receiver: idOf(interchange.sender) };
  if (knownPairs.some((pair) => isExactlyBetween(interchange, pair))) return written;
  const same = (one: string | undefined, other: string): boolean =>
    one?.toUpperCase() === other.toUpperCase();
  const isOurs =
    (same(interchange.receiver.id, ours.sender.id) && same(interchange.sender.id, ours.receiver.id)) ||
    (same(group?.receiver, ours.groupSender ?? ours.sender.id) &&
      same(group?.sender, ours.groupReceiver ?? ours.receiver.id));
  if (isOurs) return { sender: idOf(ours.sender), receiver: idOf(ours.receiver) };
  return knownPairs.find((pair) => isBetween(interchange, pair)) ?? written;
}

/** Throws if it cannot be understood. */
export function replyOfSet(set: TransactionSet, pair: InterchangeIds): Reply {
  const statements = read997(set) as Reply['statements'];
  return { ...pair, statements, implied: (count) => readUnnamed(set, statements, count) };
}

/** Throws if it cannot be understood. */
export function replyOfTa1(ta1: Segment, pair: InterchangeIds): Reply {
  const statement = readTa1(ta1);
  return { ...pair, statements: [statement], implied: () => statement };
}
