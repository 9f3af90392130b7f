import type { Database, Statement } from '../../storage/database.js';
import { asNumber, paged, pageOf, type Page, type Paging } from './page.js';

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

export interface OperationView {
  id: number;
  orden: string;
  momento: string;
  canal: string;
  estado: (typeof STATES)[number];
  revision: number;
  ronda: number;
  /** How many attempts it has had. */
  intentos: number;
  motivo: string | null;
  huella: string | null;
  correlacion: string | null;
  desde: Date;
  /** When the next attempt is due; null unless it is `pendiente`. */
  vence: Date | null;
}

export interface AttemptView {
  operacion: number;
  n: number;
  revision: number;
  desenlace: string | null;
  respuesta: string | null;
  inicio: Date;
  fin: Date | null;
}

export type OperationHistory = OperationView & { historial: AttemptView[] };

export interface OperationFilter {
  state?: OperationView['estado'];
  channel?: string;
}

const OPERATIONS = `
  SELECT ${asNumber('o.id')} AS id, orden, momento, canal, estado, revision, ronda, intentos, motivo, huella,
    correlacion, desde, CASE WHEN estado = 'pendiente' THEN vence END AS vence
  FROM operacion o`;

const ATTEMPTS = `
  SELECT ${asNumber('i.operacion')} AS operacion, n, i.revision, desenlace, respuesta, inicio, fin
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

export function withAttempts(operations: OperationView[], attempts: AttemptView[]): OperationHistory[] {
  const histories = new Map(operations.map(({ id }) => [id, [] as AttemptView[]]));
  for (const attempt of attempts) histories.get(attempt.operacion)?.push(attempt);
  return operations.map((operation) => ({ ...operation, historial: histories.get(operation.id) ?? [] }));
}

export async function findOperation(database: Database, id: string): Promise<OperationHistory | undefined> {
  const [, operations, attempts] = await database.together<[never, OperationView, AttemptView]>(
    SNAPSHOT,
    ...historyStatements('id', id),
  );
  return withAttempts(operations, attempts)[0];
}

export async function listOperations(
  database: Database,
  query: OperationFilter & Paging,
): Promise<Page<OperationView>> {
  const rows = await database.query<OperationView>(
    `${OPERATIONS}
     WHERE ($3::text IS NULL OR estado = $3) AND ($4::text IS NULL OR canal = $4) AND ${paged('o.id')}`,
    [query.cursor, query.limit, query.state, query.channel],
  );
  return pageOf(rows, query);
}
