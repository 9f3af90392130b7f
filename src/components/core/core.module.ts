import { Module } from '@nestjs/common';
import { Catalog } from '../../engine/catalog.js';
import { direct } from './direct.js';

@Module({})
export class CoreComponentsModule {
  constructor(catalog: Catalog) {
    catalog.add(direct);
  }
}
