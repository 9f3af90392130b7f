import { Argument, Option, type Command } from 'commander';
import type { ConflictView } from '../../ledger/queries/conflicts.js';
import type { Page } from '../../ledger/queries/page.js';
import { say } from '../language.js';
import { absent, counted, term } from '../terms.js';
import { refuse } from '../usage.js';
import type { Wire } from './admin-client.js';
import { excerpt, pageBlocks, table, time, type Block } from './blocks.js';
import {
  ledgerCommand,
  authorOf,
  inSession,
  readCount,
  readId,
  requireReason,
  revealOption,
  withAuthor,
  withPaging,
} from './options.js';
import type { AuthorOptions, PageOptions } from './options.js';
import type { Session } from './session.js';

type Conflict = Wire<ConflictView>;
type Options = PageOptions & AuthorOptions & { state?: string; reveal?: true };

function differences({ diferencias }: Conflict): Block {
  if (diferencias.length === 0)
    return say(
      'No fields can be compared: one of the two bodies is no longer kept.',
      'No se puede comparar ningún campo: uno de los dos cuerpos ya no se conserva.',
    );
  return table(diferencias, {
    [say('field', 'campo')]: ({ campo }) => campo,
    [say('stored', 'guardado')]: ({ guardado }) => guardado ?? absent(),
    [say('new', 'nuevo')]: ({ nuevo }) => nuevo ?? absent(),
  });
}

function conflictBlocks(conflict: Conflict, session: Session): Block[] {
  const { id, llave, decision, recibido, veces, correlacion, revision, otros } = conflict;
  const others = otros.map((other) => `${other.id} (${term(other.decision ?? 'open')})`);
  const offer = (what: string, args: string): Block[] => [
    '',
    what,
    `  ${session.suggest(`conflicts ${args} --reason "${say('WHY', 'MOTIVO')}"`)}`,
  ];
  const standing = decision === null ? term('open') : `${say('decided', 'decidido')}, ${term(decision)}`;
  const blocks: Block[] = [
    `${say('Conflict', 'Conflicto')} ${id}, ${llave}: ${standing}`,
    say(
      `Came at ${time(recibido)}, ${counted(veces, 'time')} in all, with correlation id ${correlacion ?? '(none)'}`,
      `Llegó el ${time(recibido)}, ${counted(veces, 'time')} en total, con el id de correlación ${correlacion ?? '(ninguno)'}`,
    ),
    ...(others.length > 0
      ? [`${say('Other conflicts of this key', 'Otros conflictos de esta llave')}: ${others.join(', ')}`]
      : []),
    '',
    differences(conflict),
  ];
  if (conflict.diferencias.some(({ enmascarado }) => enmascarado))
    blocks.push(
      ...offer(
        say('To see the masked values, on record:', 'Para ver los valores enmascarados, dejando constancia:'),
        `${id} --reveal`,
      ),
    );
  if (decision === 'keep')
    blocks.push(...offer(say('To decide it again:', 'Para decidirlo de nuevo:'), `reopen ${id}`));
  if (decision !== null) return blocks;
  const seen = revision === null ? '' : ` --revision ${revision}`;
  return [
    ...blocks,
    ...offer(
      say(
        'To keep the stored version, and send nothing:',
        'Para conservar la versión guardada, sin enviar nada:',
      ),
      `resolve ${id} keep${seen}`,
    ),
    ...offer(
      say(
        'To take the new version, and send the correction to its channels:',
        'Para tomar la versión nueva y enviar la corrección a sus canales:',
      ),
      `resolve ${id} replace${seen}`,
    ),
  ];
}

function noConflicts(state = 'open'): string {
  if (state === 'all') return say('There are no conflicts.', 'No hay conflictos.');
  return say(
    `There are no ${state} conflicts.`,
    `No hay conflictos ${state === 'open' ? 'abiertos' : 'resueltos'}.`,
  );
}

async function list(session: Session, { state, limit, cursor }: Options): Promise<void> {
  const page = await session.api.get<Page<ConflictView>>(['conflicts'], { state, limit, cursor });
  session.show(page, () => [
    ...pageBlocks(page, noConflicts(state), {
      id: ({ id }) => id,
      [say('key', 'llave')]: ({ llave }) => llave,
      [say('came', 'llegó')]: ({ recibido }) => time(recibido),
      [say('times', 'veces')]: ({ veces }) => veces,
      [say('decision', 'decisión')]: ({ decision }) => term(decision ?? 'open'),
      [say('fields', 'campos')]: ({ campos }) => excerpt(campos.join(', ')),
    }),
    ...page.items
      .slice(0, 1)
      .map(({ id }) =>
        say(
          `To open one: ${session.suggest(`conflicts ${id}`)}`,
          `Para abrir uno: ${session.suggest(`conflicts ${id}`)}`,
        ),
      ),
  ]);
}

function conflicts(id: string | undefined, options: Options, command: Command): Promise<void> {
  if (options.reveal && id === undefined)
    refuse(
      command,
      'wrong-usage',
      "--reveal needs a conflict's id",
      '--reveal necesita el id de un conflicto',
    );
  if (options.reveal) requireReason(options, command);
  return inSession(command, async (session) => {
    if (id === undefined) return list(session, options);
    const conflict = await (options.reveal
      ? session.api.post<ConflictView>(['conflicts', id, 'reveal'], authorOf(options))
      : session.api.get<ConflictView>(['conflicts', id]));
    session.show(conflict, () => conflictBlocks(conflict, session));
  });
}

/** With no `--revision`, a person is shown what a replacement would undo, if the content has been corrected before. */
async function revisionAgreedTo(session: Session, id: string): Promise<number | undefined> {
  const conflict = await session.api.get<ConflictView>(['conflicts', id]);
  const corrections = conflict.otros.filter(({ decision }) => decision === 'replace');
  if (conflict.decision === null && corrections.length > 0) {
    for (const { campo, guardado, nuevo } of conflict.diferencias)
      session.warn(
        say(
          `${campo}: ${guardado ?? absent()} would become ${nuevo ?? absent()}`,
          `${campo}: ${guardado ?? absent()} pasaría a ser ${nuevo ?? absent()}`,
        ),
      );
    await session.confirm(
      say(
        `This replaces the correction of conflict ${corrections.map((other) => other.id).join(', ')}.`,
        `Esto reemplaza la corrección del conflicto ${corrections.map((other) => other.id).join(', ')}.`,
      ),
    );
  }
  return conflict.revision ?? undefined;
}

function resolve(id: string, decision: string, _own: unknown, command: Command): Promise<void> {
  const options = command.optsWithGlobals<AuthorOptions & { revision?: number }>();
  requireReason(options, command);
  return inSession(command, async (session) => {
    const asks = decision === 'replace' && session.canAsk;
    const revision = options.revision ?? (asks ? await revisionAgreedTo(session, id) : undefined);
    const conflict = await session.api.post<ConflictView>(['conflicts', id, 'resolve'], {
      decision,
      revision,
      ...authorOf(options),
    });
    // An order's name is a sender's text, and this line is made to be pasted into a shell.
    const orden = /^\w[\w.-]*$/.test(conflict.orden) ? conflict.orden : 'ORDEN';
    session.show(conflict, () =>
      decision === 'keep'
        ? [
            say(
              `Conflict ${id} is closed: ${conflict.llave} stays as it was stored.`,
              `El conflicto ${id} quedó cerrado: ${conflict.llave} se queda como estaba guardado.`,
            ),
          ]
        : [
            say(
              `Conflict ${id} is closed: ${conflict.llave} has the new version.`,
              `El conflicto ${id} quedó cerrado: ${conflict.llave} tiene la versión nueva.`,
            ),
            say(
              `To watch the correction arrive: ${session.suggest(`order ${orden}`)}`,
              `Para ver llegar la corrección: ${session.suggest(`order ${orden}`)}`,
            ),
          ],
    );
  });
}

function reopen(id: string, _own: unknown, command: Command): Promise<void> {
  const options = command.optsWithGlobals<AuthorOptions>();
  requireReason(options, command);
  return inSession(command, async (session) => {
    const conflict = await session.api.post<ConflictView>(['conflicts', id, 'reopen'], authorOf(options));
    session.show(conflict, () => conflictBlocks(conflict, session));
  });
}

export function register(program: Command): void {
  const command = withAuthor(
    withPaging(
      ledgerCommand(
        program,
        'conflicts',
        say('list conflicts, or show how one differs', 'lista los conflictos, o muestra en qué difiere uno'),
      ),
    ),
  )
    .argument('[id]', say('the conflict to show', 'el conflicto que se muestra'), readId)
    .addOption(
      new Option(
        '--state <state>',
        say('which to list (default: open)', 'cuáles listar (por omisión: open)'),
      ).choices(['open', 'resolved', 'all']),
    )
    .addOption(revealOption())
    .action(conflicts);
  withAuthor(
    ledgerCommand(
      command,
      'resolve',
      say('decide a conflict; needs --reason', 'decide un conflicto; necesita --reason'),
    ),
  )
    .argument('<id>', say('the conflict', 'el conflicto'), readId)
    .addArgument(
      new Argument(
        '<decision>',
        say(
          'keep the stored version, or replace it',
          'keep conserva la versión guardada, y replace la reemplaza',
        ),
      ).choices(['keep', 'replace']),
    )
    .option(
      '--revision <n>',
      say(
        'the stored revision that you saw; refused if it has changed',
        'la revisión guardada que viste; se rechaza si cambió',
      ),
      readCount,
    )
    .action(resolve);
  withAuthor(
    ledgerCommand(
      command,
      'reopen',
      say(
        'open again a conflict that was kept; needs --reason',
        'vuelve a abrir un conflicto que se conservó; necesita --reason',
      ),
    ),
  )
    .argument('<id>', say('the conflict', 'el conflicto'), readId)
    .action(reopen);
}
