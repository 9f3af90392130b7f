import { BadRequestException, Body, Controller, Get, Post } from '@nestjs/common';
import type { z } from 'zod';
import type { Page } from '../../ledger/queries/page.js';
import { signalsOf } from '../../workflows/machine/definition.js';
import { executionOfToken } from '../../workflows/machine/token.js';
import type { Answer } from '../../workflows/runner/runner.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { RunningWorkflows } from './running-workflows.js';
import { answered, taskAnswer, workflowView, type Answered, type WorkflowView } from './workflow-schemas.js';

type TaskAnswer = z.output<typeof taskAnswer>;

function answerIn({ output = {}, error, cause = '', heartbeat }: TaskAnswer): Answer {
  if (heartbeat) return { heartbeat };
  return error === undefined ? { output } : { failure: { error, cause } };
}

@Controller('api/workflows')
export class WorkflowsController {
  constructor(private readonly running: RunningWorkflows) {}

  @Get()
  @Answers('The loaded workflows, with their counts and graphs', listOf(workflowView))
  async list(): Promise<Page<WorkflowView>> {
    const workflows = this.running.get();
    const items: WorkflowView[] = [];
    for (const { name, version, definition, graph } of workflows.all()) {
      const counts = await workflows.counts(name);
      items.push({ name, version, signals: signalsOf(definition), counts, graph });
    }
    return { items, next: null };
  }

  @Post('answers')
  @Answers('End a task that waits for its token, or send its heartbeat', answered)
  async answer(@Body(new Checked(taskAnswer)) request: TaskAnswer): Promise<Answered> {
    const address = executionOfToken(request.token);
    if (!address) throw new BadRequestException('In the body, "token": must be a whole $$.Task.Token.');

    const status = await this.running.get().answer(request.token, answerIn(request));
    return { ...address, status };
  }
}
