import type { Finding } from './lesson.js';
import type { Order } from './orders.js';

/**
 * Makes one check of each order in turn, and gives the first finding. It goes on after a red one, because later checks
 * count on every order having been sent.
 */
export async function eachOrder<Each extends Pick<Order, 'orden' | 'isDrawn'>>(
  orders: Each[],
  check: (order: Each) => Finding | undefined | Promise<Finding | undefined>,
): Promise<Finding | undefined> {
  let first: Finding | undefined;
  for (const order of orders) {
    const finding = await check(order);
    first ??= finding && order.isDrawn ? { ...finding, drawnOrden: order.orden } : finding;
  }
  return first;
}
