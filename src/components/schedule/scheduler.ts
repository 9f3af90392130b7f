import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { asError } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { flag, integer, text } from '../../engine/options.js';
import { toText } from '../../engine/values.js';
import { pollingShape } from '../triggers/poll-schedule.js';
import { Poller } from '../triggers/poller.js';

export const scheduler = defineComponent({
  name: 'scheduler',
  description: 'Starts its route again and again, with an empty message. Every replica has its own.',
  path: ['name'],
  options: z.strictObject({
    name: text().describe("The scheduler's name."),
    ...pollingShape,
    includeMetadata: flag().default(false).describe('Whether to set its name and the time as properties.'),
    poolSize: integer(1).optional().describe('No effect: there are no threads.'),
    synchronous: flag().optional().describe('No effect: a run always waits for the one before.'),
  }),

  consumer: (options, route, { log }) =>
    new Poller({
      ...options,
      subject: `scheduler:${options.name}`,
      log,
      async poll() {
        const exchange = new Exchange();
        if (options.includeMetadata) {
          exchange.properties.set('CamelTimerName', options.name).set('CamelTimerFiredTime', new Date());
          exchange.headers.set('CamelMessageTimestamp', Date.now());
        }
        try {
          await route.run(exchange);
        } catch (error) {
          route.report(exchange, error);
          return asError(error);
        }
        return toText(exchange.properties.get('CamelSchedulerPolledMessages')) === 'false' ? 'idle' : 'busy';
      },
    }),
});
