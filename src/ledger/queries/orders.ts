import { z } from 'zod';
import { conflictOf, conflictStatement, conflictView, type ConflictRow } from './conflicts.js';
import { decisionOf, DECISIONS, decisionView, type DecisionView } from './decisions.js';
import { historyStatements, operationHistory, SNAPSHOT, withAttempts } from './operations.js';
import type { AttemptView, OperationView } from './operations.js';
import { maskedBody, type Reader } from './reader.js';

const momentView = z
  .object({
    momento: z.string(),
    revision: z.int(),
    huella: z.string(),
    cuerpo: z.unknown(),
    correlacion: z.string().nullable(),
    recibido: z.date().describe('When its first revision came.'),
    ocurrido: z.date().nullable(),
  })
  .meta({ id: 'Moment' });

export const orderView = z
  .object({
    orden: z.string(),
    canales: z.string().nullable(),
    dispensados: z.array(z.string()).describe('The moments that a person stopped waiting for.'),
    momentos: z.array(momentView),
    anteriores: z.array(momentView).describe('The revisions that a person replaced.'),
    operaciones: z.array(operationHistory),
    conflictos: z.array(conflictView),
    decisiones: z.array(decisionView),
  })
  .meta({ id: 'Order' });

type MomentView = z.output<typeof momentView>;
export type OrderView = z.output<typeof orderView>;

type OrderRow = Pick<OrderView, 'canales' | 'dispensados'>;
type MomentRow = MomentView & { cuerpo: string | null };

const ORDER =
  'SELECT canales, ARRAY(SELECT jsonb_object_keys(dispensados)) AS dispensados FROM orden WHERE orden = $1';

function moments(table: string): string {
  return `
    SELECT momento, revision, huella, cuerpo::text, correlacion, recibido, ocurrido FROM ${table}
    WHERE orden = $1 ORDER BY coalesce(ocurrido, recibido), momento, revision`;
}

/** All that the ledger knows of one order, as of one instant. */
export async function findOrder(
  { database, rules, mask }: Reader,
  orden: string,
): Promise<OrderView | undefined> {
  const values = [orden];
  const [, [order], current, earlier, operations, attempts, conflicts, decisiones] = await database.together<
    [never, OrderRow, MomentRow, MomentRow, OperationView, AttemptView, ConflictRow, DecisionView]
  >(
    SNAPSHOT,
    { text: ORDER, values },
    { text: moments('momento'), values },
    { text: moments('momento_anterior'), values },
    ...historyStatements('orden', orden),
    conflictStatement(rules, 'orden', orden),
    { text: `${DECISIONS} WHERE orden = $1 ORDER BY d.id`, values },
  );
  // A route that writes with plain SQL may store moments and no `orden` row.
  if (!order && current.length === 0) return undefined;
  const momentOf = (row: MomentRow): MomentView => ({ ...row, cuerpo: maskedBody(mask, row.cuerpo) });
  return {
    orden,
    canales: order?.canales ?? null,
    dispensados: order?.dispensados ?? [],
    momentos: current.map(momentOf),
    anteriores: earlier.map(momentOf),
    operaciones: withAttempts(mask, operations, attempts),
    conflictos: conflicts.map((row) => conflictOf(mask, row)),
    decisiones: decisiones.map((row) => decisionOf(mask, row)),
  };
}
