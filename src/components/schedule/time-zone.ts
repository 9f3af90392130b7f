import { text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';

export const timeZoneOption = text()
  .default('UTC')
  .describe(
    "The time zone of the cron expression, such as `America/Mexico_City`. The machine's own zone is never used.",
  );

/** Gives how many milliseconds the zone's clocks are ahead of UTC at an instant. */
export function offsetsOf(zone: string): (instant: number) => number {
  const read = (name: string): number => {
    const [, sign, hours = 0, minutes = 0] = /GMT([-+])(\d\d?):?(\d\d)?/.exec(name) ?? [];
    return (sign === '-' ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
  };
  // Java's names for fixed offsets, whose `+` a URI turns into a space.
  if (/^GMT[-+ ]\d\d?(:?\d\d)?$/.test(zone)) return () => read(zone.replace(' ', '+'));
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
    return (instant) => read(format.format(instant));
  } catch {
    throw mistake(
      'invalid-schedule',
      `"${zone}" is not a time zone. Write one such as UTC or America/Mexico_City.`,
      `"${zone}" no es una zona horaria. Escribe una como UTC o America/Mexico_City.`,
    );
  }
}
