import { setTimeout as pause } from 'node:timers/promises';
import type { Tenure } from '../../durable/tenure.js';
import type { Claim, WorkSource } from '../../durable/work-source.js';
import { RouteError } from '../../engine/errors.js';
import { parseJson } from '../../engine/json.js';
import { columnsOf, type Database } from '../../storage/database.js';
import type { WorkflowEvent } from '../machine/protocol.js';
import type { Resources } from '../resources.js';
import type { Runner } from './runner.js';
import type { Address, Fence } from './store.js';
import { callTask, type Task } from './task.js';

interface Step extends Fence, Address {
  clave: string;
  tarea: string | null;
}

interface StepTools {
  database: Database;
  runner: Runner;
  /** By workflow. A replica works only for those that it has loaded. */
  resources: ReadonlyMap<string, Resources>;
  leaseMs: number;
  stopping: AbortSignal;
}

const SETTLE_RETRY_MS = 250;
/** A call that brings its worker down must not do so for ever. */
const MAX_CLAIMS = 20;

const DUE = 'SELECT id FROM paso WHERE vence <= now() AND flujo = ANY($1) ORDER BY vence LIMIT $2';

const CLAIM = `
  WITH libres AS MATERIALIZED (
    SELECT p.id FROM unnest($1::bigint[]) pedido (id),
      LATERAL (SELECT id, vence, flujo FROM paso WHERE id = pedido.id FOR UPDATE SKIP LOCKED) p
    WHERE p.vence <= now() AND p.flujo = ANY($2)
  ), tomados AS (
    UPDATE paso SET ficha = ficha + 1, vence = now() + $4 * interval '1 ms'
    WHERE id = ANY(ARRAY(SELECT id FROM libres LIMIT $3)) RETURNING *
  )
  SELECT l.id, t.ficha, t.flujo AS workflow, t.clave, t.tarea::text,
    (SELECT nombre FROM ejecucion WHERE id = t.ejecucion) AS name
  FROM libres l LEFT JOIN tomados t USING (id)`;

// A locked row is being settled, cancelled or looked at: waiting for it could deadlock with a transition.
const RENEW = `
  WITH mios AS (
    SELECT id, ficha FROM paso JOIN unnest($1::bigint[], $2::int[]) m (id, ficha) USING (id, ficha)
  ), renovados AS (
    UPDATE paso SET vence = now() + $3 * interval '1 ms' WHERE id = ANY(ARRAY(
      SELECT id FROM paso JOIN mios USING (id, ficha) FOR UPDATE OF paso SKIP LOCKED))
  )
  TABLE mios`;

const RELEASE = 'UPDATE paso SET vence = now() WHERE id = $1 AND ficha = $2';

/** The tasks and timers that executions are owed, as work for a WorkQueue. */
export class Steps implements WorkSource<Step> {
  private readonly workflows: string[];

  constructor(private readonly tools: StepTools) {
    this.workflows = [...tools.resources.keys()];
  }

  async due(limit: number): Promise<string[]> {
    const rows = await this.query<{ id: string }>('due', DUE, [this.workflows, limit]);
    return rows.map(({ id }) => id);
  }

  async claim(ids: string[], limit: number): Promise<Claim<Step>> {
    const values = [ids, this.workflows, limit, this.tools.leaseMs];
    const rows = await this.query<Step | { id: string; ficha: null }>('claim', CLAIM, values);
    const held = rows.filter(({ ficha }) => ficha === null).map(({ id }) => id);
    return { claimed: rows.filter((row) => row.ficha !== null), held, waitMs: 0 };
  }

  async renew(steps: Step[]): Promise<Step[]> {
    const rows = await this.query<Fence>('renew', RENEW, [
      ...columnsOf(steps, 'id', 'ficha'),
      this.tools.leaseMs,
    ]);
    const kept = new Map(rows.map(({ id, ficha }) => [id, ficha]));
    return steps.filter(({ id, ficha }) => kept.get(id) !== ficha);
  }

  async perform(step: Step, tenure: Tenure): Promise<void> {
    const { database, runner, stopping } = this.tools;
    const event = await this.outcomeOf(step, tenure);
    // A call that we cut short ourselves says nothing of the task, and must not spend a retry or reach a Catch.
    if (event.type === 'taskFailed' && (!tenure.isHeld || stopping.aborted)) {
      await database.query(RELEASE, [step.id, step.ficha]);
      return;
    }
    // The outcome is worth keeping through a short outage: losing it means calling again.
    for (;;) {
      try {
        await runner.send({ workflow: step.workflow, name: step.name }, event, { fence: step });
        return;
      } catch (error) {
        const mayPass = error instanceof RouteError && error.blame === 'unavailable';
        if (tenure.signal.aborted || !mayPass) throw error;
        await pause(SETTLE_RETRY_MS);
      }
    }
  }

  private async outcomeOf(step: Step, tenure: Tenure): Promise<WorkflowEvent> {
    const resources = this.tools.resources.get(step.workflow);
    if (!resources) throw new Error(`The workflow "${step.workflow}" is not loaded here.`);
    if (step.tarea === null) return { type: 'timerFired', step: step.clave };
    if (step.ficha <= MAX_CLAIMS)
      return callTask(parseJson(step.tarea) as Task, step, resources, tenure.signal);
    const cause = `${MAX_CLAIMS} workers in turn took this call, and none lived to tell how it ended.`;
    return { type: 'taskFailed', step: step.clave, failure: { error: 'WorkerLost', cause } };
  }

  private async query<Row>(name: string, text: string, values: unknown[]): Promise<Row[]> {
    const [rows] = await this.tools.database.together<[Row]>({ name: `workflow-${name}`, text, values });
    return rows;
  }
}
