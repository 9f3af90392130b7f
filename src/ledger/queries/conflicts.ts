import { parseJson } from '../../engine/json.js';
import type { Database, Statement } from '../../storage/database.js';
import { differingPaths } from '../difference.js';
import type { Rules } from '../rules.js';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';

const MAX_PATHS = 200;
const STATE_FILTERS = { open: 'c.decision IS NULL', resolved: 'c.decision IS NOT NULL', all: 'true' };

export interface ConflictView {
  id: number;
  llave: string;
  orden: string;
  momento: string;
  /** The stored version: the current one while the case is open, and then the one it was judged against. */
  revision: number | null;
  huella_guardada: string | null;
  cuerpo_guardado: unknown;
  /** The version that contradicts it. */
  huella_nueva: string;
  cuerpo: unknown;
  /** The paths at which they differ, less the ignored ones. Empty when retention has removed either body. */
  campos: string[];
  canales: string | null;
  correlacion: string | null;
  recibido: Date;
  veces: number;
  ultima_vez: Date;
  decision: 'keep' | 'replace' | null;
}

/** Bodies travel as text, so that no digit is lost. */
export type ConflictRow = Omit<ConflictView, 'campos'> &
  Record<'cuerpo' | 'cuerpo_guardado' | 'antes' | 'despues', string | null>;

function conflicts(ignored: string): string {
  return `
    SELECT ${asNumber('c.id')} AS id, llave, c.orden, c.momento, g.revision,
      coalesce(g.huella, huella_guardada) AS huella_guardada, g.cuerpo::text AS cuerpo_guardado,
      huella_nueva, c.cuerpo::text, canales, c.correlacion, c.recibido, veces, ultima_vez, decision,
      contenido_de(g.cuerpo, ${ignored})::text AS antes, contenido_de(c.cuerpo, ${ignored})::text AS despues
    FROM conflicto c LEFT JOIN LATERAL (
      SELECT * FROM (TABLE momento UNION ALL TABLE momento_anterior) v
      WHERE (v.orden, v.momento) = (c.orden, c.momento) AND (c.decision IS NULL OR v.huella = c.huella_guardada)
      ORDER BY v.revision DESC LIMIT 1) g ON true`;
}

export function bodyOf(text: string | null): unknown {
  return text === null ? null : parseJson(text);
}

export function conflictOf({ antes, despues, ...row }: ConflictRow): ConflictView {
  return {
    ...row,
    cuerpo_guardado: bodyOf(row.cuerpo_guardado),
    cuerpo: bodyOf(row.cuerpo),
    campos: antes === null || despues === null ? [] : differingPaths(antes, despues, MAX_PATHS),
  };
}

export function conflictStatement(rules: Rules, column: 'id' | 'orden', value: string): Statement {
  return { text: `${conflicts('$2')} WHERE c.${column} = $1 ORDER BY c.id`, values: [value, rules.ignored] };
}

export async function findConflict(
  database: Database,
  rules: Rules,
  id: string,
): Promise<ConflictView | undefined> {
  const [row] = await database.query<ConflictRow>(conflictStatement(rules, 'id', id));
  return row && conflictOf(row);
}

export async function listConflicts(
  database: Database,
  rules: Rules,
  query: { state: keyof typeof STATE_FILTERS } & Paging,
): Promise<Page<ConflictView>> {
  const rows = await database.query<ConflictRow>(
    `${conflicts('$3')} WHERE ${STATE_FILTERS[query.state]} AND ${paged('c.id')}`,
    [query.cursor, query.limit, rules.ignored],
  );
  return pageOf(rows.map(conflictOf), query);
}
