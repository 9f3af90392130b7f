import 'reflect-metadata';
import { Inject, Module } from '@nestjs/common';
import type {
  DynamicModule,
  FactoryProvider,
  OnApplicationBootstrap,
  OnModuleInit,
  Provider,
} from '@nestjs/common';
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
import type { Role } from './engine/definitions.js';
import { errorHandling } from './engine/errors/index.js';
import { LineLog } from './engine/line-log.js';
import type { Environment } from './engine/loading/properties.js';
import { Log } from './engine/ports.js';
import { Router, type RouterOptions } from './engine/router.js';
import { Settings } from './engine/settings.js';
import { steps } from './engine/steps/index.js';
import { formats } from './formats/index.js';
import { addPlugins, type Plugin } from './host/plugins.js';
import { Producer, RouterProducer } from './host/producer.js';
import { providerBeans } from './host/provider-beans.js';
import { ShutdownModule } from './host/shutdown.module.js';
import { languages } from './languages/index.js';
import { LedgerModule } from './ledger/ledger.module.js';
import { WorkflowsModule } from './workflows/workflows.module.js';

export interface ArrieroOptions {
  /** Route files, or folders of them, from the current folder: `routes` unless given. */
  paths?: readonly string[];
  /** Values for placeholders, which outrank `application.properties`. */
  properties?: Record<string, string>;
  /** Which routes this replica runs: `all` unless given. */
  role?: Role | 'all';
  plugins?: readonly Plugin[];
  /** Where settings and `{{env:…}}` come from; the process's environment unless given. */
  environment?: Environment;
  /** Takes each log line, in place of standard output. */
  logOutput?: (line: string) => void;
  /** Whether to open the admin listener, on ADMIN_HOST and ADMIN_PORT. */
  admin?: boolean;
}

export interface ArrieroAsyncOptions {
  imports?: DynamicModule['imports'];
  inject?: FactoryProvider['inject'];
  useFactory: (...injected: never[]) => ArrieroOptions | Promise<ArrieroOptions>;
}

/** With what only the CLI asks for. */
export interface ApplicationOptions extends ArrieroOptions, Omit<RouterOptions, 'paths'> {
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
  ShutdownModule,
];

function builtInCatalog(): Catalog {
  const catalog = new Catalog();
  catalog.add(...steps, ...languages, ...formats, ...engineBeans, ...errorHandling);
  return catalog;
}

const PROVIDERS: Provider[] = [
  {
    provide: Settings,
    inject: [OPTIONS],
    useFactory: ({ environment }: ApplicationOptions) => new Settings(environment ?? process.env),
  },
  {
    provide: Log,
    inject: [Settings, OPTIONS],
    useFactory: (settings: Settings, { logOutput }: ApplicationOptions) => new LineLog(settings, logOutput),
  },
  { provide: Catalog, useFactory: builtInCatalog },
  {
    provide: Router,
    inject: [Catalog, Settings, Log, OPTIONS],
    useFactory: (catalog: Catalog, settings: Settings, log: Log, options: ApplicationOptions) =>
      new Router(catalog, settings, log, { ...options, paths: options.paths ?? ['routes'] }),
  },
  { provide: Producer, inject: [Router], useFactory: (router: Router) => new RouterProducer(router) },
];

/** The whole router. It starts with the application and drains when the application closes. */
@Module({})
export class ArrieroModule implements OnModuleInit, OnApplicationBootstrap {
  constructor(
    private readonly router: Router,
    @Inject(Producer) private readonly producer: RouterProducer,
    private readonly admin: AdminServer,
    @Inject(OPTIONS) private readonly options: ApplicationOptions,
    private readonly catalog: Catalog,
    private readonly modules: ModulesContainer,
  ) {}

  static forRoot(options: ArrieroOptions = {}): DynamicModule {
    return ArrieroModule.forRootAsync({ useFactory: () => options });
  }

  static forRootAsync({ imports = [], inject, useFactory }: ArrieroAsyncOptions): DynamicModule {
    return {
      module: ArrieroModule,
      global: true,
      imports: [...imports, ...FEATURES],
      providers: [{ provide: OPTIONS, inject, useFactory }, ...PROVIDERS],
      exports: [Settings, Log, Catalog, Router, Producer, WorkflowsModule],
    };
  }

  onModuleInit(): void {
    if ([...this.modules.values()].filter(({ metatype }) => metatype === ArrieroModule).length > 1) {
      throw new Error('ArrieroModule is imported twice. It is global: keep one forRoot, with all the paths.');
    }
    this.catalog.addBeans(providerBeans(this.modules, [ArrieroModule, ...FEATURES]));
    addPlugins(this.catalog, this.options.plugins ?? []);
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.options.start === false) return;
    this.producer.open = true;
    await this.router.start();
    try {
      if (this.options.admin) await this.admin.start();
    } catch (error) {
      await this.router.stop();
      throw error;
    }
  }
}
