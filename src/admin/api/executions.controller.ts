import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { Mask } from '../../engine/mask.js';
import { Log } from '../../engine/ports.js';
import { record, type Author } from '../../ledger/decisions/decide.js';
import type { Page } from '../../ledger/queries/page.js';
import { maskedText } from '../../ledger/queries/reader.js';
import { Database } from '../../storage/database.js';
import type { ExecutionSummary, HistoryView } from '../../workflows/queries.js';
import type { ExecutionView } from '../../workflows/workflows.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { RunningWorkflows } from './running-workflows.js';
import * as common from './schemas.js';
import * as schemas from './workflow-schemas.js';

const NAME = new Checked(common.name);
const AUTHOR = new Checked(common.author);

/** The keys of `details` are ours, so a signal's `name` is not taken for a person's. */
function maskedEntry(mask: Mask, entry: HistoryView): HistoryView {
  if (!entry.details) return entry;
  const fields = Object.entries(entry.details).map(([key, value]) => [key, mask.value(value)] as const);
  return { ...entry, details: Object.fromEntries(fields) };
}

function masked(mask: Mask, execution: ExecutionView): ExecutionView {
  return {
    ...execution,
    input: mask.value(execution.input),
    output: mask.value(execution.output),
    error: maskedText(mask, execution.error),
    cause: maskedText(mask, execution.cause),
    history: execution.history.map((entry) => maskedEntry(mask, entry)),
  };
}

@Controller('api/workflows/:workflow/executions')
export class ExecutionsController {
  constructor(
    private readonly running: RunningWorkflows,
    private readonly database: Database,
    private readonly mask: Mask,
    private readonly log: Log,
  ) {}

  @Get()
  @Answers("A workflow's executions, newest first", listOf(schemas.executionSummary))
  async list(
    @Param('workflow', NAME) workflow: string,
    @Query(new Checked(schemas.executionQuery)) query: z.output<typeof schemas.executionQuery>,
  ): Promise<Page<ExecutionSummary>> {
    const { items, next } = await this.running.get().list(workflow, query);
    return { items: items.map((item) => ({ ...item, error: maskedText(this.mask, item.error) })), next };
  }

  @Post()
  @Answers('Start an execution, once for each name', schemas.started, 202)
  async start(
    @Param('workflow', NAME) workflow: string,
    @Body(new Checked(schemas.start)) { name, input }: z.output<typeof schemas.start>,
  ): Promise<schemas.Started> {
    return { workflow, name, resultado: await this.running.get().start(workflow, name, input) };
  }

  @Get(':name')
  @Answers('An execution, with its history and the graph of its version', schemas.executionView)
  async show(
    @Param('workflow', NAME) workflow: string,
    @Param('name', NAME) name: string,
  ): Promise<ExecutionView> {
    return masked(this.mask, await this.running.get().read(workflow, name));
  }

  @Post(':name/signals/:signal')
  @Answers('Send a signal, which is kept if it comes early', schemas.signalled, 202)
  async signal(
    @Param('workflow', NAME) workflow: string,
    @Param('name', NAME) name: string,
    @Param('signal', NAME) signal: string,
    @Body(new Checked(schemas.payload)) payload: unknown,
  ): Promise<schemas.Signalled> {
    const resultado = await this.running.get().signal(workflow, name, signal, payload);
    return { workflow, name, signal, resultado };
  }

  @Post(':name/retry')
  @Answers('Go on from the state that failed', schemas.executionView)
  async retry(
    @Param('workflow', NAME) workflow: string,
    @Param('name', NAME) name: string,
    @Body(AUTHOR) author: Author,
  ): Promise<ExecutionView> {
    await this.running.get().retry(workflow, name, author);
    return this.show(workflow, name);
  }

  @Post(':name/stop')
  @Answers('End it for good, with no compensation', schemas.executionView)
  async stop(
    @Param('workflow', NAME) workflow: string,
    @Param('name', NAME) name: string,
    @Body(AUTHOR) author: Author,
  ): Promise<ExecutionView> {
    await this.running.get().stop(workflow, name, author);
    return this.show(workflow, name);
  }

  @Post(':name/reveal')
  @Answers('The execution with no mask, on record', schemas.executionView)
  async reveal(
    @Param('workflow', NAME) workflow: string,
    @Param('name', NAME) name: string,
    @Body(AUTHOR) author: Author,
  ): Promise<ExecutionView> {
    const execution = await this.running.get().read(workflow, name);
    const { database, log } = this;
    await record({ database, log }, author, { accion: 'reveal', objeto: `flujo/${workflow}/${name}` });
    return execution;
  }
}
