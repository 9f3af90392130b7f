import { join } from 'node:path';
import { waitFor } from '../../src/practice/wait-for.js';
import { newSeed } from './draw.js';
import { keep } from './keep.js';
import type { Text } from '../../src/practice/course/language.js';
import { LearnerFiles } from './learner-files.js';
import { aboutSecondCopy, requireRoutes } from './learner-folder.js';
import { LessonSystem } from './lesson-system.js';
import type { Result } from '../../src/practice/course/progress.js';
import { afterLesson } from './next-lesson.js';
import { routeFilesOf, ROUTES } from './route-files.js';
import { runChecks } from './run-checks.js';
import { Saves } from './saves.js';
import { EXIT, type Session } from './session.js';
import { Tracing } from './trace.js';

export interface Modes {
  watch?: boolean;
  keep?: boolean;
  trace?: boolean;
  /** Without it, each run draws other values. */
  seed?: number;
}

function summaryOf({ green, total }: Result): Text[] {
  const advice: Text =
    green === total
      ? { en: 'Lesson passed.', es: 'Lección superada.' }
      : {
          en: 'Start with the first red one. For a hint: ./verifica --hint',
          es: 'Empieza por la primera en rojo. Para una pista: ./verifica --hint',
        };
  return ['\n', { en: `${green} of ${total} green. `, es: `${green} de ${total} en verde. ` }, advice];
}

/** Checks the folder once, or at each save. Gives the exit code of the last run, unless Ctrl-C cut that one short. */
export async function checkFolder(session: Session, name: string, modes: Modes): Promise<number> {
  const { lesson, lessonFolder, runs, progress, language, say, signal } = session;
  const routes = requireRoutes(lessonFolder, name);
  const isMine = routes === join(lessonFolder, 'mio', ROUTES);
  const saves = modes.watch ? new Saves(routes) : undefined;
  const wasSaved = (): boolean => saves?.hasNew() ?? false;
  let code = EXIT.interrupted;

  const work = async (system: LessonSystem, files: LearnerFiles): Promise<void> => {
    const tracing = modes.trace ? new Tracing(system, files, language) : undefined;
    const result = await runChecks(lesson.checks, { system, files, say, tracing });
    code = result.firstRed ? EXIT.failed : EXIT.done;
    progress.note({ last: result, ...(isMine && { mine: result }) });
    say(...summaryOf(result));
    if (!result.firstRed) say(...(await afterLesson(lessonFolder)));
    // A router that did not start was sent no values.
    else if (result.green > 0) {
      const again = `./verifica ${isMine ? '' : `${name} `}--seed ${system.draw.seed}`;
      say(
        {
          en: 'To repeat it with the same random values: ',
          es: 'Para repetirla con los mismos valores al azar: ',
        },
        again,
      );
    }
    if (saves) {
      say({
        en: `Waiting for you to save a file in ${name}/. Ctrl-C ends.`,
        es: `Esperando a que guardes un archivo en ${name}/. Ctrl-C termina.`,
      });
    }
    if (modes.keep) await keep(session, system, wasSaved);
  };

  try {
    for (;;) {
      code = EXIT.interrupted;
      say(lesson.title, ` (${name})\n`);
      const secondCopy = aboutSecondCopy(lessonFolder, name);
      if (secondCopy) say(secondCopy);
      await runs.inNewRun((folder) => {
        saves?.take();
        const files = routeFilesOf(lesson, lessonFolder, routes);
        const learnerFiles = new LearnerFiles(lessonFolder, routes, files);
        const run = {
          lesson,
          folder,
          files,
          seed: modes.seed ?? newSeed(),
          language,
          traces: modes.trace,
          signal,
        };
        return LessonSystem.around(run, (system) => work(system, learnerFiles));
      });
      if (!saves) return code;
      await waitFor(wasSaved, Infinity, signal);
      say(`\n${'─'.repeat(60)}`);
    }
  } catch (error) {
    if (signal.aborted) return code;
    throw error;
  }
}
