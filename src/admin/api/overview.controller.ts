import { Controller, Get, Query } from '@nestjs/common';
import type { z } from 'zod';
import { overviewView, readOverview, type OverviewView } from '../../ledger/queries/overview.js';
import { Answers } from './answers.js';
import { Checked } from './checked.js';
import { RunningLedger } from './running-ledger.js';
import * as schemas from './schemas.js';

@Controller('api/overview')
export class OverviewController {
  constructor(private readonly running: RunningLedger) {}

  @Get()
  @Answers('Messages over time, what needs a person, and each channel', overviewView)
  async show(
    @Query(new Checked(schemas.overviewQuery)) { hours }: z.output<typeof schemas.overviewQuery>,
  ): Promise<OverviewView> {
    const { database, ledger } = this.running.desk();
    await ledger.counts.flush();
    return readOverview(database, hours);
  }
}
