import { z } from 'zod';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';
import { maskedText, type Masking, type Reader } from './reader.js';

export const decisionView = z
  .object({
    id: z.int(),
    accion: z.string(),
    objeto: z.string(),
    orden: z.string().nullable(),
    quien: z.string(),
    motivo: z.string().nullable(),
    cuando: z.date(),
  })
  .meta({ id: 'Decision' });

export type DecisionView = z.output<typeof decisionView>;

export const DECISIONS = `SELECT ${asNumber('d.id')} AS id, accion, objeto, orden, quien, motivo, cuando FROM decision d`;

export function decisionOf(mask: Masking, row: DecisionView): DecisionView {
  return { ...row, motivo: maskedText(mask, row.motivo) };
}

export async function listDecisions(
  { database, mask }: Omit<Reader, 'rules'>,
  paging: Paging,
): Promise<Page<DecisionView>> {
  const values = [paging.cursor, paging.limit];
  const rows = await database.query<DecisionView>(`${DECISIONS} WHERE ${paged('d.id')}`, values);
  return pageOf(
    rows.map((row) => decisionOf(mask, row)),
    paging,
  );
}
