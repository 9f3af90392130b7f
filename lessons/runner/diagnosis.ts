import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Text } from '../../src/practice/course/language.js';
import { brokenQuery } from './broken-query.js';
import { errorText } from './known-errors.js';
import { showSpot, type LearnerFiles } from './learner-files.js';
import type { LessonSystem } from './lesson-system.js';
import type { Finding } from './lesson.js';
import { slipsIn } from './slips.js';

/** A finding, with what the router and the learner's files add to it. */
export interface Diagnosis extends Finding {
  order?: Text;
  log?: Text;
  /** What PostgreSQL said of a query that it could not run. The later checks would only say it again. */
  database?: Text;
  at?: Text;
}

export interface RedCheck {
  finding: Finding;
  /** How many lines the log had when the check began. */
  linesBefore: number;
  /** A slip in the files is told once, and is not offered for a router that never ran them. */
  mayBlameSlip: boolean;
}

// The route that the log names is the door that took the message, which the learner may never have seen.
const ERROR_LINE = /^\S+ ERROR (?:Route \S+ failed: )?(.*?)((?: \w+=(?:"[^"]*"|\S+))*)$/;

/** The first error that the router logged, without its time and its fields, and the place of the step that failed. */
export function errorIn(lines: string[]): { log: Text; place: string } | undefined {
  const [, message, fields = ''] = lines.map((line) => ERROR_LINE.exec(line)).find(Boolean) ?? [];
  const [, quoted, bare] = / at=(?:"([^"]*)"|(\S+))/.exec(fields) ?? [];
  return message === undefined ? undefined : { log: errorText(message), place: quoted ?? bare ?? '' };
}

function aboutDrawn(orden: string): Text {
  return {
    en: `${orden}, whose values were drawn at random. Your route must work for any order, not only for the story's.`,
    es: `${orden}, con valores sacados al azar. Tu ruta debe servir para cualquier orden, no solo para las de la historia.`,
  };
}

export async function diagnose(system: LessonSystem, files: LearnerFiles, red: RedCheck): Promise<Diagnosis> {
  const { drawnOrden } = red.finding;
  const finding = { ...red.finding, order: drawnOrden && aboutDrawn(drawnOrden) };
  const broken = await brokenQuery(system.router, files);
  if (broken) return { ...finding, database: broken.error, at: showSpot(broken), cause: broken.cause };

  // The router logs an error before it answers, but its pipe may be read after the answer's socket.
  await nextTurn();
  const lines = system.log.slice(red.linesBefore);
  const error = errorIn(lines.filter((line) => line.includes(drawnOrden ?? ''))) ?? errorIn(lines);
  const [slip] = red.mayBlameSlip ? slipsIn(files) : [];
  const spot = slip ?? files.ownSpot(error?.place ?? '');
  return { ...finding, log: error?.log, at: spot && showSpot(spot), cause: slip?.cause ?? finding.cause };
}
