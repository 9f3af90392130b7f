// A destination's last word on an operation, which comes apart from the attempt: before its end, or long after.
import { keyed } from '../storage/database.js';
import type { Ledger } from './ledger.js';

/**
 * Where verdicts come from. It is SQL, so that they are read under the orders' locks: a replica that froze with
 * a verdict in hand cannot lay it over a newer one.
 */
interface Verdicts {
  /** The orders of the operations concerned. */
  orders: string[];
  /** Common table expressions that end in `veredicto (operacion, ronda, acuse, motivo)`, one row a round. */
  expressions: string;
  values: unknown[];
}

interface Acknowledged {
  id: string;
  canal: string;
  orden: string;
  momento: string;
  acuse: 'confirmada' | 'rechazada';
  motivo: string | null;
  correlacion: string | null;
}

// An attempt in flight keeps its state, and takes `acuse` when it settles. What a person skipped stays skipped.
const ACKNOWLEDGE = `
  UPDATE operacion o SET acuse = v.acuse, motivo = v.motivo,
    estado = CASE WHEN o.estado IN ('enviando', 'omitida') THEN o.estado ELSE v.acuse END
  FROM veredicto v
  WHERE ${keyed('o.id', 'v.operacion')} AND o.ronda = v.ronda AND v.acuse IS NOT NULL
    AND (o.acuse, o.motivo) IS DISTINCT FROM (v.acuse, v.motivo)
  RETURNING o.id, o.canal, o.orden, o.momento, o.acuse, o.motivo, o.correlacion`;

/** Settles the operations that are still in the verdict's round, and releases or parks what follows them. */
export async function acknowledge(ledger: Ledger, { orders, expressions, values }: Verdicts): Promise<void> {
  const text = `WITH ${expressions} ${ACKNOWLEDGE}`;
  const changed = await ledger.sequencer.change<Acknowledged>({ orders }, { text, values });
  for (const { acuse, ...operation } of changed) {
    if (acuse === 'rechazada') ledger.events.emit({ tipo: acuse, ...operation });
  }
}
