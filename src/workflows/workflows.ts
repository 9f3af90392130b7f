import { Injectable } from '@nestjs/common';
import type { Graph } from '../engine/graph.js';
import { stringifyJson } from '../engine/json.js';
import { Log } from '../engine/ports.js';
import type { Author } from '../ledger/decisions/decide.js';
import { inapplicable, unknown } from '../ledger/decisions/refusal.js';
import type { Page, Paging } from '../ledger/queries/page.js';
import { Database } from '../storage/database.js';
import type { LoadedWorkflow } from './deployment.js';
import { Deployments } from './deployments.js';
import { graphOf } from './machine/graph.js';
import type { Status, WorkflowEvent } from './machine/protocol.js';
import { executionOfToken } from './machine/token.js';
import {
  countExecutions,
  listExecutions,
  readExecution,
  type Execution,
  type ExecutionSummary,
} from './queries.js';
import { isName } from './runner/limits.js';
import type { Answer, Outcome, Runner } from './runner/runner.js';
import type { Address } from './runner/store.js';
import type { Version } from './runner/versions.js';

export interface WorkflowView extends Version {
  name: string;
  graph: Graph;
}

export interface ExecutionView extends Execution {
  /** Of the version that it began with. */
  graph: Graph;
}

function subject({ workflow, name }: Address): string {
  return `execution "${name}" of ${workflow}`;
}

/** The status after an event that applied; otherwise a refusal. */
function statusAfter(address: Address, outcome: Outcome | undefined): Status {
  if (!outcome) throw unknown(subject(address));
  if (outcome.refusal !== undefined) throw inapplicable(outcome.refusal);
  return outcome.status;
}

/**
 * The loaded workflows and their executions, for the admin API and for a host application, on any role.
 * What names nothing or does not apply throws a `Refusal`; a bad name or input, a `RouteError` that blames it.
 */
@Injectable()
export class Workflows {
  constructor(
    private readonly deployments: Deployments,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  all(): WorkflowView[] {
    return [...(this.deployments.current?.workflows.keys() ?? [])].map((name) => this.get(name));
  }

  get(name: string): WorkflowView {
    const { version, definition } = this.find(name).loaded;
    return { name, version, definition, graph: graphOf(definition) };
  }

  /** Refuses a name that was used with other input. */
  async start(workflow: string, name: string, input: unknown = {}): Promise<'nuevo' | 'repetido'> {
    const { runner, loaded } = this.find(workflow);
    const visto = await runner.start({ workflow, name }, loaded, stringifyJson(input));
    if (visto !== 'conflicto') return visto;
    throw inapplicable(
      `The ${subject({ workflow, name })} began with other input. Give this one another name.`,
    );
  }

  /** `guardada` says that no execution has the name yet, and that the signal waits for one. */
  async signal(
    workflow: string,
    name: string,
    signal: string,
    payload: unknown = {},
  ): Promise<'entregada' | 'guardada'> {
    const outcome = await this.find(workflow).runner.signal({ workflow, name }, signal, payload);
    if (outcome === 'kept') return 'guardada';
    statusAfter({ workflow, name }, outcome);
    return 'entregada';
  }

  async answer(token: string, answer: Answer): Promise<Status> {
    const address = executionOfToken(token);
    if (!address) throw unknown('task with this token');
    return statusAfter(address, await this.find(address.workflow).runner.answer(address, token, answer));
  }

  /** Goes on from the state that failed. */
  retry(workflow: string, name: string, author: Author): Promise<Status> {
    return this.decide({ workflow, name }, { type: 'retry' }, author);
  }

  stop(workflow: string, name: string, author: Author): Promise<Status> {
    const cause = author.reason ?? `Stopped by ${author.by}`;
    return this.decide({ workflow, name }, { type: 'stop', cause }, author);
  }

  async read(workflow: string, name: string): Promise<ExecutionView> {
    const { runner } = this.find(workflow);
    const execution = isName(name) ? await readExecution(this.database, { workflow, name }) : undefined;
    if (!execution) throw unknown(subject({ workflow, name }));
    return { ...execution, graph: graphOf(await runner.versions.get(execution.version)) };
  }

  /** Newest first. */
  async list(workflow: string, query: Paging & { status?: Status }): Promise<Page<ExecutionSummary>> {
    this.find(workflow);
    return listExecutions(this.database, workflow, query);
  }

  async counts(workflow: string): Promise<Record<Status, number>> {
    this.find(workflow);
    return countExecutions(this.database, workflow);
  }

  private async decide(
    address: Address,
    event: Extract<WorkflowEvent, { type: 'retry' | 'stop' }>,
    { by, reason }: Author,
  ): Promise<Status> {
    const { runner } = this.find(address.workflow);
    const outcome = await runner.send(address, event, { decision: { accion: event.type, by, reason } });
    const status = statusAfter(address, outcome);
    this.log.info(`DECISION ${event.type} flujo/${address.workflow}/${address.name}`, { by });
    return status;
  }

  private find(workflow: string): { runner: Runner; loaded: LoadedWorkflow } {
    const { current } = this.deployments;
    const loaded = current?.workflows.get(workflow);
    if (!current || !loaded) throw unknown(`workflow "${workflow}"`);
    return { runner: current.runner, loaded };
  }
}
