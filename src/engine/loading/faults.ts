import { relative } from 'node:path';
import { oneLine } from '../line-log.js';

export interface Place {
  file: string;
  line: number;
  column: number;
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
  message: string;
  severity: 'error' | 'warning';
}

export function showFault({ place, message, severity }: Fault): string {
  return oneLine(`${showPlace(place)}: ${severity === 'warning' ? 'warning: ' : ''}${message}`);
}

/** Faults in route files, each with its place. The message has one a line. */
export class LoadError extends Error {
  constructor(readonly faults: Fault[]) {
    super(faults.map(showFault).join('\n'));
  }

  static at(place: Place, message: string): LoadError {
    return new LoadError([{ place, message, severity: 'error' }]);
  }
}
