import type { Command } from 'commander';
import type { BulkResult } from '../../ledger/decisions/bulk.js';
import type { OperationIds } from '../../ledger/queries/operation-ids.js';
import { showCoded } from '../../message/coded.js';
import type { Code } from '../../message/codes.js';
import { inGroupsOf } from '../../message/values.js';
import { words, type Words } from '../../message/words.js';
import { language, say } from '../language.js';
import { counted } from '../terms.js';
import { refuse } from '../usage.js';
import { authorOf, inSession, requireReason, type AuthorOptions } from './options.js';
import type { Session } from './session.js';

export type Filter = Partial<Record<'state' | 'channel' | 'orden' | 'search' | 'since' | 'until', string>>;

type Verb = 'retry' | 'skip';
type Options = AuthorOptions & Filter & { yes?: true; again?: true };
type Totals = Omit<BulkResult, 'next' | 'group'>;
type Refused = Totals['refusals'][number];

const STUCK = 'rechazada,conciliacion_pendiente';
const REFUSALS_SHOWN = 20;
const IDS_PER_CALL = 1000;

/** Names what the filter matches, so that nothing which fails while the person is being asked is decided unseen. */
async function countMatches(session: Session, filter: Filter): Promise<{ ids: number[]; until?: string }> {
  let ids: number[] = [];
  let until: string | undefined;
  let cursor: string | undefined;
  do {
    const page = await session.api.get<OperationIds>(['operations', 'ids'], {
      ...filter,
      cursor,
      limit: 10_000,
    });
    ids = ids.concat(page.ids);
    if (page.until !== null && page.until > (until ?? '')) until = page.until;
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
  return { ids, until };
}

function question(verb: Verb, count: number, filter: Filter): string {
  const terms = Object.entries<string | undefined>(filter).flatMap(([name, value]) =>
    value === undefined ? [] : `${name} ${value}`,
  );
  return say(
    `This will ${verb} ${counted(count, 'operation')} (${terms.join('; ')}).`,
    `Esto va a ${verb === 'retry' ? 'reintentar' : 'omitir'} ${counted(count, 'operation')} (${terms.join('; ')}).`,
  );
}

/** Follows each request to its last page. `count` is how many operations they cover in all. */
async function decidePages(session: Session, verb: Verb, requests: object[], count: number): Promise<Totals> {
  const totals: Totals = { done: 0, refused: 0, refusals: [], outOfSequence: [] };
  if (count === 0) return totals;
  let group: number | undefined;
  for (const request of requests) {
    let cursor: string | undefined;
    do {
      const page: BulkResult = await session.api.post<BulkResult>(['operations', verb], {
        ...request,
        cursor,
        group,
      });
      group = page.group ?? undefined;
      totals.done += page.done;
      totals.refused += page.refused;
      totals.refusals.push(...page.refusals);
      totals.outOfSequence.push(...page.outOfSequence);
      cursor = page.next ?? undefined;
      const isLast = cursor === undefined && request === requests.at(-1);
      session.progress(
        say(`${totals.done + totals.refused} of ${count}`, `${totals.done + totals.refused} de ${count}`),
        isLast,
      );
    } while (cursor !== undefined);
  }
  return totals;
}

function decideIds(session: Session, verb: Verb, request: object, ids: (string | number)[]): Promise<Totals> {
  const requests = inGroupsOf(ids, IDS_PER_CALL).map((group) => ({ ...request, ids: group }));
  return decidePages(session, verb, requests, ids.length);
}

function warnOfSequence(session: Session, { outOfSequence }: Totals, goes: Words): void {
  for (const { id, after } of outOfSequence.slice(0, REFUSALS_SHOWN))
    session.warn(
      say(
        `Operation ${id} ${goes.en} out of sequence, after ${after.join(', ')}.`,
        `La operación ${id} ${goes.es} fuera de secuencia, después de ${after.join(', ')}.`,
      ),
    );
  if (outOfSequence.length > REFUSALS_SHOWN)
    session.warn(
      say(
        `And ${outOfSequence.length - REFUSALS_SHOWN} more.`,
        `Y ${outOfSequence.length - REFUSALS_SHOWN} más.`,
      ),
    );
}

/** Retries those that keep their sequence, and then asks about the others. */
async function retryAsking(session: Session, request: object, ids: (string | number)[]): Promise<Totals> {
  const first = await decideIds(session, 'retry', { ...request, inSequence: true }, ids);
  const held = new Set(first.outOfSequence.map(({ id }) => id));
  if (held.size === 0) return first;
  warnOfSequence(session, first, words('would go', 'saldría'));
  const isWanted = await session.ask(
    say(
      `Send ${counted(held.size, 'operation')} out of sequence?`,
      `¿Enviar ${counted(held.size, 'operation')} fuera de secuencia?`,
    ),
  );
  const others = first.refusals.filter(({ id }) => !held.has(id));
  if (!isWanted) {
    const declined = [...held].map((id) => ({
      id,
      code: 'out-of-sequence' satisfies Code,
      detail: `Operation ${id} would go out of sequence.`,
      detalle: `La operación ${id} saldría fuera de secuencia.`,
    }));
    return { ...first, refusals: [...others, ...declined] };
  }
  const second = await decideIds(session, 'retry', request, [...held]);
  const refusals = [...others, ...second.refusals];
  return { ...second, done: first.done + second.done, refused: refusals.length, refusals };
}

/** An older router gives only the English. */
function refusalLine({
  detail,
  detalle = detail,
  code = 'not-applicable',
}: Partial<Refused> & Pick<Refused, 'detail'>): string {
  return `  ${showCoded({ code, en: detail, es: detalle }, language())}`;
}

function summary(verb: Verb, { done, refused, refusals }: Totals): string[] {
  if (done + refused === 0) return [say('No operation matches.', 'Ninguna operación coincide.')];
  const operations = counted(done, 'operation');
  const changed =
    verb === 'retry'
      ? say(`Retrying ${operations}`, `Reintentando ${operations}`)
      : say(`Skipped ${operations}`, `Se ${done === 1 ? 'omitió' : 'omitieron'} ${operations}`);
  return [
    refused > 0
      ? say(
          `${changed}; ${refused} refused:`,
          `${changed}; se ${refused === 1 ? 'rechazó' : 'rechazaron'} ${refused}:`,
        )
      : `${changed}.`,
    ...refusals.slice(0, REFUSALS_SHOWN).map(refusalLine),
    ...(refused > REFUSALS_SHOWN
      ? [say(`  and ${refused - REFUSALS_SHOWN} more`, `  y ${refused - REFUSALS_SHOWN} más`)]
      : []),
  ];
}

/** Fails if any operation was refused. Those that were changed stay changed. */
export function decideOperations(verb: Verb, ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  const { state, channel, orden, search: q, since, until, again } = options;
  const isFiltered = (state ?? channel ?? orden ?? q ?? since ?? until) !== undefined;
  const isNamed = ids.length > 0;
  if (isFiltered === isNamed)
    refuse(
      command,
      'wrong-usage',
      'give either ids, or filters from --state, --channel, --orden, --search, --since and --until',
      'indica ids, o bien filtros de entre --state, --channel, --orden, --search, --since y --until',
    );
  if (isFiltered && again)
    refuse(
      command,
      'wrong-usage',
      '--again resends what was accepted, so it needs ids',
      '--again reenvía lo que ya se aceptó, así que necesita ids',
    );
  requireReason(options, command);
  return inSession(command, async (session) => {
    const filter = { state: state ?? STUCK, channel, orden, q, since, until };
    const author = authorOf(options);
    const asks = session.canAsk && !options.yes;
    const decide = (request: object, chosen: (string | number)[]): Promise<Totals> =>
      asks && verb === 'retry'
        ? retryAsking(session, request, chosen)
        : decideIds(session, verb, request, chosen);
    let totals: Totals;
    if (isNamed) {
      totals = await decide({ ...author, again }, [...new Set(ids)]);
    } else if (options.yes) {
      // Nobody is shown a count first, so the filter itself is the decision.
      const { count } = await session.api.get<{ count: number }>(['operations', 'count'], filter);
      totals = await decidePages(session, verb, [{ ...author, ...filter }], count);
    } else {
      const matches = await countMatches(session, filter);
      if (matches.ids.length > 0) await session.confirm(question(verb, matches.ids.length, filter));
      totals = await decide({ ...author, state: filter.state, until: matches.until }, matches.ids);
    }
    if (!asks) warnOfSequence(session, totals, words('goes', 'sale'));
    const { done, refused, refusals } = totals;
    session.show({ done, refused, refusals }, () => summary(verb, totals));
    if (totals.refused > 0) process.exitCode = 1;
  });
}
