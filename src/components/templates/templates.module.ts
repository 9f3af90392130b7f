import { Module } from '@nestjs/common';
import { Catalog } from '../../engine/catalog.js';
import { language } from './language.js';
import { mustache } from './mustache.js';

@Module({})
export class TemplatesModule {
  constructor(catalog: Catalog) {
    catalog.add(language, mustache);
  }
}
