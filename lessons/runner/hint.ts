import { Mistake } from '../../src/practice/course/language.js';
import { filesToEdit, ROUTES } from './route-files.js';
import type { Session } from './session.js';

/** Gives one more hint for the first red check of the last run, under those already given. */
export function hint({ lesson, lessonFolder, progress, say }: Session): void {
  const { last, hints: given = {} } = progress.read();
  if (!last) {
    throw new Mistake({
      en: 'A hint is about the first red check of the last run. Run ./verifica first.',
      es: 'La pista es sobre la primera comprobación en rojo de la última corrida. Corre primero ./verifica.',
    });
  }
  const check = last.firstRed && lesson.checks[last.firstRed.number - 1];
  if (!last.firstRed || !check) {
    return say({
      en: 'The last run was all green, so there is nothing to hint at.',
      es: 'La última corrida salió toda en verde: no hace falta pista.',
    });
  }

  const { number, cause } = last.firstRed;
  const hints = check.hints ?? [cause];
  const count = Math.min((given[number] ?? 0) + 1, hints.length);
  progress.note({ hints: { ...given, [number]: count } });
  say(`❌ ${number}. `, check.title, '\n');
  for (const [index, text] of hints.slice(0, count).entries()) {
    const [nth, all] = [index + 1, hints.length];
    say({ en: `Hint ${nth} of ${all}: `, es: `Pista ${nth} de ${all}: ` }, text);
  }
  const solutions = filesToEdit(lessonFolder).map((name) => `solucion/${ROUTES}/${name}`);
  say(
    '\n',
    count < hints.length
      ? { en: 'For the next one: ./verifica --hint', es: 'Para la siguiente: ./verifica --hint' }
      : {
          en: `That was the last. Still stuck? ./verifica --diff compares your work with ${solutions.join(', ')}`,
          es: `Era la última. Si sigues sin avanzar, ./verifica --diff compara lo tuyo con ${solutions.join(', ')}`,
        },
  );
}
