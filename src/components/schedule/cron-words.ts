import type { CronFieldCollection } from 'cron-parser';
import { isAny } from './quartz-fields.js';

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const MOST_TIMES_LISTED = 6;

const two = (value: number): string => String(value).padStart(2, '0');
const joined = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** Three or more in a row become a range. */
function listed(values: readonly number[], name: (value: number) => string = String): string {
  const runs: number[][] = [];
  for (const value of [...new Set(values)].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.at(-1) === value - 1) run.push(value);
    else runs.push([value]);
  }
  return joined(
    runs.flatMap((run) =>
      run.length < 3
        ? run.map((value) => name(value))
        : `${name(Math.min(...run))} to ${name(Math.max(...run))}`,
    ),
  );
}

function within(values: readonly number[], unit: string, size: number): string {
  const step = size / values.length;
  if (step === 1) return `every ${unit}`;
  if (step < size && values.every((value, index) => value === index * step)) return `every ${step} ${unit}s`;
  return `at ${unit}${values.length > 1 ? 's' : ''} ${listed(values)}`;
}

function times({ second, minute, hour }: CronFieldCollection): string[] {
  const isOnTheMinute = second.values.join() === '0';
  if (second.values.length * minute.values.length * hour.values.length <= MOST_TIMES_LISTED) {
    const seconds = isOnTheMinute ? [''] : second.values.map((value) => `:${two(value)}`);
    const clock = hour.values.flatMap((h) =>
      minute.values.flatMap((m) => seconds.map((s) => `${two(h)}:${two(m)}${s}`)),
    );
    return [`at ${joined(clock)}`];
  }
  return [
    ...(isOnTheMinute ? [] : [within(second.values, 'second', 60)]),
    within(minute.values, 'minute', 60),
    hour.values.length === 24 ? 'in every hour' : `in the hours ${listed(hour.values, two)}`,
  ];
}

function monthDays(field: string, values: readonly (number | string)[]): string {
  const [whole, before, fixed, working] = /^(?:L(?:-(\d+))?|(\d+)(?=W))(W)?$/.exec(field) ?? [];
  const numbers = values.filter((value) => typeof value === 'number');
  if (!whole) return `on day ${listed(numbers)}${field.includes('L') ? ' and the last' : ''} of the month`;
  const day = fixed ? `day ${fixed}` : before ? `the day ${before} before the last` : 'the last day';
  return `on ${working ? 'the working day nearest to ' : ''}${day} of the month`;
}

function weekdays({ dayOfWeek: { values, nthDay } }: CronFieldCollection): string {
  const name = (value: number): string => WEEKDAYS[value % 7] ?? '';
  const plain = values.filter((value) => typeof value === 'number').map((value) => value % 7 || 7);
  if (nthDay > 0) return `on the ${ORDINALS[nthDay - 1] ?? ''} ${listed(plain, name)} of the month`;
  const lasts = values
    .filter((value) => typeof value === 'string')
    .map((value) => `the last ${name(parseInt(value))} of the month`);
  return `on ${joined([listed(plain, name), ...lasts].filter(Boolean))}`;
}

/** An expression as an English sentence, from its fields as written and as the library read them. */
export function inWords(written: string[], read: CronFieldCollection): string {
  const [day = '*', , weekday = '*', year = '*'] = written.slice(written.length === 5 ? 2 : 3);
  const days = [
    ...(isAny(day) ? [] : [monthDays(day, read.dayOfMonth.values)]),
    ...(isAny(weekday) ? [] : [weekdays(read)]),
  ];
  const parts = [...times(read), days.join(' and also ') || 'every day'];
  const months = read.month.values;
  if (months.length < 12) parts.push(`in ${listed(months, (month) => MONTHS[month - 1] ?? '')}`);
  if (year !== '*') parts.push(`in the years ${year}`);
  return parts.join(', ').replace(/^./, (letter) => letter.toUpperCase());
}
