import { Module } from '@nestjs/common';
import { Catalog } from '../engine/catalog.js';
import { Database } from '../storage/database.js';
import { StorageModule } from '../storage/storage.module.js';
import { ediComponent } from './edi.js';
import { partnerBean } from './partner.js';

@Module({ imports: [StorageModule] })
export class EdiModule {
  constructor(catalog: Catalog, database: Database) {
    catalog.add(partnerBean, ediComponent(database));
  }
}
