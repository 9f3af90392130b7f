import { z } from 'zod';
import type { Database, Statement } from '../../storage/database.js';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';
import { maskedText, type Masking, type Reader } from './reader.js';

export const STATES = [
  'estacionada',
  'pendiente',
  'enviando',
  'aceptada',
  'confirmada',
  'rechazada',
  'conciliacion_pendiente',
  'omitida',
] as const;

export type State = (typeof STATES)[number];

const WAITING: readonly State[] = ['estacionada', 'pendiente', 'enviando'];

/** Always true. It shows the planner that two partial indexes, together, hold all that waits. */
export const EITHER_INDEX = '(avisada OR NOT avisada)';

export const operationView = z
  .object({
    id: z.int(),
    orden: z.string(),
    momento: z.string(),
    canal: z.string(),
    estado: z.enum(STATES),
    revision: z.int(),
    ronda: z.int(),
    intentos: z.int().describe('How many attempts it has had.'),
    motivo: z.string().nullable().describe('Why it is rejected, or last failed.'),
    huella: z.string().nullable(),
    correlacion: z.string().nullable(),
    desde: z.date().describe('Since when it is owed. A retry or a correction starts it anew.'),
    vence: z.date().nullable().describe('When the next attempt is due; null unless it is `pendiente`.'),
  })
  .meta({ id: 'Operation' });

const attemptView = z.object({
  operacion: z.int(),
  n: z.int(),
  revision: z.int(),
  desenlace: z.enum(['aceptada', 'rechazada', 'no_se_sabe']).nullable(),
  enviado: z.string().nullable().describe('What was sent.'),
  respuesta: z.string().nullable(),
  inicio: z.date(),
  fin: z.date().nullable(),
});

export const operationHistory = operationView
  .extend({ historial: z.array(attemptView) })
  .meta({ id: 'OperationHistory' });

export type OperationView = z.output<typeof operationView>;
export type AttemptView = z.output<typeof attemptView>;
export type OperationHistory = z.output<typeof operationHistory>;

export interface OperationFilter {
  state?: State[];
  channel?: string;
  orden?: string;
  /** Bounds on `desde`: the first is included, and the second is not. */
  since?: string;
  until?: string;
}

/** The filter as a condition, whose parameters follow the `earlier` ones. */
export function matching(filter: OperationFilter, earlier: unknown[]): { where: string; values: unknown[] } {
  const { state, channel, orden, since, until } = filter;
  const values = [...earlier];
  const parameter = (value: unknown): string => `$${values.push(value)}`;
  const conditions = [
    // With OR rather than ANY, each state can use its own partial index.
    state && `(${state.map((one) => `estado = ${parameter(one)}`).join(' OR ')})`,
    state?.some((one) => WAITING.includes(one)) && EITHER_INDEX,
    channel && `canal = ${parameter(channel)}`,
    orden && `orden = ${parameter(orden)}`,
    since && `desde >= ${parameter(since)}`,
    until && `desde < ${parameter(until)}`,
  ];
  return { where: conditions.filter(Boolean).join(' AND ') || 'true', values };
}

const OPERATIONS = `
  SELECT ${asNumber('o.id')} AS id, orden, momento, canal, estado, revision, ronda, intentos, motivo, huella,
    correlacion, desde, CASE WHEN estado = 'pendiente' THEN vence END AS vence
  FROM operacion o`;

const ATTEMPTS = `
  SELECT ${asNumber('i.operacion')} AS operacion, n, i.revision, desenlace, enviado, respuesta, inicio, fin
  FROM operacion o, LATERAL (SELECT * FROM intento WHERE operacion = o.id OFFSET 0) i`;

/** Makes the statements after it, in one transaction, see one instant. */
export const SNAPSHOT: Statement = { text: 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY' };

/** The statements whose rows `withAttempts` joins. */
export function historyStatements(column: 'id' | 'orden', value: string): Statement[] {
  return [
    { text: `${OPERATIONS} WHERE o.${column} = $1 ORDER BY o.ocurrido, o.id`, values: [value] },
    { text: `${ATTEMPTS} WHERE o.${column} = $1 ORDER BY n`, values: [value] },
  ];
}

function operationOf(mask: Masking, row: OperationView): OperationView {
  return { ...row, motivo: maskedText(mask, row.motivo) };
}

export function withAttempts(
  mask: Masking,
  operations: OperationView[],
  attempts: AttemptView[],
): OperationHistory[] {
  const histories = new Map(operations.map(({ id }) => [id, [] as AttemptView[]]));
  for (const attempt of attempts) {
    const [enviado, respuesta] = [maskedText(mask, attempt.enviado), maskedText(mask, attempt.respuesta)];
    histories.get(attempt.operacion)?.push({ ...attempt, enviado, respuesta });
  }
  return operations.map((row) => ({ ...operationOf(mask, row), historial: histories.get(row.id) ?? [] }));
}

export async function findOperation(
  { database, mask }: Reader,
  id: string,
): Promise<OperationHistory | undefined> {
  const [, operations, attempts] = await database.together<[never, OperationView, AttemptView]>(
    SNAPSHOT,
    ...historyStatements('id', id),
  );
  return withAttempts(mask, operations, attempts)[0];
}

export async function listOperations(
  { database, mask }: Reader,
  query: OperationFilter & Paging,
): Promise<Page<OperationView>> {
  const { where, values } = matching(query, [query.cursor, query.limit]);
  const rows = await database.query<OperationView>(
    `${OPERATIONS} WHERE ${where} AND ${paged('o.id')}`,
    values,
  );
  return pageOf(
    rows.map((row) => operationOf(mask, row)),
    query,
  );
}

export async function countOperations(database: Database, filter: OperationFilter): Promise<number> {
  const { where, values } = matching(filter, []);
  const [row] = await database.query<{ count: string }>(
    `SELECT count(*) FROM operacion WHERE ${where}`,
    values,
  );
  return Number(row?.count);
}
