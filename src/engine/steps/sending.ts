import type { z } from 'zod';
import type { BuildContext } from '../definitions.js';
import type { Processor } from '../exchange.js';
import { Headers } from '../headers.js';
import { oneOf, text } from '../options.js';
import { variable } from '../variables.js';

/** The options shared by the steps that call an endpoint. */
export const sendingShape = {
  pattern: oneOf('InOnly', 'InOut').optional().describe('Whether this call waits for a reply.'),
  variableSend: text().optional().describe('A variable to send in place of the body.'),
  variableReceive: text()
    .optional()
    .describe('A variable that takes the reply; the message stays as it was.'),
};

export function withSendingOptions(
  send: Processor,
  { pattern, variableSend, variableReceive }: z.output<z.ZodObject<typeof sendingShape>>,
  context: BuildContext,
): Processor {
  if (!pattern && !variableSend && !variableReceive) return send;
  const source = variableSend ? variable(variableSend, context) : undefined;
  const target = variableReceive ? variable(variableReceive, context) : undefined;

  return async (exchange) => {
    const before = { body: exchange.body, headers: exchange.headers, pattern: exchange.pattern };
    if (target) exchange.headers = new Headers(before.headers);
    if (source) exchange.body = source.get(exchange);
    exchange.pattern = pattern ?? before.pattern;
    try {
      await send(exchange);
    } finally {
      exchange.pattern = before.pattern;
    }
    if (!target || exchange.stopped) return;
    target.set(exchange, exchange.body);
    for (const [name, value] of exchange.headers) {
      exchange.variables.set(`header:${variableReceive ?? ''}.${name}`, value);
    }
    exchange.body = before.body;
    exchange.headers = before.headers;
  };
}
