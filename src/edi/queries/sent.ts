// Our files to a partner, with the partner's verdicts on them.
import { z } from 'zod';
import type { Ledger } from '../../ledger/ledger.js';
import { pageBy, type Page, type Paging } from '../../ledger/queries/page.js';
import { scan, statement } from '../../storage/sql.js';
import { operationsOf } from '../sql/parts/owners.js';
import type { EdiReader, KnownPartner } from './reader.js';
import { maskedReason } from './reasons.js';
import { meaningsOf, newestIds, type FileFilter } from './received.js';
import { SENT_STATES } from './states.js';

const MOST_OPERATIONS = 100;

export const sentView = z
  .object({
    sentido: z.literal('out'),
    id: z.int(),
    socio: z.string(),
    archivo: z.string(),
    cuando: z.date(),
    tamano: z.int().describe('In bytes, or 0 once purged.'),
    purgado: z.boolean().describe('Retention has removed its contents.'),
    control: z.int(),
    conjunto: z.string(),
    conjuntos: z.int().describe('How many sets have a verdict of their own. It is 0 for a file of one set.'),
    estado: z.enum(SENT_STATES),
    entregado: z.date().nullable(),
    entidad: z.string().describe('The entity of the ledger of its operations.'),
    responde_a: z.int().nullable().describe('For an answer of ours, the received file that it answers.'),
  })
  .meta({ id: 'SentFile' });

const ownerView = z.object({
  id: z.int(),
  orden: z.string(),
  momento: z.string(),
  canal: z.string(),
  estado: z.string(),
});

export const sentDetail = sentView.extend({
  operaciones: z
    .array(ownerView)
    .describe(`What it was sent for: up to ${MOST_OPERATIONS}, if their ledger is loaded.`),
});

export const sentSetView = z.object({
  posicion: z.int(),
  control: z.string().describe('ST02.'),
  operacion: z.int().nullable(),
  orden: z.string().nullable(),
  codigo: z.string().nullable(),
  veredicto: z.enum(['confirmada', 'rechazada']).nullable(),
  motivo: z.string().nullable(),
  recibo: z.int().nullable().describe('The received file that has the verdict.'),
});

export type SentView = z.output<typeof sentView>;
export type SentDetail = z.output<typeof sentDetail>;
export type SentSetView = z.output<typeof sentSetView>;

const IS_OUR_ANSWER = `(file.conjunto IN ('997', '999', 'TA1') OR EXISTS (SELECT FROM edi_respuesta WHERE envio = file.id))`;

/** One rejected set makes the file `rechazada`, and it is `confirmada` only once no set lacks a verdict. */
const STATE = `CASE
  WHEN file.entregado IS NULL THEN 'por_entregar'
  WHEN EXISTS (SELECT FROM edi_acuse WHERE envio = file.id AND veredicto = 'rechazada'
    AND (id = file.acuse OR id IN (SELECT acuse FROM edi_conjunto WHERE envio = file.id))) THEN 'rechazada'
  WHEN coalesce((SELECT bool_and(acuse IS NOT NULL) FROM edi_conjunto WHERE envio = file.id), file.acuse IS NOT NULL)
    THEN 'confirmada'
  WHEN NOT $isAwaited OR ${IS_OUR_ANSWER} THEN 'entregada'
  ELSE 'sin_acuse' END`;

/** Each is implied by its state, and lets an index find the few files that may be in it. */
const NARROWED: Record<string, string | undefined> = {
  por_entregar: 'entregado IS NULL',
  rechazada: `id IN (SELECT envio FROM edi_acuse WHERE veredicto = 'rechazada')`,
  sin_acuse: `$isAwaited AND acuse IS NULL AND conjunto NOT IN ('997', '999', 'TA1')`,
  entregada: 'acuse IS NULL',
};

function conditionsOf({ set, state, q }: FileFilter): string[] {
  return [
    ...(set === undefined ? [] : ['conjunto = $set']),
    ...(state === undefined ? [] : [NARROWED[state] ?? 'true', `${STATE} = $state`]),
    ...(q === undefined ? [] : ['(lower(archivo) LIKE lower($pattern) OR control = $control::int)']),
  ];
}

async function read(
  { database }: EdiReader,
  partner: KnownPartner,
  ids: string,
  parameters: object,
): Promise<SentView[]> {
  const query = statement<object, SentView>(
    'read sent files',
    `
    SELECT 'out' AS sentido, id::float8, archivo, creado AS cuando, length(contenido) AS tamano,
      length(contenido) = 0 AS purgado, control, conjunto, ${STATE} AS estado, entregado, entidad,
      (SELECT count(*)::int FROM edi_conjunto WHERE envio = file.id) AS conjuntos,
      (SELECT min(recibo)::float8 FROM edi_intercambio
       WHERE id = ANY (ARRAY(SELECT intercambio FROM edi_respuesta WHERE envio = file.id))) AS responde_a
    FROM edi_envio file WHERE id = ANY (ARRAY(${ids})) ORDER BY file.id DESC`,
  );
  const rows = await scan(
    database,
    query({ ...parameters, holders: partner.names, isAwaited: partner.sendsAcknowledgements }),
  );
  return rows.map((row) => ({ ...row, socio: partner.name }));
}

export function listSent(
  reader: EdiReader,
  partner: KnownPartner,
  { set, state, q, cursor, limit }: FileFilter & Paging,
): Promise<SentView[]> {
  const ids = newestIds('edi_envio', conditionsOf({ set, state, q }));
  return read(reader, partner, ids, { set, state, ...meaningsOf(q), cursor, limit });
}

const readOwners = statement<{ id: string }, z.output<typeof ownerView>>(
  "read a file's operations",
  `
  -- A file that a later round has replaced is still its operation's.
  SELECT owner.id::float8, orden, momento, canal, estado FROM edi_envio file, LATERAL (
    SELECT id, orden, momento, canal, estado FROM operacion WHERE id = file.operacion
    UNION SELECT id, orden, momento, canal, estado FROM ${operationsOf('file')} member) owner
  WHERE file.id = $id ORDER BY owner.id LIMIT ${MOST_OPERATIONS}`,
);

function ledgerOf(ledgers: readonly Ledger[], entity: string | undefined): Ledger | undefined {
  return ledgers.find(({ rules }) => rules.entity === entity);
}

export async function findSent(
  reader: EdiReader,
  partner: KnownPartner,
  ledgers: readonly Ledger[],
  id: string,
): Promise<SentDetail | undefined> {
  const [file] = await read(reader, partner, 'SELECT $id::bigint', { id });
  const ledger = ledgerOf(ledgers, file?.entidad);
  return file && { ...file, operaciones: ledger ? await scan(ledger.tables, readOwners({ id })) : [] };
}

const readSets = statement<{ id: number; cursor: string; limit: number }, SentSetView>(
  "read a sent file's sets",
  `
  SELECT part.posicion, part.control, part.operacion::float8, (SELECT orden FROM operacion WHERE id = part.operacion),
    codigo, veredicto, motivo, recibo::float8
  FROM edi_conjunto part LEFT JOIN edi_acuse verdict ON verdict.id = part.acuse
  WHERE part.envio = $id AND part.posicion > $cursor::bigint ORDER BY part.posicion LIMIT $limit + 1`,
);

export async function listSentSets(
  { database, mask }: EdiReader,
  ledgers: readonly Ledger[],
  { id, entidad }: SentView,
  { cursor = '0', limit }: Paging,
): Promise<Page<SentSetView>> {
  const rows = await scan(ledgerOf(ledgers, entidad)?.tables ?? database, readSets({ id, cursor, limit }));
  const sets = rows.map((row) => ({ ...row, motivo: maskedReason(mask, row.motivo) }));
  return pageBy(sets, limit, ({ posicion }) => posicion);
}
