import type { Database } from '../storage/database.js';
import type { Ledger } from './ledger.js';

// Marking the row is what makes one replica, once, report it.
const OPERATIONS = `
  UPDATE operacion SET avisada = true WHERE id = ANY (ARRAY(
    SELECT id FROM operacion
    WHERE estado IN ('estacionada', 'pendiente', 'enviando') AND NOT avisada AND desde < now() - $1 * interval '1 ms'
    ORDER BY desde LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED))
  RETURNING id, canal, orden, momento, correlacion, estado, motivo`;

const EARLY_MOMENTS = `
  WITH marcada AS (
    UPDATE orden SET avisada = true WHERE orden = ANY (ARRAY(
      SELECT orden FROM orden WHERE canales IS NULL AND NOT avisada AND creada < now() - $1 * interval '1 ms'
      ORDER BY creada LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED))
    RETURNING orden)
  SELECT m.* FROM marcada,
    LATERAL (SELECT orden, momento, correlacion FROM momento WHERE orden = marcada.orden ORDER BY recibido LIMIT 1) m`;

interface EarlyMoment {
  orden: string;
  momento: string;
  correlacion: string | null;
}

interface LateOperation extends EarlyMoment {
  id: string;
  canal: string;
  estado: string;
  motivo: string | null;
}

/** Tells, once each, of the operations and the early moments that have waited too long. */
export async function reportOverdue(ledger: Ledger, database: Database, overdueMs: number): Promise<void> {
  // A ledger that only recognises messages owes nobody anything.
  if (ledger.channels.size === 0) return;
  const [operations, moments] = await database.together<[LateOperation, EarlyMoment]>(
    { name: 'overdue operations', text: OPERATIONS, values: [overdueMs] },
    { name: 'overdue moments', text: EARLY_MOMENTS, values: [overdueMs] },
  );
  for (const moment of moments) ledger.events.emit({ tipo: 'sin_orden', ...moment });
  for (const { estado, motivo, ...operation } of operations) {
    const reason = estado === 'estacionada' ? 'An earlier moment is not through' : motivo;
    ledger.events.emit({ tipo: 'atrasada', ...operation, motivo: reason });
  }

  // What parked these may be gone: the routes' rules changed, or someone edited a row with plain SQL.
  const orders = operations.filter(({ estado }) => estado === 'estacionada').map(({ orden }) => orden);
  // A channel that was given more kinds may also be waiting for a stored moment that it has no operation for.
  if (orders.length > 0) await ledger.sequencer.change({ orders, owes: true });
}
