import type { Log } from '../../engine/ports.js';
import type { Database } from '../../storage/database.js';
import type { Ledger } from '../ledger.js';

export interface Desk {
  ledger: Ledger;
  database: Database;
  log: Log;
}

/** Who decides, and why. */
export interface Author {
  by: string;
  reason?: string;
}

export interface Decision {
  accion: 'retry' | 'resend' | 'skip' | 'waive' | 'keep' | 'replace' | 'pause' | 'resume';
  /** Such as `operacion/12`, `conflicto/3`, `momento/embarcada` or `canal/api`. */
  objeto: string;
  orden: string | null;
  /** Whether it may add channels. */
  owes?: boolean;
  /**
   * The parts of a WITH. `caso` is the one row decided on, and its `obstaculo` says what forbids the decision;
   * the other parts act only where that is null. $1 is `accion`, $3 is `orden`, and `values` begin at $6.
   */
  sql: string;
  values: unknown[];
}

/**
 * Judges, acts and records in one statement under the order's lock. So of two people who decide at once, the second
 * meets an obstacle, and no change is without its record. Gives `caso`, or nothing if the subject does not exist.
 */
export async function decide<Case extends { obstaculo: string | null }>(
  { ledger, log }: Desk,
  { by, reason }: Author,
  { accion, objeto, orden, owes, sql, values }: Decision,
): Promise<Case | undefined> {
  const text = `
    WITH ${sql}, anotada AS (
      INSERT INTO decision (accion, objeto, orden, quien, motivo)
      SELECT $1::text, $2::text, $3::text, $4::text, $5::text FROM caso WHERE obstaculo IS NULL
    )
    TABLE caso`;
  const [found] = await ledger.sequencer.change<Case>(
    { orders: orden === null ? [] : [orden], owes },
    { text, values: [accion, objeto, orden, by, reason, ...values] },
  );
  if (found?.obstaculo === null) log.info(`DECISION ${accion} ${objeto}`, { orden: orden ?? undefined, by });
  return found;
}

/** Puts on record an act that changes nothing in the ledger. It comes before the act. */
export async function record(
  { database, log }: Omit<Desk, 'ledger'>,
  { by, reason }: Author,
  { accion, objeto, orden }: { accion: 'reveal' | 'trigger'; objeto: string; orden?: string },
): Promise<void> {
  const text = 'INSERT INTO decision (accion, objeto, orden, quien, motivo) VALUES ($1, $2, $3, $4, $5)';
  // Routes with no database can be triggered too, and then the log is the only record.
  if (database.started || accion === 'reveal')
    await database.query(text, [accion, objeto, orden, by, reason]);
  log.info(`DECISION ${accion} ${objeto}`, { orden, by });
}

/** The order to lock. A row never changes its order, so this may be read before the lock. */
export async function orderOf(
  { database }: Desk,
  table: 'operacion' | 'conflicto',
  id: string,
): Promise<string | undefined> {
  const [row] = await database.query<{ orden: string }>(`SELECT orden FROM ${table} WHERE id = $1`, [id]);
  return row?.orden;
}
