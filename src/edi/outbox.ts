// The record of every file: one row of `edi_envio`, which only moves forward (rendered, staged, delivered).
import type { PoolClient } from 'pg';
import { setControlOf, type Draft } from '../formats/x12/envelope.js';
import { MAX_CONTROL, type Party } from '../formats/x12/model.js';
import type { Attempt } from '../ledger/attempt.js';
import type { Partner } from './partner.js';

export interface Sending {
  partner: Partner;
  draft: Draft;
  orden: string;
  /** Absent outside a channel's route. The slot tells apart the sets that one attempt sends this partner. */
  owner?: { attempt: Attempt; slot: string; isLast: boolean };
}

export interface OutgoingFile {
  id: string;
  control: number;
  name: string;
  bytes: Buffer;
  /** Every temporary name that an attempt may have written. Until one is staged, the last is ours. */
  temporaries: string[];
  /** The one of them that is known to be whole. Once set, nothing is uploaded again. */
  staged: string | null;
  delivered: boolean;
}

const FILE = `id::text, control, archivo AS name, contenido AS bytes, temporales AS temporaries,
  preparado AS staged, entregado IS NOT NULL AS delivered`;

// Each try gets a temporary name of its own, so a worker that wakes late cannot write over a staged file.
const RESUME = `
  UPDATE edi_envio
     SET temporales = CASE WHEN preparado IS NULL AND entregado IS NULL
                           THEN temporales || format('.%s.%s.tmp', archivo, cardinality(temporales) + 1)
                           ELSE temporales END
   WHERE operacion = $1 AND ronda = $2 AND socio = $3 AND plaza = $4
  RETURNING ${FILE}`;

// Numbers belong to the pair of ids, so renaming a bean, or having two for one partner, repeats none.
const ALLOCATE = `
  INSERT INTO edi_contador AS contador (emisor, receptor, ultimo) VALUES ($1, $2, $3)
  ON CONFLICT (emisor, receptor) DO UPDATE SET ultimo = greatest(contador.ultimo + 1, excluded.ultimo)
  RETURNING ultimo`;

const RECORD = `
  INSERT INTO edi_envio (socio, emisor, receptor, control, grupo, conjunto, control_conjunto,
                         archivo, contenido, temporales, operacion, revision, ronda, plaza, ultimo)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
  RETURNING ${FILE}`;

const LONGEST_ORDEN = 64;

function fileName({ draft, orden }: Sending, control: number): string {
  const safeOrden = orden.slice(0, LONGEST_ORDEN).replace(/[^A-Za-z0-9._-]/g, '_');
  const parts = [draft.id, safeOrden, String(control).padStart(9, '0')];
  return `${parts.filter((part) => part !== '').join('-')}.edi`;
}

export function idOf({ qualifier, id }: Party): string {
  return `${qualifier}:${id}`;
}

/** The file that an earlier attempt of this round rendered, or else a new one under the next number. */
export async function openFile(client: PoolClient, sending: Sending): Promise<OutgoingFile> {
  const { owner, partner } = sending;
  if (!owner) return renderFile(client, sending);
  const { operation, round } = owner.attempt;
  const { rows } = await client.query<OutgoingFile>(RESUME, [operation, round, partner.name, owner.slot]);
  return rows[0] ?? renderFile(client, sending);
}

/** A set that cannot be written rolls the counter back with it, and leaves no gap in the numbers. */
async function renderFile(client: PoolClient, sending: Sending): Promise<OutgoingFile> {
  const { partner, draft, owner } = sending;
  const pair = [idOf(partner.agreement.sender), idOf(partner.agreement.receiver)];
  const counter = await client.query<{ ultimo: number }>({ name: 'allocate control', text: ALLOCATE }, [
    ...pair,
    partner.firstControl,
  ]);
  const [{ ultimo: control }] = counter.rows as [{ ultimo: number }];
  if (control > MAX_CONTROL) {
    throw new Error(
      `The control numbers of "${partner.name}" are used up. Agree on a new sender id with it.`,
    );
  }
  const name = fileName(sending, control);
  const { rows } = await client.query<OutgoingFile>({ name: 'record file', text: RECORD }, [
    ...[partner.name, ...pair, control, draft.functionalId, draft.id, setControlOf(control)],
    ...[name, partner.render(draft, control), [`.${name}.1.tmp`]],
    ...[owner?.attempt.operation, owner?.attempt.revision, owner?.attempt.round, owner?.slot],
    owner?.isLast ?? false,
  ]);
  return rows[0] as OutgoingFile;
}

/** The temporary names of the files that earlier rounds began and did not see through. */
export async function abandonedTemporaries(
  client: PoolClient,
  { owner, partner }: Sending,
): Promise<string[]> {
  if (!owner || owner.attempt.number === 1) return [];
  const { rows } = await client.query<{ name: string }>(
    `SELECT unnest(temporales) AS name FROM edi_envio
      WHERE operacion = $1 AND ronda < $2 AND socio = $3 AND entregado IS NULL`,
    [owner.attempt.operation, owner.attempt.round, partner.name],
  );
  return rows.map(({ name }) => name);
}

export async function markStaged(client: PoolClient, file: OutgoingFile, temporary: string): Promise<void> {
  await client.query('UPDATE edi_envio SET preparado = $2 WHERE id = $1', [file.id, temporary]);
}

export async function markDelivered(client: PoolClient, file: OutgoingFile): Promise<void> {
  await client.query('UPDATE edi_envio SET entregado = now() WHERE id = $1', [file.id]);
}

export async function stagedName(client: PoolClient, file: OutgoingFile): Promise<string | null> {
  const sql = 'SELECT preparado FROM edi_envio WHERE id = $1';
  const { rows } = await client.query<{ preparado: string | null }>(sql, [file.id]);
  return rows[0]?.preparado ?? null;
}
