// What an interchange of documents must be, besides well formed, to be taken.
import { quoted } from '../../formats/x12/errors.js';
import { MAX_CONTROL, type Group, type Interchange } from '../../formats/x12/model.js';
import type { EnvelopeFault } from '../../formats/x12/parts.js';
import { isSameId, type InterchangeIds } from '../interchange-ids.js';
import { idOf } from '../partner.js';

function fault(code: number, reason: string): EnvelopeFault {
  return { level: 'interchange', code, reason };
}

/** For an interchange that is from or to someone else. */
export function strangerFault({ sender, receiver }: Interchange, pair: InterchangeIds): EnvelopeFault {
  const remedy = "If that is right, correct the partner's bean and admit the interchange.";
  return isSameId(sender, pair.receiver)
    ? fault(8, `it is for ${quoted(idOf(receiver))}, and our id is ${pair.sender}. ${remedy}`)
    : fault(6, `it is from ${quoted(idOf(sender))}, and the partner's id is ${pair.receiver}. ${remedy}`);
}

function isDate(yymmdd: string): boolean {
  const iso = yymmdd.replace(/^(\d\d)(\d\d)(\d\d)$/, '20$1-$2-$3');
  const time = iso === yymmdd ? NaN : Date.parse(iso);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(iso);
}

const isTime = (hhmm: string): boolean => /^([01]\d|2[0-3])[0-5]\d$/.test(hhmm);

export function headerFault({ date, time, version, control, usage }: Interchange): EnvelopeFault | undefined {
  if (!isDate(date)) return fault(14, `ISA09 is ${quoted(date)}, which is no date as YYMMDD.`);
  if (!isTime(time)) return fault(15, `ISA10 is ${quoted(time)}, which is no time as HHMM.`);
  if (!/^\d{5}$/.test(version))
    return fault(17, `ISA12 is ${quoted(version)}, which is no version such as 00401.`);
  if (control > MAX_CONTROL) return fault(18, `ISA13 is ${control}, and takes 9 digits.`);
  if (!/^[TPI]$/.test(usage))
    return fault(20, `ISA15 is ${quoted(usage)}, where T marks a test and P production.`);
  return undefined;
}

/** A 997 names its group by GS01 and GS06, so one that it could not repeat is not accepted. */
export function groupFaults({ functionalId, control, version }: Group): EnvelopeFault[] {
  const checks: [code: number, isWrong: boolean, reason: string][] = [
    [
      1,
      !/^[A-Z0-9]{2}$/i.test(functionalId),
      `GS01 is ${quoted(functionalId)}, which is no code such as PO.`,
    ],
    [2, !/^\d{6}/.test(version), `GS08 is ${quoted(version)}, which is no version such as 004010.`],
    [6, control > MAX_CONTROL, `GS06 is ${control}, and takes up to 9 digits.`],
  ];
  return checks.flatMap(([code, isWrong, reason]) => (isWrong ? [{ level: 'group', code, reason }] : []));
}

/** The date and time by which a TA1 names an interchange. Those that are not valid would make the TA1 invalid too. */
export function stampOf({ date, time }: Pick<Interchange, 'date' | 'time'>): { date: string; time: string } {
  const now = new Date().toISOString().replace(/\D/g, '');
  return { date: isDate(date) ? date : now.slice(2, 8), time: isTime(time) ? time : now.slice(8, 12) };
}
