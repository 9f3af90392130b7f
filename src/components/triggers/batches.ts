// The messages that one poll sends.
import { Exchange } from '../../engine/exchange.js';
import { flag } from '../../engine/options.js';
import type { Route } from '../../engine/route.js';

export function markBatch(exchange: Exchange, index: number, size: number): void {
  exchange.properties
    .set('CamelBatchIndex', index)
    .set('CamelBatchSize', size)
    .set('CamelBatchComplete', index === size - 1);
}

export const idleShape = {
  sendEmptyMessageWhenIdle: flag()
    .default(false)
    .describe('Whether an empty poll sends a message with no body.'),
};

export async function runEmpty(route: Route): Promise<void> {
  const exchange = new Exchange();
  markBatch(exchange, 0, 1);
  await route.run(exchange).catch((error: unknown) => route.report(exchange, error));
}
