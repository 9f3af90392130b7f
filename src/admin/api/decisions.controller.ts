import { Controller, Get, Query } from '@nestjs/common';
import type { z } from 'zod';
import { listDecisions, type DecisionView } from '../../ledger/queries/decisions.js';
import type { Page } from '../../ledger/queries/page.js';
import { Database } from '../../storage/database.js';
import { Checked } from './checked.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/decisions')
export class DecisionsController {
  constructor(
    private readonly running: RunningLedger,
    private readonly database: Database,
  ) {}

  @Get()
  list(
    @Query(new Checked(schemas.paging)) paging: z.output<typeof schemas.paging>,
  ): Promise<Page<DecisionView>> {
    // Runs by hand are on record with no ledger too.
    return listDecisions(this.database.started ? this.database : this.running.desk().database, paging);
  }
}
