import { messageOf } from '../../engine/errors.js';
import { read997, readTa1, type Acknowledgement } from '../../formats/x12/acknowledgements.js';
import type { Agreement } from '../../formats/x12/envelope.js';
import { quoted } from '../../formats/x12/errors.js';
import type { Group, Interchange } from '../../formats/x12/model.js';
import { readX12 } from '../../formats/x12/reader.js';
import { idOf } from '../outbox.js';

/** With the ids of the file that it answers, as `edi_envio` has them. */
export interface Answer extends Acknowledgement {
  sender: string;
  receiver: string;
}

/** A file from the partner, and what could be made of it. */
export interface Receipt {
  name: string;
  bytes: Buffer;
  answers: Answer[];
  /** Why some or all of it was not understood. */
  fault?: string | undefined;
}

/**
 * Partners are loose with qualifiers and letter case, and networks rewrite the ISA, so either envelope's ids will
 * do. An answer between other ids keeps them, and cannot settle this partner's file of the same number.
 */
function pairOf(
  ours: Agreement,
  interchange: Interchange,
  group?: Group,
): Pick<Answer, 'sender' | 'receiver'> {
  const same = (one: string | undefined, other: string): boolean =>
    one?.toUpperCase() === other.toUpperCase();
  const isOurs =
    (same(interchange.receiver.id, ours.sender.id) && same(interchange.sender.id, ours.receiver.id)) ||
    (same(group?.receiver, ours.groupSender ?? ours.sender.id) &&
      same(group?.sender, ours.groupReceiver ?? ours.receiver.id));
  return isOurs
    ? { sender: idOf(ours.sender), receiver: idOf(ours.receiver) }
    : { sender: idOf(interchange.receiver), receiver: idOf(interchange.sender) };
}

/** Within sound envelopes, one faulty 997 does not spoil the others. */
export function receiptOf(name: string, bytes: Buffer, agreement: Agreement): Receipt {
  const receipt: Receipt = { name, bytes, answers: [] };
  function tolerating<T>(read: () => T[]): T[] {
    try {
      return read();
    } catch (error) {
      receipt.fault ??= messageOf(error);
      return [];
    }
  }
  function add(read: () => Acknowledgement[], interchange: Interchange, group?: Group): void {
    const pair = pairOf(agreement, interchange, group);
    for (const acknowledgement of tolerating(read)) receipt.answers.push({ ...acknowledgement, ...pair });
  }

  for (const interchange of tolerating(() => readX12(bytes))) {
    for (const ta1 of interchange.acknowledgements) add(() => [readTa1(ta1)], interchange);
    for (const group of interchange.groups) {
      for (const set of group.sets) {
        if (set.id === '997') add(() => read997(set), interchange, group);
        else receipt.fault ??= `It holds a set ${quoted(set.id)}, and only 997s and TA1s are read here.`;
      }
    }
  }
  if (receipt.answers.length === 0) receipt.fault ??= 'It holds no 997 and no TA1.';
  return receipt;
}
