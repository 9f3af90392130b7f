import { Module, type INestApplication, type NestApplicationOptions } from '@nestjs/common';
import { NestFactory, type ModuleRef } from '@nestjs/core';
import { IntakeLog } from '../components/http/intake-log/intake-log.js';
import { Pollers } from '../components/triggers/pollers.js';
import { Mask } from '../engine/mask.js';
import { Log } from '../engine/ports.js';
import { Router } from '../engine/router.js';
import { Settings } from '../engine/settings.js';
import { Ledgers } from '../ledger/ledgers.js';
import { Database } from '../storage/database.js';
import { JobQueues } from '../storage/job-queues.js';
import { Workflows } from '../workflows/workflows.js';
import { createAdminAdapter } from './admin-adapter.js';
import { AdminToken } from './admin-token.js';
import { ChannelsController } from './api/channels.controller.js';
import { ConflictsController } from './api/conflicts.controller.js';
import { DecisionsController } from './api/decisions.controller.js';
import { ExecutionsController } from './api/executions.controller.js';
import { IntakeController } from './api/intake.controller.js';
import { CONTROLLERS, OpenApiController } from './api/openapi.controller.js';
import { OperationsController } from './api/operations.controller.js';
import { OrdersController } from './api/orders.controller.js';
import { OverviewController } from './api/overview.controller.js';
import { RoutesController } from './api/routes.controller.js';
import { RunningLedger } from './api/running-ledger.js';
import { RunningWorkflows } from './api/running-workflows.js';
import { WorkflowsController } from './api/workflows.controller.js';
import { ConsoleController } from './console.controller.js';
import { HealthController } from './health.controller.js';
import { MetricsController } from './metrics.controller.js';
import { Problems } from './problems.js';

/** What the controllers borrow from the router's application. */
const BORROWED = [Router, Database, JobQueues, Ledgers, Workflows, Pollers, IntakeLog, Settings, Log];

// The adapter has a body parser of its own. Nest has one logger for the process, so a `logger` here would be the host's too.
// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest declares its options as a class
const OPTIONS: NestApplicationOptions = { abortOnError: false, bodyParser: false };

/** Each route of these that has `@Answers` is in the OpenAPI document. */
const controllers = [
  HealthController,
  MetricsController,
  ConsoleController,
  OpenApiController,
  OverviewController,
  OrdersController,
  ConflictsController,
  OperationsController,
  ChannelsController,
  DecisionsController,
  IntakeController,
  RoutesController,
  WorkflowsController,
  ExecutionsController,
];

@Module({
  controllers,
  providers: [
    RunningLedger,
    RunningWorkflows,
    { provide: CONTROLLERS, useValue: controllers },
    { provide: Mask, useFactory: (settings: Settings) => new Mask(settings), inject: [Settings] },
  ],
})
class AdminApplicationModule {}

export async function createAdminApplication(router: ModuleRef): Promise<INestApplication> {
  const anywhere = { strict: false };
  const providers = BORROWED.map((provide) => ({
    provide,
    useValue: router.get<unknown>(provide, anywhere),
  }));
  const adapter = createAdminAdapter(router.get(AdminToken, anywhere));
  const application = await NestFactory.create(
    { module: AdminApplicationModule, providers },
    adapter,
    OPTIONS,
  );
  await application.useGlobalFilters(new Problems(router.get(Log, anywhere))).init();
  await adapter.getInstance().ready();
  return application;
}
