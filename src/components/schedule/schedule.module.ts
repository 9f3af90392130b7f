import { Module } from '@nestjs/common';
import { Catalog } from '../../engine/catalog.js';
import { cron } from './cron.js';
import { quartz } from './quartz.js';
import { scheduler } from './scheduler.js';
import { Timekeeper } from './timekeeper.js';

@Module({ providers: [Timekeeper], exports: [Timekeeper] })
export class SchedulesModule {
  constructor(catalog: Catalog, timekeeper: Timekeeper) {
    catalog.add(cron(timekeeper), quartz(timekeeper), scheduler);
  }
}
