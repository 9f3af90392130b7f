import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { ConsumerLoop } from '../../engine/runtime/consumer-loop.js';
import { duration, flag, integer, noEffectSince, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import type { Exchange } from '../../message/exchange.js';
import { CRON_SYNTAX } from './cron-expression.js';
import { durabilityShape, stampTimes, type Crons } from './crons.js';
import { timeZoneOption } from './time-zone.js';
import type { Timekeeper } from './timekeeper.js';
import { Trigger, type Timetable } from './trigger.js';

const noJobStore = flag()
  .optional()
  .describe(noEffectSince('there is no job store.', 'no hay almacén de trabajos.'));

const options = z.strictObject({
  groupName: text().default('Camel').describe("The trigger's group."),
  triggerName: text().describe("The trigger's name."),
  cron: text().optional().describe(`The expression. ${CRON_SYNTAX.en}`),
  'trigger.timeZone': timeZoneOption,
  ...durabilityShape,
  'trigger.repeatInterval': duration(1)
    .default(1000)
    .describe('Without `cron`, the time between runs, in milliseconds.'),
  'trigger.repeatCount': integer(-1)
    .default(-1)
    .describe('Without `cron`, how many times to repeat after the first run. -1 means no limit.'),
  triggerStartDelay: duration().default(500).describe('The wait before the trigger starts.'),
  stateful: flag()
    .optional()
    .describe(
      noEffectSince('a run always waits for the one before.', 'cada ejecución espera siempre a la anterior.'),
    ),
  deleteJob: noJobStore,
  pauseJob: noJobStore,
  durableJob: noJobStore,
  recoverableJob: noJobStore,
  prefixJobNameWithEndpointId: noJobStore,
  usingFixedCamelContextName: noJobStore,
  ignoreExpiredNextFireTime: flag()
    .optional()
    .describe(
      noEffectSince(
        'an expression that is over is a warning.',
        'una expresión que ya no vuelve a tocar es una advertencia.',
      ),
    ),
});
type Options = z.output<typeof options>;

function simpleTimetable(given: Options): Omit<Timetable, 'stamp'> {
  const { 'trigger.repeatInterval': interval, 'trigger.repeatCount': repeats } = given;
  let start = 0;
  let repeated = 0;
  return {
    first: (now) => (start = now + given.triggerStartDelay),
    // It is asked again when its route is restarted, and must still say that it has ended.
    next: (after) =>
      repeats >= 0 && repeated++ >= repeats
        ? undefined
        : start + (Math.floor((after - start) / interval) + 1) * interval,
  };
}

export function quartz(crons: Crons, timekeeper: Timekeeper): ComponentDefinition {
  return defineComponent({
    name: 'quartz',
    description: 'Starts its route by a cron expression or at intervals, with an empty message.',
    path(path) {
      const slash = path.indexOf('/');
      return slash < 0
        ? { triggerName: path }
        : { groupName: path.slice(0, slash), triggerName: path.slice(slash + 1) };
    },
    options,

    consumer(given, route, context) {
      const { cron, triggerName, groupName, triggerStartDelay: startDelay, durable, missed } = given;
      const stamp = (exchange: Exchange, due: number, now: number): void => {
        stampTimes(exchange, due, now);
        exchange.headers.set('triggerName', triggerName);
        exchange.headers.set('triggerGroup', groupName);
        exchange.headers.set('CamelMessageTimestamp', now);
      };
      if (cron !== undefined) {
        const timeZone = given['trigger.timeZone'];
        return crons.consumer(
          { schedule: cron, timeZone, durable, missed, startDelay, stamp },
          route,
          context,
        );
      }
      if (durable || missed)
        throw mistake(
          'missing-option',
          '"durable" and "missed" need a "cron": an interval is per replica.',
          '"durable" y "missed" necesitan un "cron": un intervalo es de cada réplica.',
        );
      const trigger = new Trigger({ ...simpleTimetable(given), stamp }, timekeeper);
      return new ConsumerLoop(trigger, route, context.log);
    },
  });
}
