import type { Database } from '../../storage/database.js';
import { EITHER_INDEX } from './operations.js';

/** The count of a backlog over this size is reused, for `REST` times what it took. */
const HUGE = 50_000;
const REST = 10;
const LONGEST_REUSE_MS = 15_000;

// It matches partial indexes, so finished operations are not read.
const BACKLOG = `
  SELECT canal,
    (count(*) FILTER (WHERE estado <> 'estacionada'))::int AS pendientes,
    min(desde) FILTER (WHERE estado <> 'estacionada') AS desde,
    (count(*) FILTER (WHERE estado = 'estacionada'))::int AS estacionadas,
    (count(*) FILTER (WHERE avisada))::int AS atrasadas
  FROM operacion WHERE estado IN ('estacionada', 'pendiente', 'enviando') AND ${EITHER_INDEX} GROUP BY canal`;

export interface Backlog {
  canal: string;
  pendientes: number;
  desde: Date | null;
  estacionadas: number;
  atrasadas: number;
}

const latest = new WeakMap<Database, { rows: Promise<Backlog[]>; until: number }>();

/**
 * What waits, by channel. Counting a huge backlog takes a while, and an outage is when everyone looks:
 * so callers share a count, and it takes about a tenth of one connection's time however many they are.
 */
export async function readBacklog(database: Database): Promise<Backlog[]> {
  const start = performance.now();
  const known = latest.get(database);
  if (known && start < known.until) return known.rows;

  const count = { rows: database.query<Backlog>(BACKLOG), until: Infinity };
  latest.set(database, count);
  let reuseMs = 0;
  try {
    const rows = await count.rows;
    const size = rows.reduce((sum, row) => sum + row.pendientes + row.estacionadas, 0);
    if (size > HUGE) reuseMs = Math.min((performance.now() - start) * REST, LONGEST_REUSE_MS);
    return rows;
  } finally {
    count.until = performance.now() + reuseMs;
  }
}
