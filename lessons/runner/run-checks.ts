import { messageOf } from '../../src/message/errors.js';
import { translate, type Say, type Text } from '../../src/practice/course/language.js';
import type { Result } from '../../src/practice/course/progress.js';
import { diagnose, type Diagnosis } from './diagnosis.js';
import { errorText } from './known-errors.js';
import type { LearnerFiles } from './learner-files.js';
import type { LessonSystem } from './lesson-system.js';
import type { Check, Finding } from './lesson.js';
import type { Tracing } from './trace.js';

const LABELS: [keyof Diagnosis, Text][] = [
  ['order', { en: 'order:        ', es: 'orden:          ' }],
  ['expected', { en: 'expected:     ', es: 'se esperaba:    ' }],
  ['saw', { en: 'saw:          ', es: 'se vio:         ' }],
  ['log', { en: 'router log:   ', es: 'bitácora:       ' }],
  ['database', { en: 'PostgreSQL:   ', es: 'PostgreSQL:     ' }],
  ['at', { en: 'at:           ', es: 'en:             ' }],
  ['cause', { en: 'likely cause: ', es: 'causa probable: ' }],
];

/** The checks show an empty list, or something that never came, as a dash by itself. */
const LONE_DASH = /(^|[:,;] )-([,;]|$)/;
const DASH_NOTE: Text = { en: 'A "-" means that there is none.', es: 'Un "-" significa que no hay nada.' };

function hasLoneDash({ expected, saw }: Finding): boolean {
  return [expected, saw].some((text) => LONE_DASH.test(translate(text, 'en')));
}

export interface Checking {
  system: LessonSystem;
  files: LearnerFiles;
  say: Say;
  tracing?: Tracing;
}

async function findingOf(check: Check, system: LessonSystem): Promise<Finding | undefined> {
  try {
    return await check.run(system);
  } catch (error) {
    return {
      expected: { en: 'an answer from the system', es: 'una respuesta del sistema' },
      saw: errorText(messageOf(error)),
      cause: {
        en: 'The router stopped, or a route never ends. Does a route call itself?',
        es: 'El router se detuvo, o una ruta nunca termina. ¿Alguna ruta se llama a sí misma?',
      },
    };
  }
}

function notRun(first: number, last: number): Text {
  if (first === last) {
    return {
      en: `Check ${last} waits until that is mended.`,
      es: `La comprobación ${last} espera a que corrijas eso.`,
    };
  }
  return {
    en: `Checks ${first} to ${last} wait until that is mended.`,
    es: `Las comprobaciones ${first} a ${last} esperan a que corrijas eso.`,
  };
}

/** Prints a line for each check, with the reasons under a red one. */
export async function runChecks(checks: Check[], { system, files, say, tracing }: Checking): Promise<Result> {
  const result: Result = { green: 0, total: checks.length };
  for (const [index, check] of checks.entries()) {
    const [number, linesBefore] = [index + 1, system.log.length];
    const finding = await findingOf(check, system);
    system.signal.throwIfAborted();
    say(finding ? '❌ ' : '✅ ', `${number}. `, check.title);
    const isFirstRed = !result.firstRed;
    if (isFirstRed) await tracing?.collect(number);
    if (!finding) {
      result.green++;
      continue;
    }

    const diagnosis = await diagnose(system, files, {
      finding,
      linesBefore,
      mayBlameSlip: isFirstRed && number > 1,
    });
    result.firstRed ??= { number, cause: diagnosis.cause };
    for (const [field, label] of LABELS) if (diagnosis[field]) say('      ', label, diagnosis[field]);
    if (hasLoneDash(finding)) say('      ', DASH_NOTE);
    if (isFirstRed) tracing?.showLatest(say, finding.drawnOrden);
    if (check.isPrerequisite === true || diagnosis.database !== undefined) {
      if (number < checks.length) say('·  ', notRun(number + 1, checks.length));
      break;
    }
  }
  if (!result.firstRed) tracing?.showFirst(say);
  return result;
}
