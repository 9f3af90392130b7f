import type { Database } from '../../storage/database.js';
import type { Rules } from '../rules.js';
import { bodyOf, conflictOf, conflictStatement, type ConflictRow, type ConflictView } from './conflicts.js';
import { DECISIONS, type DecisionView } from './decisions.js';
import { historyStatements, SNAPSHOT, withAttempts } from './operations.js';
import type { AttemptView, OperationHistory, OperationView } from './operations.js';

export interface MomentView {
  momento: string;
  revision: number;
  huella: string;
  cuerpo: unknown;
  correlacion: string | null;
  /** When its first revision came. */
  recibido: Date;
  ocurrido: Date | null;
}

export interface OrderView {
  orden: string;
  canales: string | null;
  dispensados: string[];
  momentos: MomentView[];
  /** The revisions that a person replaced. */
  anteriores: MomentView[];
  operaciones: OperationHistory[];
  conflictos: ConflictView[];
  decisiones: DecisionView[];
}

type OrderRow = Pick<OrderView, 'canales' | 'dispensados'>;
type MomentRow = MomentView & { cuerpo: string | null };

const ORDER =
  'SELECT canales, ARRAY(SELECT jsonb_object_keys(dispensados)) AS dispensados FROM orden WHERE orden = $1';

function moments(table: string): string {
  return `
    SELECT momento, revision, huella, cuerpo::text, correlacion, recibido, ocurrido FROM ${table}
    WHERE orden = $1 ORDER BY coalesce(ocurrido, recibido), momento, revision`;
}

function momentOf(row: MomentRow): MomentView {
  return { ...row, cuerpo: bodyOf(row.cuerpo) };
}

/** All that the ledger knows of one order, as of one instant. */
export async function findOrder(
  database: Database,
  rules: Rules,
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
  return {
    orden,
    canales: order?.canales ?? null,
    dispensados: order?.dispensados ?? [],
    momentos: current.map(momentOf),
    anteriores: earlier.map(momentOf),
    operaciones: withAttempts(operations, attempts),
    conflictos: conflicts.map(conflictOf),
    decisiones,
  };
}
