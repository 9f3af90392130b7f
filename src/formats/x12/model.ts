// An interchange as plain JSON data. The reader gives these shapes and the writer takes them.

/** A list is a composite. */
export type Element = string | string[];
/** The segment's id and then its elements, so that `segment[2]` of an N1 is N102. */
export type Segment = [string, ...Element[]];

export interface Delimiters {
  element: string;
  component: string;
  segment: string;
}

export const DEFAULT_DELIMITERS: Delimiters = { element: '*', component: '>', segment: '~' };
export const MAX_CONTROL = 999_999_999;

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
  version: string;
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
  /** TA1 segments, which stand outside any group. */
  acknowledgements: S[];
  groups: Group<S>[];
}

export const SEGMENT_ID = /^[A-Z][A-Z0-9]{1,2}$/;
export const ENVELOPE_IDS: ReadonlySet<string> = new Set(['ISA', 'GS', 'ST', 'SE', 'GE', 'IEA']);

/** An element's text, or a composite's first part, less its padding; empty when the segment ends before it. */
export function fieldAt(segment: Segment, position: number): string {
  const element = segment[position] ?? '';
  return (typeof element === 'string' ? element : (element[0] ?? '')).trim();
}

/** Such as `N102`. */
export function elementName(id: string, position: number | string): string {
  return id + String(position).padStart(2, '0');
}
