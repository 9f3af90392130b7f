import type { Database } from '../storage/database.js';
import type { Ledger } from './ledger.js';

/** Small, so that intake never waits long for an order's lock. */
const BATCH_MOMENTS = 100;

// The position is text, since a Date would lose the microseconds. Moments of one commit share their time.
const OLD_MOMENTS = `
  SELECT orden, recibido::text FROM momento
  WHERE cuerpo IS NOT NULL AND recibido >= $1 AND (recibido, orden) > ($1, $2) AND recibido < now() - $3 * interval '1 ms'
  ORDER BY momento.recibido, orden LIMIT ${BATCH_MOMENTS}`;

const FORGET =
  'SET resumen = resumen_de(cuerpo, $5), cuerpo = NULL WHERE orden = ANY (ARRAY(TABLE terminada)) AND cuerpo IS NOT NULL';

// $1 plan, $2 orders, $3 age, $4 the kind that ends an order or null, $5 ignored paths, $6 whether channels exist.
// An order is finished when nothing of it is owed or undecided, and nothing has happened to it for the whole age.
const PURGE = `
  WITH terminada AS MATERIALIZED (
    SELECT r.orden
    FROM unnest($2::text[]) k (orden), LATERAL (SELECT * FROM orden WHERE orden = k.orden LIMIT 1) r,
      LATERAL (SELECT now() - $3 * interval '1 ms') x (limite)
    WHERE (r.canales IS NOT NULL OR NOT $6)
      AND (SELECT bool_and(recibido < limite)
             AND ($4::text IS NULL OR r.dispensados ? $4 OR bool_or(split_part(momento, '/', 1) = $4))
           FROM momento WHERE orden = r.orden)
      AND (SELECT count(*) = 0 FROM conflicto WHERE orden = r.orden AND (decision IS NULL OR recibido >= limite))
      AND (SELECT count(*) = 0 FROM operacion WHERE orden = r.orden AND NOT (vence < limite AND (
             estado IN ('confirmada', 'omitida')
             OR estado = 'aceptada' AND coalesce($1::jsonb -> canal -> 'awaitAck', 'false') = 'false')))
  ), entregada AS MATERIALIZED (
    SELECT id FROM operacion WHERE orden = ANY (ARRAY(TABLE terminada))
  ), momentos AS (UPDATE momento ${FORGET}
  ), anteriores AS (UPDATE momento_anterior ${FORGET}
  ), conflictos AS (UPDATE conflicto ${FORGET}
  ), archivos AS (UPDATE edi_envio SET contenido = '' WHERE operacion = ANY (ARRAY(TABLE entregada))
  )
  DELETE FROM intento WHERE operacion = ANY (ARRAY(TABLE entregada))`;

/** Removes the bodies and attempts of finished orders. A digest stays, so that a late resend is still a repeat. */
export async function purgeFinished(
  { rules, sequencer, channels }: Ledger,
  database: Database,
  mustStop: () => boolean,
): Promise<void> {
  const { retentionMs, lastKind = null, ignored } = rules;
  let position: { recibido: string; orden: string } | undefined = { recibido: '-infinity', orden: '' };
  while (position && !mustStop()) {
    const page: { recibido: string; orden: string }[] = await database.query(OLD_MOMENTS, [
      position.recibido,
      position.orden,
      retentionMs,
    ]);
    const orders = [...new Set(page.map(({ orden }) => orden))];
    const values = [sequencer.plan, orders, retentionMs, lastKind, ignored, channels.size > 0];
    if (orders.length > 0) await sequencer.change({ orders }, { name: 'purge', text: PURGE, values });
    position = page[BATCH_MOMENTS - 1];
  }
}
