import { Inject, Module, type OnModuleDestroy } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { AdminServer } from '../admin/admin-server.js';
import { AdminModule } from '../admin/admin.module.js';
import { Router } from '../engine/router.js';
import { Producer, type RouterProducer } from './producer.js';

/** Drains the routes before any other module is destroyed, since messages in flight still call the host's providers. */
@Module({ imports: [AdminModule] })
export class ShutdownModule implements OnModuleDestroy {
  constructor(
    private readonly router: Router,
    @Inject(Producer) private readonly producer: RouterProducer,
    private readonly admin: AdminServer,
    modules: ModulesContainer,
  ) {
    // Nest destroys modules by their distance from the root, nearest first, and global ones last.
    for (const module of modules.values()) if (module.metatype === ShutdownModule) module.distance = -1;
  }

  async onModuleDestroy(): Promise<void> {
    await this.producer.drained();
    await this.router.stop();
    this.producer.open = false;
    await this.producer.drained();
    await this.admin.stop();
  }
}
