import type { Command } from 'commander';
import type { BulkResult } from '../../ledger/decisions/bulk.js';
import { counted } from '../table.js';
import { authorOf, inSession, requireReason, type AuthorOptions } from './options.js';
import type { Session } from './session.js';

export type Filter = Partial<Record<'state' | 'channel' | 'orden' | 'since' | 'until', string>>;

type Verb = 'retry' | 'skip';
type Options = AuthorOptions & Filter & { yes?: true; again?: true };
type Tally = Omit<BulkResult, 'next'>;

const STUCK = 'rechazada,conciliacion_pendiente';
const REFUSALS_SHOWN = 20;

/** How many the filter matches, once the person has agreed to change them. */
async function agreedCount(session: Session, verb: Verb, filter: Filter, { yes }: Options): Promise<number> {
  const { count } = await session.api.get<{ count: number }>(['operations', 'count'], filter);
  const terms = Object.entries<string | undefined>(filter).flatMap(([name, value]) =>
    value === undefined ? [] : `${name} ${value}`,
  );
  if (count > 0 && !yes)
    await session.confirm(`This will ${verb} ${counted(count, 'operation')} (${terms.join('; ')}).`);
  return count;
}

async function decidePages(session: Session, verb: Verb, request: object, count: number): Promise<Tally> {
  const tally: Tally = { done: 0, refused: 0, refusals: [] };
  if (count === 0) return tally;
  let cursor: string | undefined;
  do {
    const page = await session.api.post<BulkResult>(['operations', verb], { ...request, cursor });
    tally.done += page.done;
    tally.refused += page.refused;
    tally.refusals.push(...page.refusals);
    cursor = page.next ?? undefined;
    session.progress(`${tally.done + tally.refused} of ${count}`, cursor === undefined);
  } while (cursor !== undefined);
  return tally;
}

function summary(verb: Verb, { done, refused, refusals }: Tally): string[] {
  if (done + refused === 0) return ['No operation matches.'];
  const changed = `${verb === 'retry' ? 'Retrying' : 'Skipped'} ${counted(done, 'operation')}`;
  return [
    refused > 0 ? `${changed}; ${refused} refused:` : `${changed}.`,
    ...refusals.slice(0, REFUSALS_SHOWN).map(({ detail }) => `  ${detail}`),
    ...(refused > REFUSALS_SHOWN ? [`  and ${refused - REFUSALS_SHOWN} more`] : []),
  ];
}

/** Fails if any operation was refused. Those that were changed stay changed. */
export function decideOperations(verb: Verb, ids: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  const { state, channel, orden, since, until, again } = options;
  const isFiltered = (state ?? channel ?? orden ?? since ?? until) !== undefined;
  const isNamed = ids.length > 0;
  if (isFiltered === isNamed)
    command.error('error: give either ids, or filters from --state, --channel, --orden, --since and --until');
  if (isFiltered && again) command.error('error: --again resends what was accepted, so it needs ids');
  requireReason(options, command);
  return inSession(command, async (session) => {
    const filter = { state: state ?? STUCK, channel, orden, since, until };
    const count = isNamed ? new Set(ids).size : await agreedCount(session, verb, filter, options);
    const request = { ...authorOf(options), ...(isNamed ? { ids, again } : filter) };
    const tally = await decidePages(session, verb, request, count);
    session.show(tally, () => summary(verb, tally));
    if (tally.refused > 0) process.exitCode = 1;
  });
}
