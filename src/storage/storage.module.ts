import { Module } from '@nestjs/common';
import { Database } from './database.js';
import { JobQueues } from './job-queues.js';

@Module({ providers: [Database, JobQueues], exports: [Database, JobQueues] })
export class StorageModule {}
