import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { retryOperation, skipOperation } from '../../ledger/decisions/operations.js';
import { findOperation, listOperations } from '../../ledger/queries/operations.js';
import type { OperationHistory, OperationView } from '../../ledger/queries/operations.js';
import type { Page } from '../../ledger/queries/page.js';
import { Checked } from './checked.js';
import { found, RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/operations')
export class OperationsController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  list(
    @Query(new Checked(schemas.operationQuery)) query: z.output<typeof schemas.operationQuery>,
  ): Promise<Page<OperationView>> {
    return listOperations(this.running.desk().database, query);
  }

  @Get(':id')
  async show(@Param('id', new Checked(schemas.id)) id: string): Promise<OperationHistory> {
    return found(await findOperation(this.running.desk().database, id), `operation ${id}`);
  }

  @Post(':id/retry')
  @HttpCode(200)
  async retry(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.retry)) { again, ...author }: z.output<typeof schemas.retry>,
  ): Promise<OperationHistory> {
    await retryOperation(this.running.desk(), id, author, again);
    return this.show(id);
  }

  @Post(':id/skip')
  @HttpCode(200)
  async skip(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.author)) author: z.output<typeof schemas.author>,
  ): Promise<OperationHistory> {
    await skipOperation(this.running.desk(), id, author);
    return this.show(id);
  }
}
