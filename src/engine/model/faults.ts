import { relative } from 'node:path';
import { oneLine } from '../../environment/line-log.js';
import { coded, explained, explanationOr, type Coded } from '../../message/coded.js';
import type { Code } from '../../message/codes.js';
import { joined, words, type Words } from '../../message/words.js';

export interface Place {
  file: string;
  line: number;
  column: number;
  /** Set on a part of a template or a Kamelet. */
  template?: {
    /** A sentence that names the template, and the other end: where the part is written, or where it is used. */
    note: Words;
    /** Whether the part is in a collection's Kamelet and takes no value of the user's, who then cannot change it. */
    isBorrowed: boolean;
  };
}

export function startOf(file: string): Place {
  return { file, line: 1, column: 1 };
}

export function showPlace({ file, line, column }: Place): string {
  const near = relative(process.cwd(), file);
  return `${near.startsWith('..') || near === '' ? file : near}:${line}:${column}`;
}

export interface Fault {
  place: Place;
  code: Code;
  message: string;
  spanish: string;
  severity: 'error' | 'warning';
}

export function faultAt(place: Place, { code, en, es }: Coded, severity: Fault['severity'] = 'error'): Fault {
  return { place, code, message: en, spanish: es, severity };
}

/** What the fault says, without its place. */
export function codedOf({ code, message, spanish }: Fault): Coded {
  return coded(code, message, spanish);
}

/** What the fault says, and in which template if it is in one. */
export function wordsOfFault({ place, message, spanish }: Fault): Words {
  return joined([words(message, spanish), place.template?.note]);
}

/** The fault as one line, which starts with its place. */
export function lineOf(fault: Fault): Coded {
  const { place, code, severity } = fault;
  const { en: message, es: spanish } = wordsOfFault(fault);
  const line = (warning: string, text: string): string =>
    oneLine(`${showPlace(place)}: ${severity === 'warning' ? `${warning}: ` : ''}${text}`);
  return coded(code, line('warning', message), line('advertencia', spanish));
}

/** In English and without its code, as the log and an error's message have it. */
export function showFault(fault: Fault): string {
  return lineOf(fault).en;
}

/** Faults in route files, each with its place. The message has one a line. */
export class LoadError extends Error {
  constructor(readonly faults: Fault[]) {
    const lines = faults.map(lineOf);
    super(lines.map(({ en }) => en).join('\n'));
    explained(this, lines);
  }

  static at(place: Place, fault: Coded): LoadError {
    return new LoadError([faultAt(place, fault)]);
  }
}

/** The faults that an error stands for. One that has no place or no code of its own gets these. */
export function faultsIn(error: unknown, place: Place, code: Code = 'load-failed'): Fault[] {
  if (error instanceof LoadError) return error.faults;
  return explanationOr(code, error).map((fault) => faultAt(place, fault));
}
