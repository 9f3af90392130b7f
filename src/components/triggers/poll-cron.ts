// Camel's `scheduler` options, by which any polled source follows a cron expression in place of a delay.
import { z } from 'zod';
import { noEffectSince, oneOf, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { Cron } from '../schedule/cron-expression.js';

const timeZone = text().optional().describe('The time zone of `scheduler.cron`. Default: UTC.');
const triggerName = text()
  .optional()
  .describe(noEffectSince('there is no job store.', 'no hay almacén de trabajos.'));

export const cronPollingShape = {
  scheduler: oneOf('none', 'quartz', 'spring')
    .optional()
    .describe(
      'The syntax of `scheduler.cron`, which requires this option. Sunday is 1 for `quartz`, and 0 or 7 for `spring`. `none` polls by `delay`.',
    ),
  'scheduler.cron': text()
    .optional()
    .describe('In place of `delay`, a cron expression for the times of the polls.'),
  'scheduler.timeZone': timeZone,
  'scheduler.triggerId': triggerName,
  'scheduler.triggerGroup': triggerName,
  schedulerProperties: z
    .strictObject({ cron: text().optional(), timeZone, triggerId: triggerName, triggerGroup: triggerName })
    .optional()
    .describe(
      'Another way to write the `scheduler.*` options: a mapping with the keys `cron` and `timeZone`.',
    ),
};
export type CronPollingOptions = z.output<z.ZodObject<typeof cronPollingShape>>;

function expressionOf(options: CronPollingOptions): string | undefined {
  return options['scheduler.cron'] ?? options.schedulerProperties?.cron;
}

export function isByCron(options: CronPollingOptions): boolean {
  return expressionOf(options) !== undefined;
}

const SPRING_MACROS = new Map([
  ['@hourly', '0 0 * * * *'],
  ['@daily', '0 0 0 * * *'],
  ['@midnight', '0 0 0 * * *'],
  ['@weekly', '0 0 0 * * 0'],
  ['@monthly', '0 0 0 1 * *'],
  ['@yearly', '0 0 0 1 1 *'],
  ['@annually', '0 0 0 1 1 *'],
]);

/** Spring has Quartz's six fields, but numbers the days of the week as Unix does, and starts `*` at Monday. */
function inQuartzSyntax(spring: string): string {
  const fields = (SPRING_MACROS.get(spring.trim()) ?? spring).split(/[\s+]+/).filter(Boolean);
  const weekdays = fields[5]
    ?.replace(/(?<![^,])0-7/g, '1-7')
    .replace(/(?<![^,])\*(?=\/)/g, '1-7')
    .replace(/(?<![^,])(\d)(?=\/)/g, '$1-7')
    .replace(/(?<![#/\d])[0-7](?!\d)/g, (day) => String((Number(day) % 7) + 1));
  return fields.map((field, index) => (index === 5 ? weekdays : field)).join(' ');
}

/** Undefined for a source that is polled after a delay. */
export async function pollTimesOf(options: CronPollingOptions): Promise<Cron | undefined> {
  const { scheduler = 'none' } = options;
  const expression = expressionOf(options);
  const zone = options['scheduler.timeZone'] ?? options.schedulerProperties?.timeZone;
  if (scheduler === 'none' && (expression ?? zone) === undefined) return undefined;
  if (scheduler === 'none' || expression === undefined)
    throw mistake(
      'missing-option',
      '"scheduler" and "scheduler.cron" go together. Give quartz or spring in the first, and the times in the second.',
      '"scheduler" y "scheduler.cron" van juntos. Indica quartz o spring en el primero, y las horas en el segundo.',
    );
  return Cron.parse(scheduler === 'spring' ? inQuartzSyntax(expression) : expression, zone);
}
