import { z } from 'zod';
import { parseJson, stringifyJson } from '../../engine/json.js';
import type { Statement } from '../../storage/database.js';
import { differencesOf, valueAt } from '../difference.js';
import type { Rules } from '../rules.js';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';
import { maskedBody, type Masking, type Reader } from './reader.js';

const MAX_PATHS = 200;
const STATE_FILTERS = { open: 'c.decision IS NULL', resolved: 'c.decision IS NOT NULL', all: 'true' };

const differenceView = z.object({
  campo: z.string(),
  guardado: z.string().nullable().describe('The stored value as JSON text; null when it is absent.'),
  nuevo: z.string().nullable().describe('The new value, likewise.'),
  enmascarado: z.boolean().describe('Whether the mask hides any part of either.'),
});

export const conflictView = z
  .object({
    id: z.int(),
    llave: z.string(),
    orden: z.string(),
    momento: z.string(),
    revision: z
      .int()
      .nullable()
      .describe(
        'The stored version: the current one while the case is open, then the one it was judged against.',
      ),
    huella_guardada: z.string().nullable(),
    cuerpo_guardado: z.unknown(),
    huella_nueva: z.string(),
    cuerpo: z.unknown().describe('The version that contradicts the stored one.'),
    campos: z
      .array(z.string())
      .describe(
        'The paths that differ, less the ignored ones. Empty when retention has removed either body.',
      ),
    diferencias: z.array(differenceView),
    canales: z.string().nullable(),
    correlacion: z.string().nullable(),
    recibido: z.date(),
    veces: z.int(),
    ultima_vez: z.date(),
    decision: z.enum(['keep', 'replace']).nullable(),
  })
  .meta({ id: 'Conflict' });

export type ConflictView = z.output<typeof conflictView>;

export type ConflictRow = Omit<ConflictView, 'campos' | 'diferencias'> &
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

/** The true contents are compared, so that a difference under the mask is still named. */
function compare(mask: Masking, antes: string, despues: string): ConflictView['diferencias'] {
  const contents = [antes, despues].map(parseJson);
  const masked = contents.map((content) => mask.value(content));
  return differencesOf(contents[0], contents[1], MAX_PATHS).map(({ path, steps }) => {
    const [stored, offered] = contents.map((content, side) => {
      const value = valueAt(content, steps);
      if (value === undefined) return undefined;
      const text = stringifyJson(valueAt(masked[side], steps));
      return { text, hidden: text !== stringifyJson(value) };
    });
    return {
      campo: path,
      guardado: stored?.text ?? null,
      nuevo: offered?.text ?? null,
      enmascarado: [stored, offered].some((side) => side?.hidden),
    };
  });
}

export function conflictOf(mask: Masking, { antes, despues, ...row }: ConflictRow): ConflictView {
  const diferencias = antes === null || despues === null ? [] : compare(mask, antes, despues);
  return {
    ...row,
    cuerpo_guardado: maskedBody(mask, row.cuerpo_guardado),
    cuerpo: maskedBody(mask, row.cuerpo),
    campos: diferencias.map(({ campo }) => campo),
    diferencias,
  };
}

export function conflictStatement(rules: Rules, column: 'id' | 'orden', value: string): Statement {
  return { text: `${conflicts('$2')} WHERE c.${column} = $1 ORDER BY c.id`, values: [value, rules.ignored] };
}

export async function findConflict(
  { database, rules, mask }: Reader,
  id: string,
): Promise<ConflictView | undefined> {
  const [row] = await database.query<ConflictRow>(conflictStatement(rules, 'id', id));
  return row && conflictOf(mask, row);
}

export async function listConflicts(
  { database, rules, mask }: Reader,
  query: { state: keyof typeof STATE_FILTERS } & Paging,
): Promise<Page<ConflictView>> {
  const rows = await database.query<ConflictRow>(
    `${conflicts('$3')} WHERE ${STATE_FILTERS[query.state]} AND ${paged('c.id')}`,
    [query.cursor, query.limit, rules.ignored],
  );
  return pageOf(
    rows.map((row) => conflictOf(mask, row)),
    query,
  );
}
