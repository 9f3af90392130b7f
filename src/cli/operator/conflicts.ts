import { Argument, Option, type Command } from 'commander';
import type { ConflictView } from '../../ledger/queries/conflicts.js';
import type { Page } from '../../ledger/queries/page.js';
import { counted } from '../table.js';
import type { Wire } from './admin-client.js';
import { excerpt, pageBlocks, table, time, type Block } from './blocks.js';
import { apiCommand, authorOf, inSession, readId, requireReason, withAuthor, withPaging } from './options.js';
import type { AuthorOptions, PageOptions } from './options.js';
import type { Session } from './session.js';

type Conflict = Wire<ConflictView>;
type Options = PageOptions & AuthorOptions & { state?: string; reveal?: true };

function differences({ diferencias }: Conflict): Block {
  if (diferencias.length === 0) return 'No fields can be compared: one of the two bodies is no longer kept.';
  return table(diferencias, {
    field: ({ campo }) => campo,
    stored: ({ guardado }) => guardado ?? '(absent)',
    new: ({ nuevo }) => nuevo ?? '(absent)',
  });
}

function caseBlocks(conflict: Conflict, session: Session): Block[] {
  const { id, llave, decision, recibido, veces, correlacion } = conflict;
  const offer = (what: string, words: string): Block[] => [
    '',
    what,
    `  ${session.suggest(`conflicts ${words} --reason "WHY"`)}`,
  ];
  const blocks: Block[] = [
    `Conflict ${id}, ${llave}: ${decision === null ? 'open' : `decided, ${decision}`}`,
    `Came at ${time(recibido)}, ${counted(veces, 'time')} in all, with correlation id ${correlacion ?? '(none)'}`,
    '',
    differences(conflict),
  ];
  if (conflict.diferencias.some(({ enmascarado }) => enmascarado))
    blocks.push(...offer('To see the masked values, on record:', `${id} --reveal`));
  if (decision !== null) return blocks;
  return [
    ...blocks,
    ...offer('To keep the stored version, and send nothing:', `resolve ${id} keep`),
    ...offer('To take the new version, and send the correction to its channels:', `resolve ${id} replace`),
  ];
}

async function list(session: Session, { state, limit, cursor }: Options): Promise<void> {
  const page = await session.api.get<Page<ConflictView>>(['conflicts'], { state, limit, cursor });
  session.show(page, () => [
    ...pageBlocks(page, `There are no ${state === 'all' ? '' : `${state ?? 'open'} `}conflicts.`, {
      id: ({ id }) => id,
      key: ({ llave }) => llave,
      came: ({ recibido }) => time(recibido),
      times: ({ veces }) => veces,
      decision: ({ decision }) => decision ?? 'open',
      fields: ({ campos }) => excerpt(campos.join(', ')),
    }),
    ...page.items.slice(0, 1).map(({ id }) => `To open one: ${session.suggest(`conflicts ${id}`)}`),
  ]);
}

function conflicts(id: string | undefined, options: Options, command: Command): Promise<void> {
  if (options.reveal && id === undefined) command.error("error: --reveal needs a conflict's id");
  if (options.reveal) requireReason(options, command);
  return inSession(command, async (session) => {
    if (id === undefined) return list(session, options);
    const conflict = await (options.reveal
      ? session.api.post<ConflictView>(['conflicts', id, 'reveal'], authorOf(options))
      : session.api.get<ConflictView>(['conflicts', id]));
    session.show(conflict, () => caseBlocks(conflict, session));
  });
}

function resolve(id: string, decision: string, _own: unknown, command: Command): Promise<void> {
  const options = command.optsWithGlobals<AuthorOptions>();
  requireReason(options, command);
  return inSession(command, async (session) => {
    const conflict = await session.api.post<ConflictView>(['conflicts', id, 'resolve'], {
      decision,
      ...authorOf(options),
    });
    // An order's name is a sender's text, and this line is made to be pasted into a shell.
    const orden = /^\w[\w.-]*$/.test(conflict.orden) ? conflict.orden : 'ORDEN';
    session.show(conflict, () =>
      decision === 'keep'
        ? [`Conflict ${id} is closed: ${conflict.llave} stays as it was stored.`]
        : [
            `Conflict ${id} is closed: ${conflict.llave} has the new version.`,
            `To watch the correction arrive: ${session.suggest(`order ${orden}`)}`,
          ],
    );
  });
}

export function register(program: Command): void {
  const command = withAuthor(
    withPaging(apiCommand(program, 'conflicts', 'list conflicts, or show how one differs')),
  )
    .argument('[id]', 'the conflict to show', readId)
    .addOption(
      new Option('--state <state>', 'which to list (default: open)').choices(['open', 'resolved', 'all']),
    )
    .option('--reveal', 'show masked values, on record; needs --reason')
    .action(conflicts);
  withAuthor(apiCommand(command, 'resolve', 'decide a conflict; needs --reason'))
    .argument('<id>', 'the conflict', readId)
    .addArgument(
      new Argument('<decision>', 'keep the stored version, or replace it').choices(['keep', 'replace']),
    )
    .action(resolve);
}
