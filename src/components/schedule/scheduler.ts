import { z } from 'zod';
import { defineComponent } from '../../engine/definitions.js';
import { flag, integer, noEffectSince, text } from '../../environment/options.js';
import { Exchange } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import { pollTimesOf } from '../triggers/poll-cron.js';
import { pollingShape } from '../triggers/poll-schedule.js';
import { Poller } from '../triggers/poller.js';

export const scheduler = defineComponent({
  name: 'scheduler',
  reach: 'process',
  description: 'Starts its route repeatedly, with an empty message. Each replica runs its own schedule.',
  path: ['name'],
  options: z.strictObject({
    name: text().describe("The scheduler's name."),
    ...pollingShape,
    includeMetadata: flag()
      .default(false)
      .describe('Whether to set the properties `CamelTimerName` and `CamelTimerFiredTime`.'),
    poolSize: integer(1).optional().describe(noEffectSince('there are no threads.', 'no hay hilos.')),
    synchronous: flag()
      .optional()
      .describe(
        noEffectSince(
          'a run always waits for the one before.',
          'cada ejecución espera siempre a la anterior.',
        ),
      ),
  }),

  consumer: async (options, route, { log }) =>
    new Poller({
      ...options,
      times: await pollTimesOf(options),
      subject: `scheduler:${options.name}`,
      route,
      log,
      *poll() {
        const exchange = new Exchange();
        if (options.includeMetadata) {
          exchange.properties.set('CamelTimerName', options.name).set('CamelTimerFiredTime', new Date());
          exchange.headers.set('CamelMessageTimestamp', Date.now());
        }
        let failure: Error | undefined;
        yield {
          exchange,
          acknowledge(routeFailure) {
            failure = routeFailure;
          },
        };
        if (failure) return failure;
        return toText(exchange.properties.get('CamelSchedulerPolledMessages')) === 'false' ? 'idle' : 'busy';
      },
    }),
});
