import { Module } from '@nestjs/common';
import { DurableModule } from '../../durable/durable.module.js';
import { Catalog } from '../../engine/catalog.js';
import { httpPoll } from './http-poll.js';
import { Pollers } from './pollers.js';

@Module({ imports: [DurableModule], providers: [Pollers], exports: [Pollers] })
export class TriggersModule {
  constructor(catalog: Catalog, pollers: Pollers) {
    catalog.add(httpPoll(pollers));
  }
}
