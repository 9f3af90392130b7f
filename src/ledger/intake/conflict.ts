import { differingPaths } from '../difference.js';
import { keyOf, type Rules } from '../rules.js';
import type { Sequencer } from '../sequence.js';
import type { Arrival } from './arrival.js';
import { sameContent, verdictOf } from './verdict.js';

// The verdict is taken again under the order's lock, since a person may just have made this content the stored one.
const RECORD = `
  WITH l AS (
    SELECT * FROM (SELECT $2::text, $3::text, $4::jsonb, huella_de($4::jsonb)) l (orden, momento, cuerpo, huella)
    WHERE ${verdictOf('$1')} = 'conflicto'
  ), m AS (
    SELECT * FROM momento WHERE (orden, momento) = ($2, $3)
  ), contado AS (
    UPDATE conflicto SET veces = veces + 1, ultima_vez = now()
    WHERE id = (SELECT min(c.id + 0) FROM conflicto c, l
                WHERE (c.orden, c.momento) = ($2, $3) AND ${sameContent('c', '$1', 'c.huella_nueva')})
    RETURNING id, veces
  ), abierto AS (
    INSERT INTO conflicto (llave, orden, momento, huella_guardada, huella_nueva, cuerpo, correlacion, canales, ocurrido)
    SELECT $8, l.orden, l.momento, m.huella, l.huella, l.cuerpo, $5, $6, $7 FROM l, m
    WHERE NOT EXISTS (SELECT FROM contado)
    RETURNING id, veces
  )
  SELECT c.id, c.veces, contenido_de(m.cuerpo, $1)::text AS guardado, contenido_de(l.cuerpo, $1)::text AS nuevo
  FROM (TABLE contado UNION ALL TABLE abierto) c, l, m`;

const MAX_FIELDS = 20;

export interface RecordedConflict {
  id: number;
  /** The paths that differ, never their values. Empty when retention has removed the stored body. */
  campos: string[];
  veces: number;
}

/** Keeps one row for each key and new content, and counts resends on it. Undefined if it is no conflict after all. */
export async function recordConflict(
  sequencer: Sequencer,
  rules: Rules,
  { orden, momento, cuerpo, correlacion, canales, ocurrido }: Arrival,
): Promise<RecordedConflict | undefined> {
  const values = [
    rules.ignored,
    orden,
    momento,
    cuerpo,
    correlacion,
    canales,
    ocurrido,
    keyOf(orden, momento),
  ];
  const [row] = await sequencer.change<{ id: string; veces: number; guardado: string | null; nuevo: string }>(
    { orders: [orden] },
    { name: 'record conflict', text: RECORD, values },
  );
  if (!row) return undefined;
  const campos = row.guardado === null ? [] : differingPaths(row.guardado, row.nuevo, MAX_FIELDS);
  return { id: Number(row.id), campos, veces: row.veces };
}
