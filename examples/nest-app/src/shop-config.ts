import { Injectable, Module } from '@nestjs/common';

@Injectable()
export class ShopConfig {
  readonly freeShippingFrom = process.env.FREE_SHIPPING_FROM ?? '500';
}

@Module({ providers: [ShopConfig], exports: [ShopConfig] })
export class ShopConfigModule {}
