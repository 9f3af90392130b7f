import { Module } from '@nestjs/common';
import { ArrieroModule } from 'arriero';
import { PriceList } from './price-list.js';
import { QuotesController } from './quotes.controller.js';
import { ShopConfig, ShopConfigModule } from './shop-config.js';

@Module({
  imports: [
    ArrieroModule.forRootAsync({
      imports: [ShopConfigModule],
      inject: [ShopConfig],
      useFactory: (config: ShopConfig) => ({
        properties: { 'shipping.free-from': config.freeShippingFrom },
      }),
    }),
  ],
  controllers: [QuotesController],
  providers: [PriceList],
})
export class AppModule {}
