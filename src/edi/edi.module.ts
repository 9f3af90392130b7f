import { Module } from '@nestjs/common';
import { Lease } from '../durable/lease.js';
import { Catalog } from '../engine/catalog.js';
import { Settings } from '../engine/settings.js';
import { LedgerModule } from '../ledger/ledger.module.js';
import { Ledgers } from '../ledger/ledgers.js';
import { Database } from '../storage/database.js';
import { ediComponent } from './edi.js';
import { partnerBean } from './partner.js';

@Module({ imports: [LedgerModule] })
export class EdiModule {
  constructor(catalog: Catalog, database: Database, ledgers: Ledgers, lease: Lease, settings: Settings) {
    catalog.add(partnerBean, ediComponent({ database, ledgers, lease, settings }));
  }
}
