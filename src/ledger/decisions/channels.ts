import { decide, type Author, type Desk } from './decide.js';
import { unknown } from './refusal.js';

const SWITCH = `
  caso AS MATERIALIZED (
    SELECT $1 = 'resume' AND abierto_hasta IS NOT NULL AS cierra,
      CASE WHEN pausado = ($1 = 'pause') AND ($1 = 'pause' OR abierto_hasta IS NULL) THEN 'igual' END AS obstaculo
    FROM canal WHERE canal = $6 FOR NO KEY UPDATE
  ), cambiado AS (
    UPDATE canal SET pausado = ($1 = 'pause'),
      abierto_hasta = CASE WHEN NOT cierra THEN abierto_hasta END, sonda = CASE WHEN NOT cierra THEN sonda END
    FROM caso WHERE canal = $6 AND obstaculo IS NULL
  )`;

/**
 * Pausing lets attempts in flight end and starts no other. Resuming also closes the breaker, and the next sweep
 * finds what waits. Asking for the state that the channel is in changes and records nothing.
 */
export async function switchChannel(
  desk: Desk,
  canal: string,
  accion: 'pause' | 'resume',
  author: Author,
): Promise<void> {
  const found = await decide<{ obstaculo: 'igual' | null; cierra: boolean }>(desk, author, {
    accion,
    objeto: `canal/${canal}`,
    orden: null,
    sql: SWITCH,
    values: [canal],
  });
  if (!found) throw unknown(`channel ${canal}`);
  if (found.cierra) desk.ledger.events.emit({ tipo: 'circuito_cerrado', canal });
}
