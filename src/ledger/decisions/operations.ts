import { decide, orderOf, type Author, type Decision, type Desk } from './decide.js';
import { inapplicable, unknown } from './refusal.js';

const OBSTACLES = {
  enviando: 'has an attempt in flight. Wait for its outcome.',
  estacionada: 'waits for an earlier moment. Retry, skip or waive that one.',
  aceptada: 'was accepted. If the destination lost it, retry it with "again": true.',
  confirmada: 'was confirmed by its destination.',
  omitida: 'is already skipped.',
  debida: 'is already due. If it does not leave, see whether its channel is paused or its breaker open.',
  sin_cuerpo: 'has no stored body to send.',
};

// A claim takes no order lock, so the row's own lock is what keeps a worker from taking it meanwhile.
const LOCKED = '(SELECT * FROM operacion WHERE id = $6 FOR NO KEY UPDATE) o';

// A refusal ends a round, even if a skip came after it. An unknown outcome does not: the next attempt must
// finish that round's work, or a staged file would be sent twice. It is parked so that resequencing announces it.
const RETRY = `
  caso AS MATERIALIZED (
    SELECT id,
      CASE WHEN estado IN ('enviando', 'estacionada', 'confirmada') OR estado = 'aceptada' AND $1 <> 'resend' THEN estado
           WHEN estado = 'pendiente' AND gastados = 0 AND vence <= now() THEN 'debida'
           WHEN (SELECT cuerpo IS NULL FROM momento WHERE (orden, momento) = (o.orden, o.momento)) THEN 'sin_cuerpo'
      END AS obstaculo,
      estado IN ('rechazada', 'aceptada')
        OR estado = 'omitida' AND (ultimo = 'rechazada' OR ultimo = 'aceptada' AND $1 = 'resend') AS de_nuevo
    FROM ${LOCKED}, LATERAL (
      SELECT coalesce(acuse, (SELECT desenlace FROM intento WHERE (operacion, n) = (o.id, o.intentos)), '')) u (ultimo)
  ), debida AS (
    UPDATE operacion o SET estado = 'estacionada', gastados = 0, desde = now(), vence = now(), avisada = false,
      ronda = o.ronda + c.de_nuevo::int, acuse = CASE WHEN NOT c.de_nuevo THEN o.acuse END
    FROM caso c WHERE o.id = c.id AND c.obstaculo IS NULL
  )`;

// $7 is the channels where an accepted operation is not through until it is confirmed.
const SKIP = `
  caso AS MATERIALIZED (
    SELECT id,
      CASE WHEN estado IN ('enviando', 'confirmada', 'omitida') OR estado = 'aceptada' AND canal <> ALL ($7::text[])
           THEN estado END AS obstaculo
    FROM ${LOCKED}
  ), omitida AS (
    UPDATE operacion o SET estado = 'omitida' FROM caso c WHERE o.id = c.id AND c.obstaculo IS NULL
  )`;

async function decideOperation(
  desk: Desk,
  id: string,
  author: Author,
  decision: Pick<Decision, 'accion' | 'sql' | 'values'>,
): Promise<void> {
  const orden = await orderOf(desk, 'operacion', id);
  if (orden === undefined) throw unknown(`operation ${id}`);
  const found = await decide<{ obstaculo: keyof typeof OBSTACLES | null }>(desk, author, {
    ...decision,
    objeto: `operacion/${id}`,
    orden,
  });
  if (!found) throw unknown(`operation ${id}`);
  if (found.obstaculo) throw inapplicable(`Operation ${id} ${OBSTACLES[found.obstaculo]}`);
}

/** Makes it due now, with all of its attempts. `again` allows one that was accepted. */
export function retryOperation(desk: Desk, id: string, author: Author, again = false): Promise<void> {
  return decideOperation(desk, id, author, { accion: again ? 'resend' : 'retry', sql: RETRY, values: [id] });
}

/** Counts it as through, which releases the moments that wait for it. */
export function skipOperation(desk: Desk, id: string, author: Author): Promise<void> {
  const awaiting = [...desk.ledger.channels.values()].filter(({ awaitAck }) => awaitAck);
  const values = [id, awaiting.map(({ name }) => name)];
  return decideOperation(desk, id, author, { accion: 'skip', sql: SKIP, values });
}
