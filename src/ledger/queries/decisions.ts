import type { Database } from '../../storage/database.js';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';

export interface DecisionView {
  id: number;
  accion: string;
  objeto: string;
  orden: string | null;
  quien: string;
  motivo: string | null;
  cuando: Date;
}

export const DECISIONS = `SELECT ${asNumber('d.id')} AS id, accion, objeto, orden, quien, motivo, cuando FROM decision d`;

export async function listDecisions(database: Database, paging: Paging): Promise<Page<DecisionView>> {
  const values = [paging.cursor, paging.limit];
  return pageOf(await database.query<DecisionView>(`${DECISIONS} WHERE ${paged('d.id')}`, values), paging);
}
