import { Module, type INestApplication } from '@nestjs/common';
import { NestFactory, type ModuleRef } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { Router } from '../engine/router.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { HealthController } from './health.controller.js';

/** What the controllers borrow from the router's application. */
const BORROWED = [Router, Database, JobQueues];

@Module({ controllers: [HealthController] })
class AdminApplicationModule {}

export function createAdminApplication(router: ModuleRef): Promise<INestApplication> {
  const providers = BORROWED.map((provide) => ({
    provide,
    useValue: router.get<unknown>(provide, { strict: false }),
  }));
  const adapter = new FastifyAdapter({ forceCloseConnections: true });
  return NestFactory.create({ module: AdminApplicationModule, providers }, adapter, {
    logger: false,
    abortOnError: false,
  });
}
