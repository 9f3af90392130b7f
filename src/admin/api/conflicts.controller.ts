import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import { resolveConflict } from '../../ledger/decisions/conflicts.js';
import {
  conflictView,
  findConflict,
  listConflicts,
  type ConflictView,
} from '../../ledger/queries/conflicts.js';
import type { Page } from '../../ledger/queries/page.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { found } from './guards.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/conflicts')
export class ConflictsController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  @Answers('Conflicts, newest first', listOf(conflictView))
  list(
    @Query(new Checked(schemas.conflictQuery)) query: z.output<typeof schemas.conflictQuery>,
  ): Promise<Page<ConflictView>> {
    return listConflicts(this.running.reader(), query);
  }

  @Get(':id')
  @Answers('Both versions, and where they differ', conflictView)
  async show(@Param('id', new Checked(schemas.id)) id: string): Promise<ConflictView> {
    return found(await findConflict(this.running.reader(), id), `conflict ${id}`);
  }

  @Post(':id/resolve')
  @Answers('Keep the stored content, or replace it', conflictView)
  async resolve(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.resolution)) { decision, ...author }: z.output<typeof schemas.resolution>,
  ): Promise<ConflictView> {
    await resolveConflict(this.running.desk(), id, decision, author);
    return this.show(id);
  }

  @Post(':id/reveal')
  @Answers('The conflict with no mask, on record', conflictView)
  reveal(
    @Param('id', new Checked(schemas.id)) id: string,
    @Body(new Checked(schemas.author)) author: z.output<typeof schemas.author>,
  ): Promise<ConflictView> {
    return this.running.reveal(`conflicto/${id}`, author, async (reader) =>
      found(await findConflict(reader, id), `conflict ${id}`),
    );
  }
}
