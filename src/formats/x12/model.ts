// An interchange as plain JSON data. The reader gives these shapes and the writer takes them.

/** A list is a composite. */
export type Occurrence = string | string[];
/** An element that is given more than once, with ISA11 between its repetitions. */
export interface Repeated {
  repeats: Occurrence[];
}
/** The data of a BIN or a BDS, when it is not text. */
export interface Binary {
  base64: string;
}
export type Element = Occurrence | Repeated | Binary;
/** The segment's id and then its elements, so that `segment[2]` of an N1 is N102. */
export type Segment = [string, ...Element[]];

export interface Delimiters {
  element: string;
  component: string;
  segment: string;
}

export const DEFAULT_DELIMITERS: Delimiters = { element: '*', component: '>', segment: '~' };
export const MAX_CONTROL = 999_999_999;
/** The most that is held in memory at once: a file that is read whole, or one set of a file that is read in parts. */
export const MAX_X12_BYTES = 16 * 1024 * 1024;

export interface Party {
  qualifier: string;
  id: string;
}

export interface TransactionSet<S = Segment> {
  /** ST01, such as `850`. */
  id: string;
  /** ST02, which is text: `0001` is not `1`. */
  control: string;
  /** ST03, in versions that have it. */
  convention?: string | undefined;
  /** ST04, which overrides the group's version. */
  version?: string | undefined;
  /** For the writer: its values are final, and go as they are. */
  verbatim?: boolean | undefined;
  /** What lies between ST and SE. */
  segments: S[];
}

export interface Group<S = Segment> {
  /** GS01, such as `PO`. */
  functionalId: string;
  sender: string;
  receiver: string;
  /** CCYYMMDD. */
  date: string;
  time: string;
  control: number;
  /** GS07, unless it is `X`. */
  agency?: string | undefined;
  version: string;
  /** The security and assurance segments before the first set and after the last, if any. They are not verified. */
  security?: { header: S[]; trailer: S[] } | undefined;
  sets: TransactionSet<S>[];
}

export interface Interchange<S = Segment> {
  sender: Party;
  receiver: Party;
  /** YYMMDD. */
  date: string;
  time: string;
  /** ISA11: `U` in 00401, and the repetition separator in later versions. */
  standard: string;
  version: string;
  control: number;
  /** ISA14: whether the sender wants a TA1. */
  ackRequested: boolean;
  /** ISA15: `T` for test, `P` for production. */
  usage: string;
  delimiters: Delimiters;
  /** ISX, ISB, ISE and TA3 segments, if any. */
  extensions?: S[] | undefined;
  /** TA1 segments, which stand outside any group. */
  acknowledgements: S[];
  groups: Group<S>[];
}

export const SEGMENT_ID = /^[A-Z][A-Z0-9]{1,2}$/;
export const ENVELOPE_IDS: ReadonlySet<string> = new Set(['ISA', 'GS', 'ST', 'SE', 'GE', 'IEA']);
export const EXTENSION_IDS: ReadonlySet<string> = new Set(['ISX', 'ISB', 'ISE', 'TA3']);
export const SECURITY_HEADER_IDS: ReadonlySet<string> = new Set(['S1S', 'S1A', 'S3S', 'S3A']);
export const SECURITY_TRAILER_IDS: ReadonlySet<string> = new Set(['SVA', 'S1E', 'S3E']);

/** The position of the data in each binary segment. The element before it counts its bytes. */
export const BINARY_POSITIONS: ReadonlyMap<string, number> = new Map([
  ['BIN', 2],
  ['BDS', 3],
]);

function firstText(element: Element = ''): string {
  if (typeof element === 'string') return element;
  if (Array.isArray(element)) return element[0] ?? '';
  return 'repeats' in element ? firstText(element.repeats[0]) : '';
}

/** An element's text, or its first repetition's first part, less its padding; empty when the segment ends before it. */
export function fieldAt(segment: Segment, position: number): string {
  return firstText(segment[position]).trim();
}

/** Such as `N102`. */
export function elementName(id: string, position: number | string): string {
  return id + String(position).padStart(2, '0');
}

/** X12 writes no separators after the last element or component that has a value. */
export function withoutTrailingEmpties<Part>(parts: Part[]): Part[] {
  return parts.slice(0, parts.findLastIndex((part) => part !== '') + 1);
}
