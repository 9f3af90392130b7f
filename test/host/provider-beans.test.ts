import { Global, Injectable, Module, Scope } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ArrieroModule } from '../../src/arriero.module.js';
import { Catalog } from '../../src/engine/catalog.js';
import { stopAtEnd } from '../support/cleanup.js';

class PriceList {}
@Injectable({ scope: Scope.REQUEST })
class Basket {}
const stamp = (): string => 'stamped';

@Global()
@Module({ providers: [PriceList, Basket, { provide: 'stamp', useValue: stamp }], exports: [PriceList] })
class Shop {}

@Module({ imports: [ArrieroModule.forRoot({ paths: [], start: false, environment: {} }), Shop] })
class Application {}

let catalog: Catalog;
beforeAll(async () => {
  const app = await NestFactory.createApplicationContext(Application, { logger: false, abortOnError: false });
  stopAtEnd(() => app.close());
  catalog = app.get(Catalog);
});

it('finds a provider by its class name or its token', () => {
  expect(catalog.bean('PriceList')).toBeInstanceOf(PriceList);
  expect(catalog.bean('priceList')).toBe(catalog.bean('PriceList'));
  expect(catalog.bean('stamp')).toBe(stamp);
});

it.each(['Router', 'settings', 'Database', 'AdminServer', 'ModuleRef', 'ModulesContainer', 'Shop'])(
  'hides %s from routes',
  (name) => {
    expect(catalog.bean(name)).toBeUndefined();
  },
);

it('refuses a provider that is made for each request', () => {
  expect(() => catalog.bean('Basket')).toThrow('default scope');
});
