import { z } from 'zod';
import { flag, noEffect } from '../../environment/options.js';
import { words } from '../../message/words.js';
import { defineStep } from '../definitions.js';
import { withSendingOptions } from './sending.js';
import { threadShape } from './shared-options.js';
import { preparer, prepareShape } from './support/copies.js';
import { Detached, MAX_DETACHED } from './support/detached.js';
import { compileSender, dynamicSendingShape } from './to-dynamic.js';

export const wireTap = defineStep({
  name: 'wireTap',
  description: `Sends a copy to an endpoint, outside any transaction, and goes on at once. It promises nothing: a failure is only logged, even in a channel's route. With ${MAX_DETACHED} copies under way, it waits for room.`,
  shorthand: 'uri',
  options: z.strictObject({
    ...dynamicSendingShape,
    variableReceive: dynamicSendingShape.variableReceive.describe(
      'A variable of the copy that takes the reply. The original message never sees it, unless it is a `global:` or `route:` variable.',
    ),
    ...prepareShape,
    ...threadShape,
    dynamicUri: flag().default(true).describe('Whether the endpoint is written in Simple.'),
    copy: noEffect(),
  }),
  outcome: {
    caveat: () =>
      words(
        'The copy is no part of the recorded outcome: if it fails, or the process dies, it is lost and never retried. Use "to" for what must arrive.',
        'La copia no forma parte del desenlace registrado: si falla, o si el proceso muere, se pierde y nunca se reintenta. Usa "to" para lo que tenga que llegar.',
      ),
    isDetached: true,
  },
  async create(options, context) {
    const send = options.dynamicUri
      ? await compileSender('wireTap', options, context)
      : withSendingOptions(await context.producer(options), options, context);
    const prepare = await preparer(options.onPrepare, context);
    const detached = new Detached('wireTap', context);

    return async (exchange) => {
      const copy = exchange.copy();
      copy.pattern = 'InOnly';
      // The copy is no part of the delivery, and may be sent after its record is written.
      copy.noteSent = undefined;
      copy.tracePositions = undefined;
      await prepare(copy);
      await detached.whenFree(exchange, () => {
        void detached.run(copy, send);
      });
    };
  },
});
