import { Module } from '@nestjs/common';
import { DurableModule } from '../../durable/durable.module.js';
import { Catalog } from '../../engine/catalog.js';
import { Repositories } from './repositories.js';

@Module({ imports: [DurableModule], providers: [Repositories] })
export class SeenKeysModule {
  constructor(catalog: Catalog, repositories: Repositories) {
    catalog.add(repositories.onPostgres(), repositories.onRedis());
  }
}
