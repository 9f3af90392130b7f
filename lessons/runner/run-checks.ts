import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../../src/message/errors.js';
import type { Say, Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from './lesson-system.js';
import type { Check, Finding } from './lesson.js';
import type { Result } from '../../src/practice/course/progress.js';

const LABELS: ['order' | 'expected' | 'saw' | 'log' | 'cause', Text][] = [
  ['order', { en: 'order:        ', es: 'orden:          ' }],
  ['expected', { en: 'expected:     ', es: 'se esperaba:    ' }],
  ['saw', { en: 'saw:          ', es: 'se vio:         ' }],
  ['log', { en: 'router log:   ', es: 'bitácora:       ' }],
  ['cause', { en: 'likely cause: ', es: 'causa probable: ' }],
];

async function findingOf(check: Check, system: LessonSystem): Promise<Finding | undefined> {
  try {
    return await check.run(system);
  } catch (error) {
    return {
      expected: { en: 'an answer from the system', es: 'una respuesta del sistema' },
      saw: messageOf(error),
      cause: {
        en: 'The router stopped, or a route never ends. Does a route call itself?',
        es: 'El router se detuvo, o una ruta nunca termina. ¿Alguna ruta se llama a sí misma?',
      },
    };
  }
}

/** The last error that the router logged, without its time and its fields. */
function lastErrorIn(lines: string[]): string | undefined {
  return lines
    .map((line) => /^\S+ ERROR (.*?)(?: \w+=\S+)*$/.exec(line)?.[1]?.replaceAll('\\n ', ''))
    .findLast(Boolean);
}

function aboutDrawn({ drawnOrden }: Finding): Text | undefined {
  if (drawnOrden === undefined) return undefined;
  return {
    en: `${drawnOrden}, whose values were drawn at random. Your route must work for any order, not only for the story's.`,
    es: `${drawnOrden}, con valores sacados al azar. Tu ruta debe servir para cualquier orden, no solo para las de la historia.`,
  };
}

/** Prints a line for each check, with the reasons under a red one. */
export async function runChecks(checks: Check[], system: LessonSystem, say: Say): Promise<Result> {
  const result: Result = { green: 0, total: checks.length };
  let canGoOn = true;
  for (const [index, check] of checks.entries()) {
    const number = `${index + 1}. `;
    if (!canGoOn) {
      say('❌ ', number, check.title, { en: ' (not checked)', es: ' (sin comprobar)' });
      continue;
    }
    const linesBefore = system.log.length;
    const finding = await findingOf(check, system);
    system.signal.throwIfAborted();
    say(finding ? '❌ ' : '✅ ', number, check.title);
    if (!finding) {
      result.green++;
      continue;
    }
    result.firstRed ??= { number: index + 1, cause: finding.cause };
    // The router logs an error before it answers, but its pipe may be read after the answer's socket.
    await nextTurn();
    const details = {
      ...finding,
      order: aboutDrawn(finding),
      log: lastErrorIn(system.log.slice(linesBefore)),
    };
    for (const [field, label] of LABELS) if (details[field]) say('      ', label, details[field]);
    canGoOn = !check.isPrerequisite;
  }
  return result;
}
