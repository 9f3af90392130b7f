import { mistake } from '../../message/coded.js';
import { words, type Language, type Words } from '../../message/words.js';
import { Cron } from './cron-expression.js';
import { offsetsOf } from './time-zone.js';

const DAY = 86_400_000;
const DATE = /^((?:19[7-9]|2[01]\d)\d-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(Z|[-+]\d\d:\d\d)?)?$/;
const WEEKDAYS: Record<Language, string[]> = {
  en: ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'],
  es: ['dom', 'lun', 'mar', 'mié', 'jue', 'vie', 'sáb'],
};
const AS_UNIX = words(
  'Read as Unix cron: Sunday is 0 or 7.',
  'Se lee como cron de Unix: el domingo es 0 o 7.',
);
const AS_QUARTZ = words(
  'Read as Quartz: seconds first, and Sunday is 1.',
  'Se lee como Quartz: primero los segundos, y el domingo es 1.',
);
const NEXT_RUNS = words('Next runs:', 'Próximas ejecuciones:');
const NEVER_DUE = words('It is never due again.', 'Ya no le queda ninguna ejecución.');

export interface Question {
  tz: string;
  /** A date or a time, in the zone unless it has an offset. Now unless given. */
  from?: string | undefined;
  days: number;
  count: number;
}

type OffsetAt = (instant: number) => number;

/** A time that the clocks repeat gives its first instant, and one that they skip gives an instant after the change. */
function instantOf(wallTime: number, offsetAt: OffsetAt): number {
  const early = wallTime - offsetAt(wallTime - DAY);
  const late = wallTime - offsetAt(wallTime + DAY);
  return [early, late].find((instant) => instant + offsetAt(instant) === wallTime) ?? early;
}

function readDate(given: string, offsetAt: OffsetAt): number {
  const [, date = '', time = '00:00', offset] = DATE.exec(given) ?? [];
  const read = Date.parse(`${date}T${time}${offset ?? 'Z'}`);
  if (Number.isNaN(read) || new Date(date).getUTCDate() !== Number(date.slice(-2))) {
    throw mistake(
      'invalid-argument',
      `"${given}" is not a date. Write one such as 2026-02-02 or 2026-02-02T07:00.`,
      `"${given}" no es una fecha. Escribe una como 2026-02-02 o 2026-02-02T07:00.`,
    );
  }
  return offset ? read : instantOf(read, offsetAt);
}

function showTotal(total: number, days: number, start: string): Words {
  // Mexico also groups thousands with commas.
  const number = total.toLocaleString('en-US');
  const runs = total === 1 ? words('run', 'ejecución') : words('runs', 'ejecuciones');
  const span = days === 1 ? words('the day', 'un día') : words(`the ${days} days`, `${days} días`);
  return words(
    `${number} ${runs.en} in ${span.en} from ${start}.`,
    `${number} ${runs.es} en ${span.es}, a partir del ${start}.`,
  );
}

/** An expression in words, its next runs, and how many there are in so many of the zone's days. */
export async function explainCron(
  source: string,
  { tz, from, days, count }: Question,
  language: Language,
): Promise<string> {
  const cron = await Cron.parse(source, tz);
  const offsetAt = offsetsOf(tz);
  const start = from === undefined ? Date.now() : readDate(from, offsetAt);
  const total = cron.count(start, instantOf(start + offsetAt(start) + days * DAY, offsetAt));
  const local = (instant: number): string => {
    const wall = new Date(instant + offsetAt(instant));
    return `${WEEKDAYS[language][wall.getUTCDay()] ?? ''} ${wall.toISOString().slice(0, 19).replace('T', ' ')}`;
  };
  const runs = cron
    .upcoming(start - 1, count)
    .map((due) => `  ${local(due)}  ${new Date(due).toISOString().replace('.000', '')}`);
  return [
    `${await cron.inWords(language)} (${tz}).`,
    (cron.fields.length === 5 ? AS_UNIX : AS_QUARTZ)[language],
    '',
    ...(runs.length > 0 ? [NEXT_RUNS[language], ...runs] : [NEVER_DUE[language]]),
    '',
    showTotal(total, days, local(start))[language],
  ].join('\n');
}
