import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { bulkResult, decideMany, type BulkResult } from '../../ledger/decisions/bulk.js';
import { retryOperation, skipOperation } from '../../ledger/decisions/operations.js';
import {
  countOperations,
  findOperation,
  listOperations,
  operationHistory,
  operationView,
} from '../../ledger/queries/operations.js';
import type { OperationHistory, OperationView } from '../../ledger/queries/operations.js';
import type { Page } from '../../ledger/queries/page.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { found } from './guards.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/operations')
export class OperationsController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  @Answers('Operations, newest first', listOf(operationView))
  list(
    @Query(new Checked(schemas.operationQuery)) query: z.output<typeof schemas.operationQuery>,
  ): Promise<Page<OperationView>> {
    return listOperations(this.running.reader(), query);
  }

  @Get('count')
  @Answers('How many operations match', z.object({ count: z.int() }))
  async count(
    @Query(new Checked(schemas.operationFilter)) filter: z.output<typeof schemas.operationFilter>,
  ): Promise<{ count: number }> {
    return { count: await countOperations(this.running.desk().database, filter) };
  }

  @Post('retry')
  @Answers('Retry one page of a selection', bulkResult)
  retryMany(
    @Body(new Checked(schemas.bulkRetry))
    { by, reason, again, ...selection }: z.output<typeof schemas.bulkRetry>,
  ): Promise<BulkResult> {
    return decideMany(this.running.desk(), again ? 'resend' : 'retry', { by, reason }, selection);
  }

  @Post('skip')
  @Answers('Skip one page of a selection', bulkResult)
  skipMany(
    @Body(new Checked(schemas.bulk)) { by, reason, ...selection }: z.output<typeof schemas.bulk>,
  ): Promise<BulkResult> {
    return decideMany(this.running.desk(), 'skip', { by, reason }, selection);
  }

  @Get(':id')
  @Answers('An operation and its attempts', operationHistory)
  async show(@Param('id', new Checked(schemas.id)) id: string): Promise<OperationHistory> {
    return found(await findOperation(this.running.reader(), id), `operation ${id}`);
  }

  @Post(':id/retry')
  @Answers('Make an operation due now', operationHistory)
  async retry(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.retry)) { again, ...author }: z.output<typeof schemas.retry>,
  ): Promise<OperationHistory> {
    await retryOperation(this.running.desk(), id, author, again);
    return this.show(id);
  }

  @Post(':id/skip')
  @Answers('Count an operation as through', operationHistory)
  async skip(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.author)) author: z.output<typeof schemas.author>,
  ): Promise<OperationHistory> {
    await skipOperation(this.running.desk(), id, author);
    return this.show(id);
  }
}
