import { text } from '../../../environment/options.js';
import type { Exchange, Processor } from '../../../message/exchange.js';
import { processorBean } from '../../beans/bean-call.js';
import type { BuildContext } from '../../definitions.js';

export const prepareShape = {
  onPrepare: text()
    .optional()
    .describe('A bean whose `process(exchange)` is called on each copy before that copy is processed.'),
};

export async function preparer(reference: string | undefined, context: BuildContext): Promise<Processor> {
  return reference === undefined ? () => undefined : processorBean(reference, context);
}

/** Copies the result of work on a copy back into the exchange that continues the route. */
export function copyResults(exchange: Exchange, result: Exchange): void {
  if (result === exchange) return;
  exchange.content = result.content;
  exchange.headers = result.headers;
  exchange.stopped = result.stopped;
  exchange.failureHandled = result.failureHandled;
  exchange.rollbackOnly ||= result.rollbackOnly;
  for (const [name, value] of result.properties) exchange.properties.set(name, value);
  for (const [name, value] of result.variables) exchange.variables.set(name, value);
}
