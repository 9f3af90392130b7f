import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { resolveConflict } from '../../ledger/decisions/conflicts.js';
import { findConflict, listConflicts, type ConflictView } from '../../ledger/queries/conflicts.js';
import type { Page } from '../../ledger/queries/page.js';
import { Checked } from './checked.js';
import { found, RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/conflicts')
export class ConflictsController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  list(
    @Query(new Checked(schemas.conflictQuery)) query: z.output<typeof schemas.conflictQuery>,
  ): Promise<Page<ConflictView>> {
    const { database, ledger } = this.running.desk();
    return listConflicts(database, ledger.rules, query);
  }

  @Get(':id')
  async show(@Param('id', new Checked(schemas.id)) id: string): Promise<ConflictView> {
    const { database, ledger } = this.running.desk();
    return found(await findConflict(database, ledger.rules, id), `conflict ${id}`);
  }

  @Post(':id/resolve')
  @HttpCode(200)
  async resolve(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.resolution)) { decision, ...author }: z.output<typeof schemas.resolution>,
  ): Promise<ConflictView> {
    await resolveConflict(this.running.desk(), id, decision, author);
    return this.show(id);
  }
}
