// `arriero partner read`: a file, an interchange, a set or an answer.
import { Argument, type Command } from 'commander';
import type { RevealedInterchange } from '../../../admin/api/edi/interchanges.controller.js';
import type { RevealedReceived } from '../../../admin/api/edi/received.controller.js';
import type { RevealedSent } from '../../../admin/api/edi/sent.controller.js';
import type { RevealedSet } from '../../../admin/api/edi/sets.controller.js';
import type { AcknowledgementView, AnswerView } from '../../../edi/queries/answers.js';
import type { ContentsView } from '../../../edi/queries/contents.js';
import type { InterchangeView } from '../../../edi/queries/interchanges.js';
import type { RowKind } from '../../../edi/queries/partners.js';
import type { SentSetView } from '../../../edi/queries/sent.js';
import type { SetView } from '../../../edi/queries/sets.js';
import type { Page } from '../../../ledger/queries/page.js';
import { say } from '../../language.js';
import { refuse } from '../../usage.js';
import type { Wire } from '../admin-client.js';
import { excerpt, table, time, type Block } from '../blocks.js';
import {
  apiCommand,
  authorOf,
  inSession,
  readId,
  requireReason,
  revealOption,
  withAuthor,
  withPaging,
} from '../options.js';
import type { AuthorOptions, PageOptions } from '../options.js';
import type { Session } from '../session.js';
import { acknowledgementColumns, answerColumns, differenceBlocks, interchangeColumns } from './blocks.js';
import { section, segmentBlocks, setColumns, statesOf } from './blocks.js';

type Options = AuthorOptions & PageOptions & { reveal?: true };
type Read = (session: Session, path: string[], options: Options) => Promise<void>;

const ROWS = 50;
const RESOURCES: Record<RowKind, string> = {
  received: 'received',
  sent: 'sent',
  interchange: 'interchanges',
  set: 'sets',
  answer: 'answers',
};

export function pathOf(kind: RowKind, id: string): string[] {
  return ['edi', RESOURCES[kind], id];
}

/** A row with a page of its segments, in the shape that a reveal gives. */
async function withSegments<View extends { segmentos: ContentsView }>(
  { api }: Session,
  path: string[],
  options: Options,
): Promise<Wire<View>> {
  const paging = { cursor: options.cursor, limit: options.limit };
  if (options.reveal) return api.post<View>([...path, 'reveal'], { ...authorOf(options), ...paging });
  const row = await api.get<object>(path);
  return { ...row, segmentos: await api.get<ContentsView>([...path, 'segments'], paging) } as Wire<View>;
}

function listed<Item>({ api }: Session, path: string[], name: string): Promise<Wire<Page<Item>>> {
  return api.get<Page<Item>>([...path, name], { limit: ROWS });
}

function more({ next }: { next: string | null }): string | false {
  return next !== null && say('There are more, which the console lists.', 'Hay más, que la consola lista.');
}

function reasonLine(text: string | null): Block[] {
  return text ? [text] : [];
}

const readReceived: Read = async (session, path, options) => {
  const file = await withSegments<RevealedReceived>(session, path, options);
  const [interchanges, sets, answers, acknowledgements] = await Promise.all([
    listed<InterchangeView>(session, path, 'interchanges'),
    session.api.get<Page<SetView>>(['partners', file.socio, 'sets'], { file: file.id, limit: ROWS }),
    listed<AnswerView>(session, path, 'answers'),
    listed<AcknowledgementView>(session, path, 'acknowledgements'),
  ]);
  const allSets = session.suggest(`partner sets ${file.socio} --file ${file.id}`);
  session.show({ ...file, interchanges, sets, answers, acknowledgements }, () => [
    `${file.archivo}, ${say('from', 'de')} ${file.socio}, ${time(file.cuando)}: ${statesOf(file)}`,
    ...reasonLine(file.falla),
    ...section(
      say('Interchanges', 'Intercambios'),
      interchanges.items,
      interchangeColumns(),
      more(interchanges),
    ),
    ...section(
      say('Sets', 'Conjuntos'),
      sets.items,
      setColumns(),
      sets.next !== null && `${say('For all', 'Para ver todo')}: ${allSets}`,
    ),
    ...section(say('Our answers', 'Nuestras respuestas'), answers.items, answerColumns(), more(answers)),
    ...section(
      say('Acknowledgements', 'Acuses'),
      acknowledgements.items,
      acknowledgementColumns(),
      more(acknowledgements),
    ),
    ...segmentBlocks(file.segmentos),
  ]);
};

const readSent: Read = async (session, path, options) => {
  const file = await withSegments<RevealedSent>(session, path, options);
  const sets = await listed<SentSetView>(session, path, 'sets');
  const acknowledgements = await listed<AcknowledgementView>(session, path, 'acknowledgements');
  session.show({ ...file, sets, acknowledgements }, () => [
    `${file.archivo}, ${say('to', 'para')} ${file.socio}, ${time(file.entregado ?? file.cuando)}: ${file.estado}`,
    ...(file.responde_a === null ? [] : [`${say('It answers', 'Responde a')} received ${file.responde_a}.`]),
    ...section(say('Sent for', 'Enviado por'), file.operaciones, {
      [say('order', 'orden')]: ({ orden }) => orden,
      [say('moment', 'momento')]: ({ momento }) => momento,
      [say('channel', 'canal')]: ({ canal }) => canal,
      [say('operation', 'operación')]: ({ id, estado }) => `${id} ${estado}`,
    }),
    ...section(
      say('Sets', 'Conjuntos'),
      sets.items,
      {
        control: ({ control }) => control,
        [say('order', 'orden')]: ({ orden }) => orden,
        [say('verdict', 'veredicto')]: ({ veredicto }) => veredicto,
        [say('reason', 'motivo')]: ({ motivo }) => excerpt(motivo),
      },
      more(sets),
    ),
    ...section(
      say("The partner's answers", 'Las respuestas del socio'),
      acknowledgements.items,
      acknowledgementColumns(),
      more(acknowledgements),
    ),
    ...segmentBlocks(file.segmentos),
  ]);
};

const readSet: Read = async (session, path, options) => {
  const set = await withSegments<RevealedSet>(session, path, options);
  session.show(set, () => [
    `${set.conjunto} ${set.control}, ${say('from', 'de')} ${set.socio}, ${set.archivo} (received ${set.recibo}): ${set.estado}`,
    `${say('Key', 'Llave')}: ${set.llave}`,
    ...reasonLine(set.motivo),
    ...segmentBlocks(set.segmentos),
  ]);
};

const readInterchange: Read = async (session, path, options) => {
  const { api } = session;
  const interchange = options.reveal
    ? await api.post<RevealedInterchange>([...path, 'reveal'], authorOf(options))
    : {
        ...(await api.get<InterchangeView>(path)),
        diferencia: await api.get<RevealedInterchange['diferencia']>([...path, 'difference']),
      };
  const { control, socio, archivo, recibo, estado, motivo, original, diferencia } = interchange;
  session.show(interchange, () => [
    `${control ?? '?'}, ${say('from', 'de')} ${socio}, ${archivo} (received ${recibo}): ${estado}`,
    ...reasonLine(motivo),
    ...(original === null ? [] : differenceBlocks(diferencia, original)),
  ]);
};

const readAnswer: Read = async (session, path) => {
  const answer = await session.api.get<AnswerView>(path);
  session.show(answer, () => [table([answer], answerColumns()), ...reasonLine(answer.motivo)]);
};

const READERS: Record<RowKind, Read> = {
  received: readReceived,
  sent: readSent,
  interchange: readInterchange,
  set: readSet,
  answer: readAnswer,
};

function read(kind: RowKind, id: string, options: Options, command: Command): Promise<void> {
  if (['answer', 'interchange'].includes(kind) && (options.cursor ?? options.limit) !== undefined)
    refuse(
      command,
      'wrong-usage',
      '--cursor and --limit page the segments of a file or a set',
      '--cursor y --limit paginan los segmentos de un archivo o de un conjunto',
    );
  if (kind === 'answer' && options.reveal)
    refuse(
      command,
      'wrong-usage',
      'to reveal an answer, read its file: read sent ID',
      'para revelar una respuesta, lee su archivo: read sent ID',
    );
  if (options.reveal) requireReason(options, command);
  return inSession(command, (session) => READERS[kind](session, pathOf(kind, id), options));
}

export function kindArgument(kinds: string[]): Argument {
  return new Argument(
    '<kind>',
    say('what the id is of, as the lists say', 'de qué es el id, como dicen las listas'),
  ).choices(kinds);
}

export function registerRead(partner: Command): void {
  const description = say(
    'show a file or a set with its names and faults, or where a conflict differs',
    'muestra un archivo o un conjunto con sus nombres y fallas, o en qué difiere un conflicto',
  );
  withAuthor(withPaging(apiCommand(partner, 'read', description)))
    .addArgument(kindArgument(Object.keys(READERS)))
    .argument('<id>', say('its id', 'su id'), readId)
    .addOption(revealOption())
    .action(read);
}
