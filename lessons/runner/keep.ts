import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent } from '../../src/storage/embedded/processes.js';
import { writePrivately } from '../../src/practice/sandbox/kept-files.js';
import type { LessonSystem } from './lesson-system.js';
import type { RouterProcess } from './router-process.js';
import type { Session } from './session.js';

const MARK = '# Written by ./verifica --keep, and removed when it ends.\n';

/** The `.env` with which `arriero`, typed in the lesson's folder, finds this system. */
function settingsOf({ environment, doorsUrl, adminUrl }: RouterProcess): string {
  const settings = {
    ...environment,
    ADMIN_PORT: new URL(adminUrl).port,
    ...(doorsUrl && { PORT: new URL(doorsUrl).port }),
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name}='${value}'\n`);
  return MARK + lines.join('');
}

/** Leaves the system up and shows its log, until `isOver` or Ctrl-C. */
export async function keep(
  { lessonFolder, say }: Session,
  system: LessonSystem,
  isOver: () => boolean,
): Promise<void> {
  // A check may have killed the router; one that never started will not start now.
  if (system.router.hasEnded) await system.restart().catch(() => undefined);
  system.signal.throwIfAborted();
  const { router, log } = system;
  if (router.hasEnded) {
    return say({
      en: 'The router does not start, so there is nothing to keep.',
      es: 'El router no arranca, así que no hay nada que dejar en marcha.',
    });
  }

  const [file, settings] = [join(lessonFolder, '.env'), settingsOf(router)];
  const mayWrite = readIfPresent(file)?.startsWith(MARK) ?? true;
  if (mayWrite) writePrivately(file, settings);
  try {
    say();
    if (router.doorsUrl) say({ en: 'Doors:   ', es: 'Puertas: ' }, router.doorsUrl);
    say({ en: 'Console: ', es: 'Consola: ' }, router.adminUrl);
    say({ en: 'Sign in with this token: ', es: 'Entra con este token: ' }, router.environment.ADMIN_TOKEN);
    say(
      mayWrite
        ? {
            en: 'In another terminal, in this folder, `npx arriero status` and the other commands reach this system.',
            es: 'En otra terminal, desde esta carpeta, `npx arriero status` y los demás comandos llegan a este sistema.',
          }
        : {
            en: 'This folder has a .env of yours. Move it and run again, for `npx arriero` to reach this system.',
            es: 'Esta carpeta tiene un .env tuyo. Muévelo y corre de nuevo para que `npx arriero` llegue a este sistema.',
          },
    );
    say({
      en: 'It stays up until Ctrl-C. Its log:',
      es: 'Sigue en marcha hasta Ctrl-C. Su bitácora, que el router escribe en inglés:',
    });
    let shown = log.length;
    await system.waitFor(() => {
      for (; shown < log.length; shown++) say(log[shown] ?? '');
      return router.hasEnded || isOver();
    }, Infinity);
  } finally {
    if (readIfPresent(file) === settings) rmSync(file);
  }
}
