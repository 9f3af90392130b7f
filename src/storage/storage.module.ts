import { Module } from '@nestjs/common';
import { Database } from './database.js';
import { JobQueues } from './job-queues.js';
import { SharedRedis } from './redis.js';

@Module({ providers: [Database, JobQueues, SharedRedis], exports: [Database, JobQueues, SharedRedis] })
export class StorageModule {}
