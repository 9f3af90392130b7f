import { z } from 'zod';
import { pageBy, type Page, type Paging } from '../../ledger/queries/page.js';
import { scan, statement } from '../../storage/sql.js';
import { ownerName } from './partners.js';
import type { EdiReader, KnownPartner } from './reader.js';
import { maskedReason } from './reasons.js';
import { isPurged } from './received.js';
import { INTERCHANGE_STATES } from './states.js';
import { interchangeWaits } from './waiting.js';

export const interchangeView = z
  .object({
    id: z.int(),
    socio: z.string(),
    recibo: z.int().describe('Its received file.'),
    archivo: z.string(),
    purgado: z.boolean().describe("Retention has removed its file's contents."),
    posicion: z.int(),
    emisor: z.string(),
    receptor: z.string(),
    uso: z.string(),
    control: z.number().nullable(),
    estado: z.enum(INTERCHANGE_STATES),
    original: z.int().nullable().describe('The interchange that first had its number.'),
    revision: z.int(),
    nota: z.string().nullable().describe('TA105, for a bad envelope.'),
    motivo: z.string().nullable(),
    atendido: z.boolean(),
    atencion: z.boolean().describe('Whether it needs a person.'),
    recibido: z.date(),
  })
  .meta({ id: 'Interchange' });

export type InterchangeView = z.output<typeof interchangeView>;

async function read(
  { database, mask, overdueMs }: EdiReader,
  partner: KnownPartner,
  choice: string,
  parameters: object,
): Promise<InterchangeView[]> {
  const query = statement<object, InterchangeView>(
    'read interchanges',
    `
    SELECT part.id::float8, part.socio, recibo::float8, archivo, ${isPurged('file')} AS purgado, posicion, emisor, receptor, uso,
      control::float8, estado, original::float8, revision, nota, motivo, part.atendido,
      ${interchangeWaits('part')} AS atencion, part.recibido
    FROM edi_intercambio part JOIN edi_recibo file ON file.id = part.recibo WHERE ${choice}`,
  );
  const rows = await scan(database, query({ ...parameters, names: partner.names, overdueMs }));
  return rows.map((row) => ({
    ...row,
    socio: ownerName(partner, row.socio),
    motivo: maskedReason(mask, row.motivo),
  }));
}

export async function findInterchange(
  reader: EdiReader,
  partner: KnownPartner,
  id: string,
): Promise<InterchangeView | undefined> {
  return (await read(reader, partner, 'part.id = $id', { id }))[0];
}

export async function listInterchanges(
  reader: EdiReader,
  partner: KnownPartner,
  file: string,
  { cursor = '0', limit }: Paging,
): Promise<Page<InterchangeView>> {
  const choice = 'part.recibo = $file AND posicion > $cursor::bigint ORDER BY posicion LIMIT $limit + 1';
  return pageBy(
    await read(reader, partner, choice, { file, cursor, limit }),
    limit,
    ({ posicion }) => posicion,
  );
}

export function listWaitingInterchanges(
  reader: EdiReader,
  partner: KnownPartner,
  limit: number,
): Promise<InterchangeView[]> {
  // Ordering by an expression keeps PostgreSQL from walking the whole primary key in search of a few rows.
  const choice = `part.socio = ANY ($names::text[]) AND ${interchangeWaits('part')} ORDER BY part.id + 0 DESC LIMIT $limit`;
  return read(reader, partner, choice, { limit });
}
