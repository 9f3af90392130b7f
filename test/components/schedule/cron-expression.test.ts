import fc from 'fast-check';
import { Cron } from '../../../src/components/schedule/cron-expression.js';

function runs(cron: Cron, after: string, count: number) {
  const found: string[] = [];
  for (let due = cron.next(Date.parse(after)); due && found.length < count; due = cron.next(due)) {
    found.push(new Date(due).toISOString().replace(/(:00)?\.000Z/, ''));
  }
  return found;
}

// From Quartz's documentation. 2026-02-01 is a Sunday.
it.each([
  ['0 7 * * 0', '2026-02-08T07:00'],
  ['0 7 * * 7', '2026-02-08T07:00'],
  ['0 7 * * thu', '2026-02-05T07:00'],
  ['0 7 13 * 3', '2026-02-04T07:00'],
  ['0 0 7 ? * 1', '2026-02-08T07:00'],
  ['0 0 7 ? * 7', '2026-02-07T07:00'],
  ['0 0 7 ? * 2/2', '2026-02-04T07:00'],
  ['0 0 7 ? * FRI-MON', '2026-02-06T07:00'],
  ['0/5+*+*+*+*+?', '2026-02-03T00:00:05'],
  ['0 0 22-2 * * ?', '2026-02-03T01:00'],
  ['0 0 7 L * ?', '2026-02-28T07:00'],
  ['0 0 7 L-2 * ?', '2026-02-26T07:00'],
  ['0 0 7 LW * ?', '2026-02-27T07:00'],
  ['0 0 7 15W * ?', '2026-02-16T07:00'],
  ['0 0 7 1W AUG ?', '2026-08-03T07:00'],
  ['0 0 7 31W MAY ?', '2026-05-29T07:00'],
  ['0 0 7 ? * 6L', '2026-02-27T07:00'],
  ['0 0 7 ? * FRI#3', '2026-02-20T07:00'],
  ['0 0 7 ? * L', '2026-02-07T07:00'],
  ['0 0 7 29 2 ?', '2028-02-29T07:00'],
  ['* * * * JUL ? 2040', '2040-07-01T00:00'],
  ['* * * * * ? 2020', undefined],
])('finds that %s is next due at %s', async (source, expected) => {
  expect(runs(await Cron.parse(source), '2026-02-03T00:00Z', 1)[0]).toBe(expected);
});

it.each([
  ['30 1 * * *', '2027-11-07T00:00Z', ['2027-11-07T08:30', '2027-11-08T09:30']],
  ['30 1 * * *', '2027-11-07T09:10Z', ['2027-11-08T09:30']],
  ['30 2 * * *', '2027-03-14T00:00Z', ['2027-03-14T10:30', '2027-03-15T09:30']],
  ['30 2 * * *', '2027-03-14T10:10Z', ['2027-03-14T10:30']],
  ['30 2,3 * * *', '2027-03-14T00:00Z', ['2027-03-14T10:30', '2027-03-15T09:30']],
  ['30 * * * *', '2027-11-07T08:00Z', ['2027-11-07T08:30', '2027-11-07T09:30', '2027-11-07T10:30']],
])('runs %s once across a change of clocks, started at %s', async (source, after, expected) => {
  expect(runs(await Cron.parse(source, 'America/Tijuana'), after, expected.length)).toEqual(expected);
});

it('runs on Saturday and not on Sunday in Mexico City', async () => {
  const cron = await Cron.parse('0 7 * * 1-6', 'America/Mexico_City');
  expect(runs(cron, '2026-02-07T00:00Z', 2)).toEqual(['2026-02-07T13:00', '2026-02-09T13:00']);
});

it('gives the same next run wherever a restart falls', async () => {
  const sources = fc.constantFrom('*/20 * * * *', '10,40 1-3 * * *', '30 2 * * *', '15 */2 * * *');
  const days = fc.constantFrom('2027-03-14T07:00Z', '2027-11-07T06:00Z');
  const property = fc.asyncProperty(sources, days, fc.nat(5 * 3_600_000), async (source, day, later) => {
    const cron = await Cron.parse(source, 'America/Tijuana');
    const restart = Date.parse(day) + later;
    let due = Date.parse(day);
    while (due <= restart) due = cron.next(due)!;
    expect(cron.next(restart)).toBe(due);
  });
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

it.each([
  ['* * *', 'it has 3 fields'],
  ['61 * * * *', 'not a cron expression: 61 is not from 0 to 59'],
  ['*/0 * * * *', 'a step must be 1 or more'],
  ['0 9 * * LUN', '"lun" is no English day or month'],
  ['0 9 31 2 *', 'that month has no such day'],
  ['0 0 25 * * ?', 'is not an hour'],
  ['H * * * *', 'H is not supported'],
  ['0 0 7 ? * 0', 'day of the week from 1 to 7'],
  ['0 0 7 1 * MON', 'Write ? for one'],
  ['0/0 * * * * ?', 'is not a second'],
])('refuses %s', async (source, reason) => {
  await expect(Cron.parse(source)).rejects.toThrow(reason);
});

it('refuses an unknown zone', async () => {
  await expect(Cron.parse('* * * * *', 'Mexico')).rejects.toThrow('not a time zone');
});
