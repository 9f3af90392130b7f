import { Controller, Get, Query } from '@nestjs/common';
import type { z } from 'zod';
import { decisionView, listDecisions, type DecisionView } from '../../ledger/queries/decisions.js';
import type { Page } from '../../ledger/queries/page.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/decisions')
export class DecisionsController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  @Answers('What people decided, revealed and triggered', listOf(decisionView))
  list(
    @Query(new Checked(schemas.paging)) paging: z.output<typeof schemas.paging>,
  ): Promise<Page<DecisionView>> {
    return listDecisions(this.running.records(), paging);
  }
}
