import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { text } from '../../engine/options.js';
import { Cron, CRON_SYNTAX } from './cron-expression.js';
import { timeZoneOption } from './time-zone.js';
import type { Timekeeper } from './timekeeper.js';
import { Trigger } from './trigger.js';

export function cron(timekeeper: Timekeeper): ComponentDefinition {
  return defineComponent({
    name: 'cron',
    description: 'Starts its route at the times of a cron expression, with an empty message.',
    path: ['name'],
    options: z.strictObject({
      name: text().describe("The schedule's name."),
      schedule: text().describe(`The expression. ${CRON_SYNTAX}`),
      timeZone: timeZoneOption,
    }),

    async consumer({ schedule, timeZone }, route, context) {
      const expression = await Cron.parse(schedule, timeZone);
      const next = (after: number): number | undefined => expression.next(after);
      context.afterLoad(() => (next(timekeeper.now()) ? undefined : `"${schedule}" is never due again.`));
      const headers = (due: number, now: number): Record<string, unknown> => ({
        fireTime: new Date(now),
        scheduledFireTime: new Date(due),
      });
      return new Trigger({ first: next, next, headers }, route, timekeeper);
    },
  });
}
