import { newestFirst, pageBy, pageOf, type Page, type Paging } from '../ledger/queries/page.js';
import { parseJson } from '../message/json.js';
import type { Database } from '../storage/database.js';
import type { ExecutionEventEntity, RowOf } from '../storage/entities/index.js';
import { scan } from '../storage/sql.js';
import type { HistoryEntry, Snapshot, Status } from './machine/protocol.js';
import { enclosingStates } from './machine/storage/layout.js';
import type { Address } from './runner/store.js';
import { findExecutions, type SummaryRow } from './sql/find-executions.js';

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
  /** While it runs, the Parallel and Map states that hold those of `at`. */
  inside: string[];
  input: unknown;
  output: unknown;
  cause: string | null;
  /** When its next timer is due. */
  wakes: Date | null;
  history: HistoryView[];
}

/** A list leaves out the input, which may be large. */
const SUMMARY = ['id', 'flujo', 'nombre', 'version', 'estado', 'inicio', 'fin', 'memoriaJson'] as const;

function summaryOf(row: SummaryRow, snapshot: Snapshot): ExecutionSummary {
  return {
    id: Number(row.id),
    workflow: row.flujo,
    name: row.nombre,
    version: row.version,
    status: row.estado,
    started: row.inicio,
    ended: row.fin,
    at: snapshot.at,
    error: snapshot.failure?.error ?? null,
  };
}

function entryOf({ n, tipo, cuando, estado, detallesJson }: RowOf<typeof ExecutionEventEntity>): HistoryView {
  return {
    n,
    type: tipo,
    time: cuando,
    ...(estado !== null && { state: estado }),
    ...(detallesJson !== null && { details: parseJson(detallesJson) as Record<string, unknown> }),
  };
}

/** It is read in a snapshot, so that the history and the timer are those of the status shown with them. */
export async function readExecution(
  database: Database,
  { workflow, name }: Address,
): Promise<Execution | undefined> {
  const found = await database.entitySnapshot(async (tables) => {
    const row = await tables.executions.findOneBy({ flujo: workflow, nombre: name });
    if (!row) return undefined;
    const events = await tables.executionEvents.find({
      where: { ejecucion: row.id },
      order: { n: 'DESC' },
      take: MAX_HISTORY,
    });
    const timer = await tables.executionSteps
      .createQueryBuilder('step')
      .select('min(step.vence) FILTER (WHERE step.tarea IS NULL)', 'wakes')
      .where({ ejecucion: row.id })
      .getRawOne<{ wakes: Date | null }>();
    return { row, events, wakes: timer?.wakes ?? null };
  });
  if (!found) return undefined;
  const snapshot = parseJson(found.row.memoriaJson) as Snapshot;
  return {
    ...summaryOf(found.row, snapshot),
    inside: enclosingStates(snapshot),
    wakes: found.wakes,
    input: parseJson(found.row.entradaJson),
    output: snapshot.output ?? null,
    cause: snapshot.failure?.cause ?? null,
    history: found.events.reverse().map(entryOf),
  };
}

export async function listExecutions(
  database: Database,
  workflow: string,
  { status, ...paging }: Paging & { status?: Status },
): Promise<Page<ExecutionSummary>> {
  const rows = await database.withEntities(({ executions }) => {
    const query = executions
      .createQueryBuilder('execution')
      .select(SUMMARY.map((property) => `execution.${property}`))
      .where({ flujo: workflow, ...(status && { estado: status }) });
    return newestFirst(query, paging);
  });
  return pageOf(
    rows.map((row) => summaryOf(row, parseJson(row.memoriaJson) as Snapshot)),
    paging,
  );
}

/** A cursor is the id and the name of a page's last execution, so it holds even if that one is deleted. */
export async function searchExecutions(
  database: Database,
  q: string,
  { cursor, limit }: Paging,
): Promise<Page<ExecutionSummary>> {
  const [, afterId = '0', afterName = q] = /^(\d+):(.*)$/s.exec(cursor ?? '') ?? [];
  const rows = await scan(database, findExecutions({ q, afterName, afterId, limit: limit + 1 }));
  const found = rows.map((row) => summaryOf(row, parseJson(row.memoriaJson) as Snapshot));
  return pageBy(found, limit, ({ id, name }) => `${id}:${name}`);
}

export function countFailedExecutions(database: Database, workflows: string[]): Promise<number> {
  return database.withEntities(({ executions }) =>
    executions
      .createQueryBuilder('execution')
      .where(`execution.flujo = ANY (:workflows) AND execution.estado IN ('FAILED', 'TIMED_OUT')`, {
        workflows,
      })
      .getCount(),
  );
}

export async function countExecutions(database: Database, workflow: string): Promise<Record<Status, number>> {
  const rows = await database.withEntities(({ executions }) =>
    executions
      .createQueryBuilder('execution')
      .select('execution.estado', 'status')
      .addSelect('count(*)::int', 'count')
      .where({ flujo: workflow })
      .groupBy('execution.estado')
      .getRawMany<{ status: Status; count: number }>(),
  );
  const counts = { RUNNING: 0, SUCCEEDED: 0, FAILED: 0, TIMED_OUT: 0, ABORTED: 0 };
  for (const { status, count } of rows) counts[status] = count;
  return counts;
}
