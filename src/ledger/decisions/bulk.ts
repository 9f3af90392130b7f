import { z } from 'zod';
import { matching, type OperationFilter } from '../queries/operations.js';
import { asNumber, paged, pageOf } from '../queries/page.js';
import type { Author, Desk } from './decide.js';
import { awaitingChannels, OBSTACLES, retrying, skipping } from './operations.js';

/** One transaction locks this many orders at most, so that intake never waits long for one. */
const PAGE = 200;

export const bulkResult = z
  .object({
    done: z.int().describe('Operations that this page changed.'),
    refused: z.int().describe('Those that it left as they were.'),
    refusals: z.array(z.object({ id: z.int(), detail: z.string() })).describe('Why, for each of those.'),
    next: z.string().nullable().describe('Send the same request with this as `cursor`, until it is null.'),
  })
  .meta({ id: 'BulkResult' });

export type BulkResult = z.output<typeof bulkResult>;

interface Selection extends OperationFilter {
  ids?: number[];
  cursor?: string;
}

type Action = 'retry' | 'resend' | 'skip';
type Chosen = { id: number; orden: string | null };
type Judged = { id: number; obstaculo: keyof typeof OBSTACLES | null };

const NAMED = `
  SELECT ${asNumber('k.id')} AS id, orden
  FROM (SELECT DISTINCT unnest($3::bigint[])) k (id) LEFT JOIN operacion USING (id) WHERE ${paged('k.id')}`;

// Newest first: what a decision releases is mostly newer, so it is behind the cursor and not swept up with the rest.
function choose({ database }: Desk, selection: Selection): Promise<Chosen[]> {
  const paging = [selection.cursor, PAGE];
  if (selection.ids) return database.query<Chosen>(NAMED, [...paging, selection.ids]);
  const { where, values } = matching(selection, paging);
  const text = `SELECT ${asNumber('o.id')} AS id, orden FROM operacion o WHERE ${where} AND ${paged('o.id')}`;
  return database.query<Chosen>(text, values);
}

/** As `decide`, for many. The filter is tested again under the locks, since a worker may have moved a row. */
function judge(
  desk: Desk,
  accion: Action,
  author: Author,
  filter: OperationFilter,
  chosen: Chosen[],
): Promise<Judged[]> {
  const orders = [...new Set(chosen.flatMap(({ orden }) => orden ?? []))];
  const shared = [accion, 'operacion/', orders, author.by, author.reason, chosen.map(({ id }) => id)];
  const { where, values } = matching(
    filter,
    accion === 'skip' ? [...shared, awaitingChannels(desk)] : shared,
  );
  const rows = `id = ANY ($6::bigint[]) AND orden = ANY ($3::text[]) AND ${where}`;
  const text = `
    WITH ${accion === 'skip' ? skipping(rows) : retrying(rows)}, anotadas AS (
      INSERT INTO decision (accion, objeto, orden, quien, motivo)
      SELECT $1::text, $2::text || id, orden, $4::text, $5::text FROM caso WHERE obstaculo IS NULL
    )
    SELECT ${asNumber('id')} AS id, obstaculo FROM caso`;
  return desk.ledger.sequencer.change<Judged>({ orders }, { text, values });
}

/** Decides on one page of the selection, in one transaction, with a record for each operation that changes. */
export async function decideMany(
  desk: Desk,
  accion: Action,
  author: Author,
  selection: Selection,
): Promise<BulkResult> {
  const { items, next } = pageOf(await choose(desk, selection), { limit: PAGE });
  const judged = items.length > 0 ? await judge(desk, accion, author, selection, items) : [];
  const obstacles = new Map(judged.map(({ id, obstaculo }) => [id, obstaculo]));
  const refusals = items.flatMap(({ id, orden }) => {
    const obstacle = obstacles.get(id);
    if (obstacle === null) return [];
    if (orden === null) return { id, detail: `There is no operation ${id}.` };
    return {
      id,
      detail: `Operation ${id} ${obstacle ? OBSTACLES[obstacle] : 'no longer matches the filter.'}`,
    };
  });
  const done = items.length - refusals.length;
  if (done > 0) desk.log.info(`DECISION ${accion} of ${done} operations`, { by: author.by });
  return { done, refused: refusals.length, refusals, next };
}
