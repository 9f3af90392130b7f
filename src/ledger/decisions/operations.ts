import { decide, orderOf, type Author, type Decision, type Desk } from './decide.js';
import { inapplicable, unknown } from './refusal.js';

export const OBSTACLES = {
  enviando: 'has an attempt in flight. Wait for its outcome.',
  estacionada: 'waits for an earlier moment. Retry, skip or waive that one.',
  aceptada: 'was accepted. If the destination lost it, retry it with "again": true.',
  confirmada: 'was confirmed by its destination.',
  omitida: 'is already skipped.',
  debida: 'is already due. If it does not leave, see whether its channel is paused or its breaker open.',
  sin_cuerpo: 'has no stored body to send.',
};

// A claim takes no order lock, so the row's own lock is what keeps a worker from taking it meanwhile.
function locked(where: string): string {
  return `(SELECT * FROM operacion WHERE ${where} ORDER BY id FOR NO KEY UPDATE) o`;
}

// A refusal ends a round, even if a skip came after it. An unknown outcome does not: the next attempt must
// finish that round's work, or a staged file would be sent twice. It is parked so that resequencing announces it.
export const retrying = (where: string): string => `
  caso AS MATERIALIZED (
    SELECT id, orden,
      CASE WHEN estado IN ('enviando', 'estacionada', 'confirmada') OR estado = 'aceptada' AND $1 <> 'resend' THEN estado
           WHEN estado = 'pendiente' AND gastados = 0 AND vence <= now() THEN 'debida'
           WHEN (SELECT cuerpo IS NULL FROM momento WHERE (orden, momento) = (o.orden, o.momento)) THEN 'sin_cuerpo'
      END AS obstaculo,
      estado IN ('rechazada', 'aceptada')
        OR estado = 'omitida' AND (ultimo = 'rechazada' OR ultimo = 'aceptada' AND $1 = 'resend') AS de_nuevo
    FROM ${locked(where)}, LATERAL (
      SELECT coalesce(acuse, (SELECT desenlace FROM intento WHERE (operacion, n) = (o.id, o.intentos)), '')) u (ultimo)
  ), debida AS (
    UPDATE operacion o SET estado = 'estacionada', gastados = 0, desde = now(), vence = now(), avisada = false,
      ronda = o.ronda + c.de_nuevo::int, acuse = CASE WHEN NOT c.de_nuevo THEN o.acuse END
    FROM caso c WHERE o.id = c.id AND c.obstaculo IS NULL
  )`;

// $7 is the channels where an accepted operation is not through until it is confirmed.
export const skipping = (where: string): string => `
  caso AS MATERIALIZED (
    SELECT id, orden,
      CASE WHEN estado IN ('enviando', 'confirmada', 'omitida') OR estado = 'aceptada' AND canal <> ALL ($7::text[])
           THEN estado END AS obstaculo
    FROM ${locked(where)}
  ), omitida AS (
    UPDATE operacion o SET estado = 'omitida' FROM caso c WHERE o.id = c.id AND c.obstaculo IS NULL
  )`;

export function awaitingChannels({ ledger }: Desk): string[] {
  return [...ledger.channels.values()].filter(({ awaitAck }) => awaitAck).map(({ name }) => name);
}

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
  return decideOperation(desk, id, author, {
    accion: again ? 'resend' : 'retry',
    sql: retrying('id = $6'),
    values: [id],
  });
}

/** Counts it as through, which releases the moments that wait for it. */
export function skipOperation(desk: Desk, id: string, author: Author): Promise<void> {
  const values = [id, awaitingChannels(desk)];
  return decideOperation(desk, id, author, { accion: 'skip', sql: skipping('id = $6'), values });
}
