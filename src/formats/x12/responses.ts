// Writes our own 997s, 999s and TA1s. A report says what we made of a partner's group or interchange. It is plain data,
// so it can be stored, and be written later with whatever ids and delimiters the partner has then.
import { prefixOf, type AcknowledgementSet } from './acknowledgements.js';
import { DEFAULT_VERSION, syntaxOf, type Agreement, type Draft } from './envelope.js';
import type { ElementFault, SegmentFault } from './faults.js';
import { MAX_CONTROL, withoutTrailingEmpties, type Segment } from './model.js';
import { marksOf } from './syntax.js';

type ElementNote = Omit<ElementFault, 'reason'>;
export type SegmentNote = Pick<SegmentFault, 'segment' | 'position' | 'code'> & { elements: ElementNote[] };

export interface SetReport {
  id: string;
  control: string;
  convention?: string | undefined;
  /** AK502 and those after it. A set with any is rejected. */
  codes?: number[];
  faults?: SegmentNote[];
}

/** The partner's ISA15 and version, which an answer repeats. */
interface Answered {
  usage: string;
  version: string;
}

export interface GroupReport extends Answered {
  kind: AcknowledgementSet;
  functionalId: string;
  /** Null where the partner wrote no number. */
  control: number | null;
  /** GS02 and GS03, as the partner wrote them. */
  sender: string;
  receiver: string;
  declared: number | null;
  received: number;
  accepted: number;
  /** AK905 and those after it. A group with any is rejected whole. */
  codes: number[];
  sets: SetReport[];
}

export interface InterchangeReport extends Answered {
  kind: 'TA1';
  control: number | null;
  date: string;
  time: string;
  /** TA105. Any but 0 rejects the interchange. */
  note: number;
}

export type Report = GroupReport | InterchangeReport;

/** What goes in the file of one report. */
export interface Response {
  agreement: Agreement;
  sets: Draft[];
  ta1: Segment[];
}

/** The 999 exists from this version on, under this implementation guide. */
const VERSION_OF_999 = '005010X231A1';
const MAX_CODES = 5;
const MAX_ELEMENT_NOTES = 99;
const MAX_COUNT = 999_999;
const LONGEST_COPY = 99;
const TOO_MANY_ELEMENTS = 3;
const LAST_ELEMENT_CODE_OF_004010 = 10;

/** AK901, or TA104. */
export function acceptanceOf(report: Report): 'A' | 'P' | 'R' {
  if (report.kind === 'TA1') return report.note === 0 ? 'A' : 'R';
  if (report.codes.length > 0) return 'R';
  if (report.accepted === report.received) return 'A';
  return report.accepted === 0 ? 'R' : 'P';
}

/** An answer is in the version of what it answers, unless that is none, or is older than any that we write. */
function versionFor(report: Report, { version: ours = DEFAULT_VERSION }: Agreement): string {
  if (report.kind === '999') return VERSION_OF_999;
  const theirs = report.version.padEnd(6, '0').slice(0, 6);
  return /^00\d{4}$/.test(theirs) && theirs >= DEFAULT_VERSION ? theirs : ours.slice(0, 6);
}

/** Echoes the partner's values, which may be the very thing that is wrong, in a form that keeps our own file valid. */
class Echo {
  private readonly marks: string[];

  constructor(private readonly agreement: Agreement) {
    this.marks = marksOf(syntaxOf(agreement));
  }

  isWritable(value: string): boolean {
    return /^[ -~]*$/.test(value) && !this.marks.some((mark) => value.includes(mark));
  }

  /** A mandatory element. What cannot be written is left out, and zeros make up the least length. */
  required(value: string, min: number, max: number): string {
    const writable = value.replace(/./gs, (character) => (this.isWritable(character) ? character : ''));
    return writable.trim().slice(0, max).padStart(min, '0');
  }

  /** An optional element, which is echoed exactly or not at all. */
  optional(value: string | undefined, min: number, max: number): string | undefined {
    const fits = value !== undefined && value.trim().length >= min && value.length <= max;
    return fits && this.isWritable(value) ? value : undefined;
  }

  element({ position, component, repetition, reference, code, value }: ElementNote): (string | string[])[] {
    const hasRepetitions = syntaxOf(this.agreement).repetition !== undefined;
    const place = [position, component, hasRepetitions ? repetition : undefined].map((n) => String(n ?? ''));
    const known = hasRepetitions || code <= LAST_ELEMENT_CODE_OF_004010 ? code : TOO_MANY_ELEMENTS;
    const copy = this.optional(value?.slice(0, LONGEST_COPY).trimEnd(), 1, LONGEST_COPY);
    return [withoutTrailingEmpties(place), String(reference ?? ''), String(known), copy ?? ''];
  }
}

const codesOf = (codes: number[]): string[] => [...new Set(codes)].slice(0, MAX_CODES).map(String);
const controlOf = (control: number | null): number =>
  control !== null && control <= MAX_CONTROL ? control : 0;

function segmentsOf(report: GroupReport, echo: Echo): unknown[][] {
  const prefix = prefixOf(report.kind);
  const is999 = report.kind === '999';
  const ak1 = ['AK1', echo.required(report.functionalId, 2, 2), String(controlOf(report.control))];
  const segments: unknown[][] = [is999 ? [...ak1, echo.required(report.version, 1, 12)] : ak1];
  for (const { id, control, convention, codes = [], faults = [] } of report.sets) {
    const reference = is999 ? echo.optional(convention, 1, 35) : undefined;
    segments.push(
      withoutTrailingEmpties(['AK2', echo.required(id, 3, 3), echo.required(control, 4, 9), reference ?? '']),
    );
    for (const { segment, position, code, elements } of faults) {
      segments.push([
        `${prefix}3`,
        echo.required(segment, 2, 3),
        String(Math.min(position, MAX_COUNT)),
        '',
        String(code),
      ]);
      for (const element of elements.slice(0, MAX_ELEMENT_NOTES))
        segments.push(withoutTrailingEmpties([`${prefix}4`, ...echo.element(element)]));
    }
    segments.push([`${prefix}5`, codes.length > 0 ? 'R' : 'A', ...codesOf(codes)]);
  }
  const counts = [report.declared ?? report.received, report.received, report.accepted];
  const written = counts.map((count) => String(Math.min(count, MAX_COUNT)));
  segments.push(['AK9', acceptanceOf(report), ...written, ...codesOf(report.codes)]);
  return segments;
}

/** An answer never asks for a TA1, so that two routers cannot answer each other for ever. */
export function responseTo(report: Report, ours: Agreement): Response {
  const usage = report.usage === 'T' || report.usage === 'P' ? report.usage : ours.usage;
  const agreement = { ...ours, usage, version: versionFor(report, ours), ackRequested: false };
  const echo = new Echo(agreement);
  if (report.kind === 'TA1') {
    const ta1: Segment = [
      'TA1',
      String(controlOf(report.control)).padStart(9, '0'),
      echo.required(report.date, 6, 6),
      echo.required(report.time, 4, 4),
      acceptanceOf(report),
      String(report.note).padStart(3, '0'),
    ];
    return { agreement, sets: [], ta1: [ta1] };
  }
  const set: Draft = {
    id: report.kind,
    functionalId: 'FA',
    convention: report.kind === '999' ? VERSION_OF_999 : undefined,
    segments: segmentsOf(report, echo),
    verbatim: true,
  };
  const groupSender = echo.optional(report.receiver, 2, 15) ?? ours.groupSender;
  const groupReceiver = echo.optional(report.sender, 2, 15) ?? ours.groupReceiver;
  return { agreement: { ...agreement, groupSender, groupReceiver }, sets: [set], ta1: [] };
}
