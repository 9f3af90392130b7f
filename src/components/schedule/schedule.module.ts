import { Module } from '@nestjs/common';
import { DurableModule } from '../../durable/durable.module.js';
import { Catalog } from '../../engine/catalog.js';
import { cron } from './cron.js';
import { Crons } from './crons.js';
import { quartz } from './quartz.js';
import { scheduler } from './scheduler.js';
import { Timekeeper } from './timekeeper.js';

@Module({ imports: [DurableModule], providers: [Timekeeper, Crons], exports: [Timekeeper] })
export class SchedulesModule {
  constructor(catalog: Catalog, crons: Crons, timekeeper: Timekeeper) {
    catalog.add(cron(crons), quartz(crons, timekeeper), scheduler);
  }
}
