import { processorBean } from '../../beans/bean-call.js';
import type { BuildContext } from '../../definitions.js';
import type { Exchange, Processor } from '../../exchange.js';
import { text } from '../../options.js';

export const prepareShape = {
  onPrepare: text().optional().describe('A bean whose `process(exchange)` gets each copy first.'),
};

export async function preparer(reference: string | undefined, context: BuildContext): Promise<Processor> {
  return reference === undefined ? () => undefined : processorBean(reference, context);
}

/** Makes the result of work on a copy the message that goes on. */
export function adopt(exchange: Exchange, result: Exchange): void {
  if (result === exchange) return;
  exchange.body = result.body;
  exchange.headers = result.headers;
  exchange.stopped = result.stopped;
  exchange.failureHandled = result.failureHandled;
  exchange.rollbackOnly ||= result.rollbackOnly;
  for (const [name, value] of result.properties) exchange.properties.set(name, value);
  for (const [name, value] of result.variables) exchange.variables.set(name, value);
}
