import { z } from 'zod';
import type { Mask } from '../../environment/mask.js';
import { column, scan } from '../../storage/sql.js';
import type { Ledger } from '../ledger.js';
import { findOrdersWithoutChannels } from '../sql/find-orders-without-channels.js';
import { findOrders, type FoundOrder } from '../sql/find-orders.js';
import { listSearchFields } from '../sql/list-search-fields.js';
import { pageBy, type Page, type Paging } from './page.js';

export const searchView = z
  .object({
    items: z.array(
      z.object({
        orden: z.string(),
        coincide: z
          .array(z.string())
          .describe('What matched: `orden`, `llave`, `correlacion` or a `search` field.'),
        canales: z.string().nullable(),
        momento: z.string().nullable().describe('The last moment that came.'),
        recibido: z.date().nullable(),
      }),
    ),
    next: z.string().nullable().describe('The `cursor` of the next page; null on the last.'),
    indizando: z.boolean().describe('True while earlier orders are still being indexed, and may be missing.'),
    omitidos: z
      .array(z.string())
      .optional()
      .describe('For a viewer: the masked fields, which were not searched.'),
  })
  .meta({ id: 'Search' });

export type SearchView = z.output<typeof searchView>;

/** The `search` fields in which a match would confirm a guess at something that the mask hides. */
export async function maskedSearchFields({ tables }: Ledger, mask: Mask, q: string): Promise<string[]> {
  const fields = column(await scan(tables, listSearchFields({})), 'campo');
  // An e-mail address is masked whatever its field is called.
  return mask.text(q) === q ? fields.filter((field) => mask.hides(field)) : fields;
}

function pageOfOrders(rows: FoundOrder[], limit: number): Page<FoundOrder> {
  return pageBy(rows, limit, ({ orden }) => orden);
}

/** The orders that the overview counts in `sin_orden`. */
export async function listOrdersWithoutChannels(
  { tables }: Ledger,
  { cursor, limit }: Paging,
): Promise<SearchView> {
  const rows = await scan(tables, findOrdersWithoutChannels({ before: cursor, limit: limit + 1 }));
  return { ...pageOfOrders(rows, limit), indizando: false };
}

export async function searchOrders(
  { tables, search }: Ledger,
  q: string,
  { cursor, limit }: Paging,
  skipped: string[] = [],
): Promise<SearchView> {
  // This is asked first, so that an index that is completed meanwhile is not trusted for rows read before.
  const indizando = !(await search.isComplete());
  const rows = await scan(tables, findOrders({ q, skipped, before: cursor, limit: limit + 1 }));
  return { ...pageOfOrders(rows, limit), indizando, ...(skipped.length > 0 && { omitidos: skipped }) };
}
