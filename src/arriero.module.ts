import 'reflect-metadata';
import { Inject, Module } from '@nestjs/common';
import type { DynamicModule, OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { AdminServer } from './admin/admin-server.js';
import { AdminModule } from './admin/admin.module.js';
import { CoreComponentsModule } from './components/core/core.module.js';
import { FilesModule } from './components/files/files.module.js';
import { HttpModule } from './components/http/http.module.js';
import { SchedulesModule } from './components/schedule/schedule.module.js';
import { SeenKeysModule } from './components/seen-keys/seen-keys.module.js';
import { TriggersModule } from './components/triggers/triggers.module.js';
import { SqlModule } from './components/sql/sql.module.js';
import { TemplatesModule } from './components/templates/templates.module.js';
import { EdiModule } from './edi/edi.module.js';
import { engineBeans } from './engine/beans/index.js';
import { Catalog } from './engine/catalog.js';
import { errorHandling } from './engine/errors/index.js';
import { LineLog } from './engine/line-log.js';
import type { Environment } from './engine/loading/properties.js';
import { Log } from './engine/ports.js';
import { Router, type RouterOptions } from './engine/router.js';
import { Settings } from './engine/settings.js';
import { steps } from './engine/steps/index.js';
import { formats } from './formats/index.js';
import { languages } from './languages/index.js';
import { LedgerModule } from './ledger/ledger.module.js';
import { providerBeans } from './provider-beans.js';
import { WorkflowsModule } from './workflows/workflows.module.js';

export interface ArrieroOptions extends RouterOptions {
  /** Where settings and `{{env:…}}` come from; the process's environment unless given. */
  environment?: Environment;
  /** Takes each log line, in place of standard output. */
  logOutput?: (line: string) => void;
  /** Whether to open the admin listener, on ADMIN_HOST and ADMIN_PORT. */
  admin?: boolean;
  /** False loads nothing at bootstrap, as `validate` needs. */
  start?: boolean;
}

const OPTIONS = Symbol('ArrieroOptions');
const FEATURES = [
  TriggersModule,
  SeenKeysModule,
  CoreComponentsModule,
  HttpModule,
  SqlModule,
  FilesModule,
  SchedulesModule,
  TemplatesModule,
  LedgerModule,
  WorkflowsModule,
  EdiModule,
  AdminModule,
];

function builtInCatalog(): Catalog {
  const catalog = new Catalog();
  catalog.add(...steps, ...languages, ...formats, ...engineBeans, ...errorHandling);
  return catalog;
}

/** The whole router. It starts with the application and drains when the application closes. */
@Module({})
export class ArrieroModule implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    private readonly router: Router,
    private readonly admin: AdminServer,
    @Inject(OPTIONS) private readonly options: ArrieroOptions,
    catalog: Catalog,
    modules: ModulesContainer,
  ) {
    catalog.addBeans(providerBeans(modules, [ArrieroModule, ...FEATURES]));
  }

  static forRoot(options: ArrieroOptions): DynamicModule {
    const settings = new Settings(options.environment ?? process.env);
    const log = new LineLog(settings, options.logOutput);
    const catalog = builtInCatalog();
    return {
      module: ArrieroModule,
      global: true,
      imports: FEATURES,
      providers: [
        { provide: OPTIONS, useValue: options },
        { provide: Settings, useValue: settings },
        { provide: Log, useValue: log },
        { provide: Catalog, useValue: catalog },
        { provide: Router, useValue: new Router(catalog, settings, log, options) },
      ],
      exports: [Settings, Log, Catalog, Router, WorkflowsModule],
    };
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.options.start === false) return;
    await this.router.start();
    try {
      if (this.options.admin) await this.admin.start();
    } catch (error) {
      await this.router.stop();
      throw error;
    }
  }

  async onModuleDestroy(): Promise<void> {
    await this.router.stop();
    await this.admin.stop();
  }
}
