import type { CronExpression } from 'cron-parser';
import type { Schedule } from '../../engine/runtime/service.js';
import { coded, errorOf, mistake, wordsOf } from '../../message/coded.js';
import { words, type Language, type Words } from '../../message/words.js';
import { inWords } from './cron-words.js';
import { LAST_YEAR, readQuartz, type CronPattern } from './quartz-fields.js';
import { offsetsOf } from './time-zone.js';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** No time zone moves its clocks by more than this. */
const LARGEST_SHIFT = 3 * HOUR;

export const CRON_SYNTAX = words(
  'Five fields are Unix cron, where Sunday is 0 or 7. Six or seven are Quartz: seconds first, and Sunday is 1.',
  'Cinco campos son cron de Unix, donde el domingo es 0 o 7. Seis o siete son Quartz: primero los segundos, y el domingo es 1.',
);

/** The library's commonest complaints, in a route author's words. */
const REWORDINGS: [RegExp, Words][] = [
  [
    /^Constraint error, got value (\S+) expected range (\d+)-(\d+)$/,
    words('$1 is not from $2 to $3', '$1 no está entre $2 y $3'),
  ],
  [/^Constraint error, cannot repeat.*/, words('a step must be 1 or more', 'un paso debe ser 1 o más')],
  [
    /^Validation error, cannot resolve alias (.*)/,
    words(
      '$1 is no English day or month, such as MON or JAN',
      '$1 no es un día ni un mes en inglés, como MON o JAN',
    ),
  ],
  [
    /^Invalid explicit day of month definition$/,
    words('that month has no such day', 'ese mes no tiene ese día'),
  ],
];

function reasonOf(error: unknown): Words {
  const { en, es } = wordsOf(error);
  const [theirs, ours] = REWORDINGS.find(([pattern]) => pattern.test(en)) ?? [];
  return theirs && ours ? words(en.replace(theirs, ours.en), en.replace(theirs, ours.es)) : words(en, es);
}

function patternOf(fields: string[]): CronPattern {
  if (fields.length === 6 || fields.length === 7) return readQuartz(fields);
  if (fields.length !== 5)
    throw mistake('invalid-schedule', `it has ${fields.length} fields`, `tiene ${fields.length} campos`);
  // The library would pick a random value, and so a different one on each replica.
  if (fields.some((field) => /(?<!T)H/.test(field)))
    throw mistake('invalid-schedule', 'H is not supported', 'H no se admite');
  return { unix: `0 ${fields.join(' ')}`, allowsDay: () => true };
}

/**
 * A cron expression in a time zone. A time that the clocks skip runs as long after the change as it would have.
 * One that they repeat runs the first time only, unless the expression is for every hour.
 */
export class Cron {
  private constructor(
    readonly fields: string[],
    readonly timeZone: string,
    /** Works on the zone's wall time, written as if it were UTC, where no hour is skipped or repeated. */
    private readonly wallTimes: CronExpression,
    private readonly pattern: CronPattern,
    private readonly offsetAt: (instant: number) => number,
  ) {}

  static async parse(source: string, timeZone = 'UTC'): Promise<Cron> {
    const offsetAt = offsetsOf(timeZone);
    const { CronExpressionParser } = await import('cron-parser');
    try {
      const fields = source
        .toUpperCase()
        .split(/[\s+]+/)
        .filter(Boolean);
      const pattern = patternOf(fields);
      const wallTimes = CronExpressionParser.parse(pattern.unix, { tz: 'UTC' });
      return new Cron(fields, timeZone, wallTimes, pattern, offsetAt);
    } catch (error) {
      throw errorOf(
        coded(
          'invalid-schedule',
          `"${source}" is not a cron expression: ${reasonOf(error).en}.`,
          `"${source}" no es una expresión cron: ${reasonOf(error).es}.`,
          CRON_SYNTAX,
        ),
        {
          cause: error,
        },
      );
    }
  }

  get schedule(): Schedule {
    return { expression: this.fields.join(' '), timeZone: this.timeZone };
  }

  /** The first due time later than `after`, in milliseconds. It depends on nothing else, so restarts change nothing. */
  next(after: number): number | undefined {
    const offsets = new Set([after - LARGEST_SHIFT, after + LARGEST_SHIFT].map(this.offsetAt));
    const candidates = [...offsets]
      .flatMap((offset) => this.nextWallTime(after + offset) ?? [])
      .flatMap((wallTime) => this.instantsOf(wallTime))
      .filter((instant) => instant > after);
    return candidates.length === 0 ? undefined : Math.min(...candidates);
  }

  upcoming(after: number, count: number): number[] {
    const times: number[] = [];
    for (let due = this.next(after); due !== undefined && times.length < count; due = this.next(due)) {
      times.push(due);
    }
    return times;
  }

  /** The last due time up to `now`, given an earlier one. It bisects, so a long outage costs no more than a short one. */
  latest(first: number, now: number): number {
    let [found, limit] = [first, now];
    while (limit - found >= 1000) {
      const middle = Math.floor((found + limit) / 2);
      const due = this.next(middle);
      if (due !== undefined && due <= limit) found = due;
      else limit = middle;
    }
    return found;
  }

  /** How many due times lie from `from` up to, but not at, `to`. Whole hours and minutes are counted at once. */
  count(from: number, to: number): number {
    const { minute, second } = this.wallTimes.fields;
    let total = 0;
    let countedTo = from;
    for (let due = this.next(from - 1); due !== undefined && due < to;) {
      const isSteady = this.offsetAt(due - LARGEST_SHIFT) === this.offsetAt(due + LARGEST_SHIFT);
      const unit = isSteady ? HOUR : MINUTE;
      const start = due - ((due + this.offsetAt(due)) % unit);
      const isWhole = start >= countedTo && start + unit <= to;
      total += isWhole ? second.values.length * (isSteady ? minute.values.length : 1) : 1;
      countedTo = isWhole ? start + unit : due + 1;
      due = this.next(countedTo - 1);
    }
    return total;
  }

  inWords(language: Language = 'en'): Promise<string> {
    return inWords(this.fields, this.wallTimes.fields, language);
  }

  /** The next match, skipping the days that only Quartz's syntax rules out. */
  private nextWallTime(after: number): number | undefined {
    for (let from = after; ;) {
      this.wallTimes.reset(new Date(from));
      if (!this.wallTimes.hasNext()) return undefined;
      const found = this.wallTimes.next().getTime();
      if (this.pattern.allowsDay(new Date(found))) return found;
      let day = found - (found % DAY);
      do day += DAY;
      while (day < Date.UTC(LAST_YEAR + 1) && !this.pattern.allowsDay(new Date(day)));
      if (day >= Date.UTC(LAST_YEAR + 1)) return undefined;
      from = day - 1000;
    }
  }

  /** The instants at which a wall time runs. Only a time that the clocks repeat can have two. */
  private instantsOf(wallTime: number): number[] {
    const [before, later] = [this.offsetAt(wallTime - DAY), this.offsetAt(wallTime + DAY)];
    if (before === later) return [wallTime - before];
    const real = [before, later].filter((offset) => this.offsetAt(wallTime - offset) === offset);
    if (real.length === 0) return [wallTime - before];
    const isHourly = this.wallTimes.fields.hour.values.length === 24;
    return real.slice(0, isHourly ? 2 : 1).map((offset) => wallTime - offset);
  }
}
