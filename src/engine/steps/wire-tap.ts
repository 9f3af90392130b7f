import { z } from 'zod';
import { defineStep } from '../definitions.js';
import { flag, noEffect } from '../options.js';
import { withSendingOptions } from './sending.js';
import { threadShape } from './shared-options.js';
import { preparer, prepareShape } from './support/copies.js';
import { Detached, MAX_DETACHED } from './support/detached.js';
import { compileSender, dynamicSendingShape } from './to-dynamic.js';

export const wireTap = defineStep({
  name: 'wireTap',
  description: `Sends a copy to an endpoint, outside any transaction, and goes on at once. A failure is only logged. With ${MAX_DETACHED} copies under way, it waits for room.`,
  shorthand: 'uri',
  options: z.strictObject({
    ...dynamicSendingShape,
    ...prepareShape,
    ...threadShape,
    dynamicUri: flag().default(true).describe('Whether the endpoint is written in Simple.'),
    copy: noEffect(),
  }),
  async create(options, context) {
    const send = options.dynamicUri
      ? await compileSender('wireTap', options, context)
      : withSendingOptions(await context.producer(options), options, context);
    const prepare = await preparer(options.onPrepare, context);
    const detached = new Detached('wireTap', context);

    return async (exchange) => {
      const copy = exchange.copy();
      copy.pattern = 'InOnly';
      await prepare(copy);
      await detached.whenFree(exchange, () => {
        detached.run(copy, send);
      });
    };
  },
});
