import { keyOf, kindOf } from '../rules.js';
import { decide, type Author, type Desk } from './decide.js';
import { inapplicable, unknown } from './refusal.js';

const OBSTACLES = {
  llegado: 'has come. To stop sending it, skip its operations.',
  dispensado: 'is already waived.',
};

// Asked first, because taking an order's lock creates the order.
const IS_KNOWN = `
  SELECT FROM orden WHERE orden = $1 UNION ALL SELECT FROM momento WHERE orden = $1 LIMIT 1`;

// Prerequisites name kinds, so waiving `escaneo/17` ($6) also ends the wait for a first `escaneo` ($7).
const WAIVE = `
  caso AS MATERIALIZED (
    SELECT CASE
      WHEN EXISTS (SELECT FROM momento WHERE orden = $3 AND $6::text IN (momento, split_part(momento, '/', 1)))
        THEN 'llegado'
      WHEN dispensados ? $6 THEN 'dispensado' END AS obstaculo
    FROM orden WHERE orden = $3
  ), dispensado AS (
    UPDATE orden SET dispensados = dispensados || jsonb_build_object($6, true, $7::text, true)
    FROM caso WHERE orden = $3 AND obstaculo IS NULL
  )`;

/** Stops waiting for a moment. If it comes after all, it is stored and not sent. */
export async function waiveMoment(desk: Desk, orden: string, momento: string, author: Author): Promise<void> {
  if ((await desk.database.query(IS_KNOWN, [orden])).length === 0) throw unknown(`order ${orden}`);
  desk.ledger.rules.checkKind(kindOf(momento));
  const found = await decide<{ obstaculo: keyof typeof OBSTACLES | null }>(desk, author, {
    accion: 'waive',
    objeto: `momento/${momento}`,
    orden,
    sql: WAIVE,
    values: [momento, kindOf(momento)],
  });
  if (found?.obstaculo) throw inapplicable(`${keyOf(orden, momento)} ${OBSTACLES[found.obstaculo]}`);
}
