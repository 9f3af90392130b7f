// The orders of this lesson, with the total that each should have at the API.
import { changed, type Notice } from '../../src/practice/notices.js';
import type { Draw } from '../runner/draw.js';
import { drawnOrder, storyOrder, type Order } from '../runner/orders.js';

export interface Purchase extends Pick<Order, 'orden' | 'isDrawn'> {
  correo: string;
  notice: Notice;
  /** With two decimals. */
  total: string;
}

function purchaseOf({ orden, isDrawn, created, renglones }: Order, correo: string): Purchase {
  const notice = changed(created, { cliente: { nombre: 'Cliente de Prueba', correo }, renglones });
  const total = renglones.reduce((sum, { cantidad, precio }) => sum + cantidad * precio, 0);
  return { orden, isDrawn, correo, notice, total: total.toFixed(2) };
}

function coffee(orden: string, bags: number, correo = 'cliente@example.com'): Purchase {
  const order = storyOrder(orden);
  return purchaseOf(
    { ...order, renglones: order.renglones.map((line) => ({ ...line, cantidad: bags })) },
    correo,
  );
}

/** It has several lines and none of one piece, so the wrong mapping never gets it right by luck. */
export function drawnPurchase(draw: Draw, day: 'tuesday' | 'wednesday'): Purchase {
  return purchaseOf(drawnOrder(draw, day), `${draw.letters(`${day} correo`, 8).toLowerCase()}@example.com`);
}

const CALLER = 'clienta@example.com';

export const STORY = {
  /** The checks do not replay it, and the exercise finds it. */
  ofMonday: coffee('4000', 4, CALLER),
  complainedOf: coffee('4001', 2, CALLER),
  rightByLuck: coffee('4002', 1),
  rejected: coffee('4003', 3),
  unanswered: coffee('4004', 5),
  ofWednesday: coffee('4005', 2),
};
