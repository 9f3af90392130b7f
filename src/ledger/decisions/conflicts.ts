import { decide, orderOf, type Author, type Desk } from './decide.js';
import { inapplicable, unknown } from './refusal.js';

const OBSTACLES = {
  keep: 'is already decided: the stored content was kept.',
  replace: 'is already decided: it replaced the stored content.',
  sin_cuerpo: 'has no body, or no stored moment to replace. It can only be closed with "keep".',
};

// Another conflict may have replaced the stored content since this one came: the case keeps what it was judged against.
const CLOSE = `
  caso AS MATERIALIZED (
    SELECT c.id, m.huella, m.revision + 1 AS siguiente, coalesce(c.decision,
      CASE WHEN $1 = 'replace' AND (c.cuerpo IS NULL OR m.huella IS NULL) THEN 'sin_cuerpo' END) AS obstaculo
    FROM conflicto c LEFT JOIN momento m USING (orden, momento) WHERE c.id = $6
  ), cerrado AS (
    UPDATE conflicto c SET decision = $1, huella_guardada = coalesce(caso.huella, c.huella_guardada)
    FROM caso WHERE c.id = caso.id AND obstaculo IS NULL
    RETURNING c.*, caso.siguiente
  )`;

// An attempt in flight keeps its state and its lease. Settling it finds the newer round, and parks the operation.
const REPLACE = `${CLOSE}, anterior AS (
    INSERT INTO momento_anterior SELECT m.* FROM momento m JOIN cerrado USING (orden, momento)
  ), revisado AS (
    UPDATE momento m SET revision = c.siguiente, huella = c.huella_nueva, cuerpo = c.cuerpo, resumen = NULL,
      correlacion = c.correlacion, ocurrido = coalesce(c.ocurrido, m.ocurrido)
    FROM cerrado c WHERE (m.orden, m.momento) = (c.orden, c.momento)
  ), ampliada AS (
    UPDATE orden o SET canales = (
      SELECT string_agg(canal, ',' ORDER BY lugar) FROM (
        SELECT canal, min(n) AS lugar
        FROM unnest(string_to_array(concat_ws(',', o.canales, c.canales), ',')) WITH ORDINALITY k (canal, n)
        WHERE canal <> '' GROUP BY canal) unicos)
    FROM cerrado c WHERE o.orden = c.orden AND c.canales IS NOT NULL
  ), debidas AS (
    UPDATE operacion o SET revision = c.siguiente, huella = c.huella_nueva, correlacion = c.correlacion,
      ocurrido = coalesce(c.ocurrido, o.ocurrido), ronda = o.ronda + 1, acuse = NULL, motivo = NULL,
      gastados = 0, desde = now(), avisada = false,
      estado = CASE WHEN o.estado = 'enviando' THEN o.estado ELSE 'estacionada' END,
      vence = CASE WHEN o.estado = 'enviando' THEN o.vence ELSE now() END
    FROM cerrado c WHERE (o.orden, o.momento) = (c.orden, c.momento)
  )`;

/** `keep` closes the case. `replace` makes its content the next revision, and owes that to every channel. */
export async function resolveConflict(
  desk: Desk,
  id: string,
  accion: 'keep' | 'replace',
  author: Author,
): Promise<void> {
  const orden = await orderOf(desk, 'conflicto', id);
  if (orden === undefined) throw unknown(`conflict ${id}`);
  const replaces = accion === 'replace';
  const found = await decide<{ obstaculo: keyof typeof OBSTACLES | null }>(desk, author, {
    accion,
    objeto: `conflicto/${id}`,
    orden,
    owes: replaces,
    sql: replaces ? REPLACE : CLOSE,
    values: [id],
  });
  if (!found) throw unknown(`conflict ${id}`);
  if (found.obstaculo) throw inapplicable(`Conflict ${id} ${OBSTACLES[found.obstaculo]}`);
}
