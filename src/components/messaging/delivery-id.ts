// What a destination can tell a repeated delivery by.
import type { Exchange } from '../../message/exchange.js';
import { toText } from '../../message/values.js';

/** The key that a channel or a workflow's task gives to every attempt at one delivery. */
export function deliveryKeyOf({ variables, signal }: Exchange): string | undefined {
  return (signal && toText(variables.get('idempotencia') ?? variables.get('idempotencyKey'))) || undefined;
}

/** In a channel or a workflow's task: the same at every attempt, and another for each part of a split or a loop. */
export function deliveryIdOf(exchange: Exchange): string | undefined {
  const key = deliveryKeyOf(exchange);
  const places = ['CamelSplitIndex', 'CamelLoopIndex'].map((name) => toText(exchange.properties.get(name)));
  return key && [key, ...places.filter(Boolean)].join(':');
}
