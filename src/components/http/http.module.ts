import { Module } from '@nestjs/common';
import { Catalog } from '../../engine/catalog.js';
import { Settings } from '../../engine/settings.js';
import { http, https } from './http.js';
import { inbound } from './inbound.js';
import { platformHttp } from './platform-http.js';

@Module({})
export class HttpModule {
  constructor(catalog: Catalog, { values }: Settings) {
    catalog.add(http, https, inbound(values), platformHttp(values));
  }
}
