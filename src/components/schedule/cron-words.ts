// cronstrue reads some expressions otherwise than they run here: Quartz's Sunday, ranges that wrap round, and steps
// that do not divide their field. So it is never given what was written, only the values that were read from it.
import type { CronFieldCollection } from 'cron-parser';
import { words, type Language } from '../../message/words.js';
import { isAny, yearsOf } from './quartz-fields.js';

const MOST_TIMES_LISTED = 6;

/** cronstrue has no words for this one form, such as L-3W. */
const OR_NEAREST_WEEKDAY = words(
  ', or on the nearest weekday if that falls on a weekend',
  ', o el día entre semana más próximo si cae en fin de semana',
);

/** The values as runs of consecutive ones, each with its first and last. */
function runsOf(values: readonly number[]): { first: number; last: number }[] {
  const runs: { first: number; last: number }[] = [];
  for (const value of [...new Set(values)].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.last === value - 1) run.last = value;
    else runs.push({ first: value, last: value });
  }
  return runs;
}

/** Three or more in a row become a range. */
function listOf(values: readonly number[]): string {
  return runsOf(values)
    .map(({ first, last }) => (last - first > 1 ? `${first}-${last}` : [...new Set([first, last])].join()))
    .join();
}

/** A step is written only if it starts at 0 and divides the field, since "every 7 minutes" is untrue at the hour. */
function clockField(values: readonly number[], size: number): string {
  const step = size / values.length;
  if (step === 1) return '*';
  return step < size && values.every((value, index) => value === index * step) ? `*/${step}` : listOf(values);
}

function timeFields({ second, minute, hour }: CronFieldCollection): string[] {
  const [seconds, minutes] = [clockField(second.values, 60), clockField(minute.values, 60)];
  const isFewTimes = hour.values.length <= (seconds === '0' ? MOST_TIMES_LISTED : 1);
  if (second.values.length === 1 && minute.values.length === 1 && isFewTimes)
    return [seconds, minutes, hour.values.join()];
  if (hour.values.length === 24 || (seconds === '0' && minutes === '0'))
    return [seconds, minutes, clockField(hour.values, 24)];
  // A lone hour would be worded "at 07:00" whatever the minutes are, and a range "07:00 through 07:59".
  const hours = runsOf(hour.values).map(({ first, last }) => `${first}-${last}`);
  return [seconds, minutes === '0' ? '0-0' : minutes, hours.join()];
}

function monthDayField(written: string, { dayOfMonth }: CronFieldCollection): string {
  if (isAny(written)) return '*';
  if (/^(L(-\d+)?W?|\d+W)$/.test(written)) return written.replace(/(-\d+)W/, '$1');
  const last = written.includes('L') ? 'L' : '';
  return [listOf(dayOfMonth.values.filter((day) => typeof day === 'number')), last].filter(Boolean).join();
}

function weekdayField(written: string, { dayOfWeek: { values, nthDay } }: CronFieldCollection): string {
  if (isAny(written)) return '*';
  const plain = listOf(values.filter((day) => typeof day === 'number').map((day) => day % 7));
  if (nthDay > 0) return `${plain}#${nthDay}`;
  const lasts = values.flatMap((value) => (typeof value === 'number' ? [] : `${parseInt(value) % 7}L`));
  return [plain, ...lasts].filter(Boolean).join();
}

async function sentenceOf(expression: string, language: Language): Promise<string> {
  if (language === 'es') return (await import('./cron-spanish.js')).inSpanish(expression);
  const { default: cronstrue } = await import('cronstrue');
  return cronstrue.toString(expression, { use24HourTimeFormat: true });
}

/** An expression as a sentence, from its fields as written and as they were read. */
export async function inWords(
  written: string[],
  read: CronFieldCollection,
  language: Language,
): Promise<string> {
  const [day = '*', , weekday = '*', year = '*'] = written.slice(written.length === 5 ? 2 : 3);
  const fields = [
    ...timeFields(read),
    monthDayField(day, read),
    read.month.values.length === 12 ? '*' : listOf(read.month.values),
    weekdayField(weekday, read),
    year === '*' ? '*' : listOf(yearsOf(year)),
  ];
  const sentence = await sentenceOf(fields.join(' '), language);
  return /-\d+W$/.test(day) ? sentence + OR_NEAREST_WEEKDAY[language] : sentence;
}
