import { z } from 'zod';
import type { Database } from '../../storage/database.js';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';

export const RESULTS = ['accepted', 'repeat', 'conflict', 'bad signature', 'stale', 'refused'] as const;

export const intakeView = z
  .object({
    id: z.int(),
    evento: z.string().nullable(),
    puerta: z.string(),
    cuando: z.date(),
    resultado: z.enum(RESULTS),
    codigo: z.int().nullable().describe('The HTTP status that was answered.'),
    motivo: z.string().nullable(),
    remitente: z.string().nullable().describe('A keyed hash of the sender.'),
    veces: z.int().describe('How many requests the row stands for.'),
  })
  .meta({ id: 'Intake' });

export type IntakeView = z.output<typeof intakeView>;

const INTAKE = `
  SELECT ${asNumber('r.id')} AS id, evento, puerta, cuando, resultado, codigo, motivo, remitente, veces
  FROM recepcion r
  WHERE ($3::text IS NULL OR resultado = $3) AND ($4::text IS NULL OR puerta = $4) AND ${paged('r.id')}`;

/** The log holds no part of any body, so it needs no mask. */
export async function listIntake(
  database: Database,
  query: { result?: string; door?: string } & Paging,
): Promise<Page<IntakeView>> {
  const values = [query.cursor, query.limit, query.result, query.door];
  return pageOf(await database.query<IntakeView>(INTAKE, values), query);
}
