// Keeps a partner's acknowledgements, and ties each new one to the file of ours, or the set in it, that it answers.
import { createHash } from 'node:crypto';
import type { PoolClient } from 'pg';
import type { Acknowledgement } from '../../formats/x12/acknowledgements.js';
import { recordable } from '../../ledger/dispatch/outcome.js';
import { column, scanIn } from '../../storage/sql.js';
import type { InterchangeIds } from '../interchange-ids.js';
import { chooseVerdicts } from '../sql/choose-verdicts.js';
import { findListControls } from '../sql/find-list-controls.js';
import { findListedSets, type ListedSetRow } from '../sql/find-listed-sets.js';
import { storeAnswers } from '../sql/store-answers.js';
import type { Reply } from './replies.js';

/** `listed` is the set that it answers, in a file that was made from a list. */
type Answer = Acknowledgement & InterchangeIds & { listed?: ListedSetRow };

function storable(text: string | undefined): string | null {
  return text === undefined || text === '' ? null : recordable(text);
}

function withoutZeros(control: string | undefined): string | undefined {
  return control?.replace(/^0+/, '');
}

/** The fingerprint leaves out the envelope and leading zeros, so the same answer in a new file counts as a repeat. */
function rowOf(answer: Answer, recibo: string): object {
  const verdict = answer.accepted ? 'confirmada' : 'rechazada';
  const content = {
    tipo: answer.kind,
    emisor: storable(answer.sender),
    receptor: storable(answer.receiver),
    control: answer.control,
    grupo: storable(answer.functionalId),
    conjunto: storable(answer.set),
    codigo: answer.code,
    veredicto: answer.accepted === undefined ? null : verdict,
    motivo: storable(answer.reason),
  };
  const huella = createHash('sha256')
    .update(JSON.stringify([content, withoutZeros(answer.setControl)]))
    .digest('hex');
  const matching = { control_conjunto: storable(answer.setControl), group_rejected: answer.isGroupRejected };
  return {
    ...content,
    ...matching,
    recibo,
    huella,
    envio: answer.listed?.file,
    posicion: answer.listed?.position,
  };
}

function answersOf({ sender, receiver, statements }: Reply): Answer[] {
  return statements.map((statement) => ({ ...statement, sender, receiver }));
}

/** Gives an answer for each set of a list, since each may be another operation's. */
function answersToList(reply: Reply, sets: ListedSetRow[]): Answer[] {
  const { sender, receiver, statements } = reply;
  const byControl = new Map(sets.map((set) => [withoutZeros(set.control), set]));
  const named = answersOf(reply)
    .filter(({ setControl }) => setControl !== undefined)
    .map((answer) => {
      const listed = byControl.get(withoutZeros(answer.setControl));
      return listed && listed.set === answer.set ? { ...answer, listed } : answer;
    });
  const isNamed = new Set(named.map(({ listed }) => listed));
  const others = sets.filter((set) => !isNamed.has(set));
  const implied = reply.implied(others.length);
  // Some partners answer a group with a 997 for each set. Being left out of one does not undo what another has said.
  const isLeftOut = named.length > 0 && !statements[0].isGroupRejected && !implied.accepted;
  const unnamed = others
    .filter(({ isAnswered }) => !(isLeftOut && isAnswered))
    .map((listed) => ({ ...implied, sender, receiver, set: listed.set, setControl: listed.control, listed }));
  return [...named, ...unnamed];
}

/** Stores what the replies of one of the partner's files say, in their order. */
export async function storeReplies(
  client: PoolClient,
  bean: string,
  receipt: string,
  replies: Reply[],
): Promise<void> {
  async function store(answers: Answer[]): Promise<void> {
    if (answers.length === 0) return;
    const rows = JSON.stringify(answers.map((answer) => rowOf(answer, receipt)));
    const answered = await scanIn(client, storeAnswers({ bean, answers: rows }));
    await scanIn(client, chooseVerdicts({ files: [...new Set(column(answered, 'file'))] }));
  }

  const subjects = replies.map(({ sender, receiver, statements: [{ control, functionalId }] }) => ({
    sender: recordable(sender),
    receiver: recordable(receiver),
    control,
    functionalId: storable(functionalId) ?? undefined,
  }));
  const [senders, receivers] = [column(subjects, 'sender'), column(subjects, 'receiver')];
  const found = await scanIn(
    client,
    findListControls({ senders, receivers, controls: column(subjects, 'control') }),
  );
  const lists = new Set(column(found, 'control'));

  const plain: Answer[][] = [];
  for (const [index, subject] of subjects.entries()) {
    const reply = replies[index] as Reply;
    const sets = lists.has(subject.control) ? await scanIn(client, findListedSets(subject)) : [];
    if (sets.length === 0) plain.push(answersOf(reply));
    else await store([...plain.splice(0).flat(), ...answersToList(reply, sets)]);
  }
  await store(plain.flat());
}
