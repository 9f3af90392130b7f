import { Module } from '@nestjs/common';
import { SchedulerRegistry } from '@nestjs/schedule';
import { StorageModule } from '../storage/storage.module.js';
import { Lease } from './lease.js';
import { Ticker } from './ticker.js';
import { WorkQueues } from './work-queue.js';

// The registry alone, since a second ScheduleModule would run a host application's own jobs twice.
@Module({
  imports: [StorageModule],
  providers: [SchedulerRegistry, Ticker, Lease, WorkQueues],
  exports: [StorageModule, Ticker, Lease, WorkQueues],
})
export class DurableModule {}
