import { Module } from '@nestjs/common';
import { StorageModule } from '../storage/storage.module.js';
import { Lease } from './lease.js';
import { Ticker } from './ticker.js';
import { WorkQueues } from './work-queue.js';

@Module({
  imports: [StorageModule],
  providers: [Ticker, Lease, WorkQueues],
  exports: [StorageModule, Ticker, Lease, WorkQueues],
})
export class DurableModule {}
