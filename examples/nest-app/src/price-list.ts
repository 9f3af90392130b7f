import { Injectable } from '@nestjs/common';
import { RouteError } from 'arriero';

interface Line {
  sku: string;
  quantity: number;
}

/** Routes call it as the bean `priceList`. */
@Injectable()
export class PriceList {
  private readonly prices = new Map([
    ['CAFE-250', 129.5],
    ['TE-100', 80],
  ]);

  price({ sku, quantity }: Line): Line & { total: number } {
    const price = this.prices.get(sku);
    if (price === undefined) {
      throw new RouteError('shop.UnknownProduct', `We do not sell ${sku}.`, { blame: 'invalid' });
    }
    return { sku, quantity, total: price * quantity };
  }
}
