import { Module } from '@nestjs/common';
import { Catalog } from '../../engine/catalog.js';
import { Settings } from '../../engine/settings.js';
import { httpComponentBean } from './http-component-bean.js';
import { http, https } from './http.js';
import { inbound } from './inbound.js';
import { platformHttp } from './platform-http.js';
import { restConfiguration } from './rest/configuration.js';
import { restComponent } from './rest/rest-component.js';
import { restEntry } from './rest/rest-entry.js';

@Module({})
export class HttpModule {
  constructor(catalog: Catalog, settings: Settings) {
    catalog.add(http, https, httpComponentBean(catalog), inbound(settings), platformHttp(settings));
    catalog.add(restEntry, restConfiguration, restComponent(settings));
  }
}
