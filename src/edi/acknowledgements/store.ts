// Keeps the partner's files, and ties each new acknowledgement to the file of ours that it answers.
import { createHash } from 'node:crypto';
import { recordable } from '../../ledger/dispatch/outcome.js';
import { columnsOf, keyed, type Database } from '../../storage/database.js';
import type { Answer, Receipt } from './receipt.js';

const KEEP_FILES = `
  INSERT INTO edi_recibo (socio, archivo, huella, contenido, falla)
  SELECT $1, * FROM unnest($2::text[], $3::text[], $4::bytea[], $5::text[])
  ON CONFLICT DO NOTHING
  RETURNING id::text, archivo`;

// It is matched once, on arrival: what came before our file existed cannot be an answer to it.
// The latest verdict on a file stands, and proves that it was delivered.
const KEEP_ANSWERS = `
  WITH nuevo AS (
    INSERT INTO edi_acuse (socio, recibo, huella, tipo, emisor, receptor, control, grupo, conjunto,
                           control_conjunto, codigo, veredicto, motivo, envio)
    SELECT $1, a.recibo, a.huella, a.tipo, a.emisor, a.receptor, a.control, a.grupo, a.conjunto,
      a.control_conjunto, a.codigo, a.veredicto, a.motivo,
      (SELECT e.id FROM edi_envio e
        WHERE (e.emisor, e.receptor, e.control) = (a.emisor, a.receptor, a.control)
          AND e.grupo = coalesce(a.grupo, e.grupo) AND e.conjunto = coalesce(a.conjunto, e.conjunto)
          AND ltrim(e.control_conjunto, '0') = ltrim(coalesce(a.control_conjunto, e.control_conjunto), '0'))
    FROM ROWS FROM (jsonb_to_recordset($2::jsonb) AS (
      recibo bigint, huella text, tipo text, emisor text, receptor text, control bigint, grupo text, conjunto text,
      control_conjunto text, codigo text, veredicto text, motivo text)) WITH ORDINALITY a
    ORDER BY a.ordinality
    ON CONFLICT DO NOTHING
    RETURNING id, envio, veredicto
  )
  UPDATE edi_envio e SET acuse = greatest(e.acuse, n.id), entregado = coalesce(e.entregado, now())
  FROM (SELECT envio, max(id) AS id FROM nuevo WHERE veredicto IS NOT NULL GROUP BY envio) n
  WHERE ${keyed('e.id', 'n.envio')}`;

function sha256(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex');
}

function storable(text: string | undefined): string | null {
  return text === undefined || text === '' ? null : recordable(text);
}

/** The fingerprint leaves out the envelope and the zeros, so the same word sent again is a repeat. */
function rowOf(answer: Answer, recibo: string): object {
  const verdict = answer.accepted ? 'confirmada' : 'rechazada';
  const said = {
    tipo: answer.kind,
    emisor: storable(answer.sender),
    receptor: storable(answer.receiver),
    control: answer.control,
    grupo: storable(answer.functionalId),
    conjunto: storable(answer.set),
    codigo: answer.code,
    veredicto: answer.accepted === undefined ? null : verdict,
    motivo: storable(answer.reason),
  };
  const huella = sha256(JSON.stringify([said, answer.setControl?.replace(/^0+/, '')]));
  return { ...said, control_conjunto: storable(answer.setControl), recibo, huella };
}

/** Commits the files with their acknowledgements, and gives the files that were not known. */
export function keepReceipts(database: Database, partner: string, receipts: Receipt[]): Promise<Receipt[]> {
  const files = receipts.map(({ name, bytes, fault }) => ({
    name,
    digest: sha256(bytes),
    bytes,
    fault: storable(fault),
  }));
  return database.transaction(async (client) => {
    const values = [partner, ...columnsOf(files, 'name', 'digest', 'bytes', 'fault')];
    const { rows } = await client.query<{ id: string; archivo: string }>(KEEP_FILES, values);
    const ids = new Map(rows.map(({ archivo, id }) => [archivo, id]));
    const news = receipts.filter(({ name }) => ids.has(name));
    const answers = news.flatMap(({ name, answers }) =>
      answers.map((a) => rowOf(a, ids.get(name) as string)),
    );
    if (answers.length > 0) await client.query(KEEP_ANSWERS, [partner, JSON.stringify(answers)]);
    return news;
  });
}
