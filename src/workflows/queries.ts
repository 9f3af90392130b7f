import { parseJson } from '../engine/json.js';
import { asNumber, paged, pageOf, type Page, type Paging } from '../ledger/queries/page.js';
import type { Database } from '../storage/database.js';
import type { HistoryEntry, Snapshot, Status } from './machine/protocol.js';
import type { Address } from './runner/store.js';

/** How much of a long history is shown: its end. */
const MAX_HISTORY = 1000;

export interface ExecutionSummary {
  id: number;
  workflow: string;
  name: string;
  version: string;
  status: Status;
  /** The states that are active, or the one where it ended badly. */
  at: string[];
  error: string | null;
  started: Date;
  ended: Date | null;
}

export interface HistoryView extends HistoryEntry {
  n: number;
  time: Date;
}

export interface Execution extends ExecutionSummary {
  input: unknown;
  output: unknown;
  cause: string | null;
  /** When its next timer is due. */
  wakes: Date | null;
  history: HistoryView[];
}

type Row = Omit<ExecutionSummary, 'at' | 'error'> & { memoria: string };
type HistoryRow = { n: number; type: string; state: string | null; details: string | null; time: Date };

const COLUMNS = `${asNumber('e.id')} AS id, flujo AS workflow, nombre AS name, version, estado AS status,
  inicio AS started, fin AS ended, memoria::text`;

const ONE = `
  SELECT ${COLUMNS}, entrada::text, sucesos,
    (SELECT min(vence) FILTER (WHERE tarea IS NULL) FROM paso WHERE ejecucion = e.id) AS wakes
  FROM ejecucion e WHERE flujo = $1 AND nombre = $2`;

// Bounded by the execution's own count, so that the history is that of the status shown with it.
const HISTORY = `
  SELECT n, tipo AS type, estado AS state, detalles::text AS details, cuando AS time FROM suceso
  WHERE ejecucion = $1 AND n <= $2 AND n > $2 - ${MAX_HISTORY} ORDER BY n`;

const MANY = `
  SELECT ${COLUMNS} FROM ejecucion e WHERE flujo = $3 AND ($4::text IS NULL OR estado = $4) AND ${paged('e.id')}`;

function entryOf({ state, details, ...entry }: HistoryRow): HistoryView {
  return {
    ...entry,
    ...(state !== null && { state }),
    ...(details !== null && { details: parseJson(details) as Record<string, unknown> }),
  };
}

export async function readExecution(database: Database, address: Address): Promise<Execution | undefined> {
  type Full = Row & { entrada: string; sucesos: number; wakes: Date | null };
  const [found] = await database.query<Full>(ONE, [address.workflow, address.name]);
  if (!found) return undefined;
  const { memoria, entrada, sucesos, ...row } = found;
  const { at, failure, output = null } = parseJson(memoria) as Snapshot;
  const history = (await database.query<HistoryRow>(HISTORY, [row.id, sucesos])).map(entryOf);
  const { error = null, cause = null } = failure ?? {};
  return { ...row, at, input: parseJson(entrada), output, error, cause, history };
}

export async function listExecutions(
  database: Database,
  workflow: string,
  { status, ...paging }: Paging & { status?: Status },
): Promise<Page<ExecutionSummary>> {
  const rows = await database.query<Row>(MANY, [paging.cursor, paging.limit, workflow, status]);
  const summaries = rows.map(({ memoria, ...row }) => {
    const { at, failure } = parseJson(memoria) as Snapshot;
    return { ...row, at, error: failure?.error ?? null };
  });
  return pageOf(summaries, paging);
}

export async function countExecutions(database: Database, workflow: string): Promise<Record<Status, number>> {
  const text = 'SELECT estado, count(*)::int AS n FROM ejecucion WHERE flujo = $1 GROUP BY estado';
  const counts = { RUNNING: 0, SUCCEEDED: 0, FAILED: 0, TIMED_OUT: 0, ABORTED: 0 };
  for (const { estado, n } of await database.query<{ estado: Status; n: number }>(text, [workflow]))
    counts[estado] = n;
  return counts;
}
