import { Controller, Get, Query } from '@nestjs/common';
import type { z } from 'zod';
import { intakeView, listIntake, type IntakeView } from '../../ledger/queries/intake.js';
import type { Page } from '../../ledger/queries/page.js';
import { Answers, listOf } from './answers.js';
import { Checked } from './checked.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/intake')
export class IntakeController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  @Answers('What became of each request to a door', listOf(intakeView))
  list(
    @Query(new Checked(schemas.intakeQuery)) query: z.output<typeof schemas.intakeQuery>,
  ): Promise<Page<IntakeView>> {
    return listIntake(this.running.records().database, query);
  }
}
