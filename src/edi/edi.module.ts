import { Module } from '@nestjs/common';
import { Catalog } from '../engine/catalog.js';

@Module({})
export class EdiModule {
  constructor(catalog: Catalog) {
    catalog.add();
  }
}
