import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Mistake, type Text } from '../../src/practice/course/language.js';
import { ROUTES } from './route-files.js';

/** Where the routes of `mio`, or of another folder of the lesson, are. Throws if there are none. */
export function requireRoutes(lessonFolder: string, name: string): string {
  const folder = resolve(lessonFolder, name);
  if (existsSync(join(folder, ROUTES))) return join(folder, ROUTES);
  if (existsSync(join(folder, 'inicio', ROUTES))) {
    const move = `mv ${name}/inicio/${ROUTES} ${name}/ && rmdir ${name}/inicio`;
    throw new Mistake({
      en: `Your copy is in ${name}/inicio, because ${name} was there before the cp. Move it up with: ${move}`,
      es: `Tu copia quedó en ${name}/inicio, porque ${name} ya existía antes del cp. Súbela con: ${move}`,
    });
  }
  const copy = `cp -R inicio${existsSync(folder) ? '/.' : ''} ${name}`;
  throw new Mistake({
    en: `There is no ${name}/${ROUTES} yet. In the lesson's folder, make your copy with: ${copy}`,
    es: `Todavía no existe ${name}/${ROUTES}. En la carpeta de la lección, haz tu copia con: ${copy}`,
  });
}

/** Typed a second time, `cp -R inicio mio` copies into `mio` and replaces nothing. */
export function aboutSecondCopy(lessonFolder: string, name: string): Text | undefined {
  if (!existsSync(resolve(lessonFolder, name, 'inicio'))) return undefined;
  return {
    en: `⚠️  A second "cp -R inicio ${name}" made ${name}/inicio, which is never checked. Only ${name}/${ROUTES} is.\n   Move there anything that you wrote in ${name}/inicio, and delete it. To start afresh: ./verifica --reset\n`,
    es: `⚠️  Un segundo "cp -R inicio ${name}" creó ${name}/inicio, que nunca se comprueba. Solo se comprueba ${name}/${ROUTES}.\n   Pasa ahí lo que hayas escrito en ${name}/inicio, y bórrala. Para empezar de nuevo: ./verifica --reset\n`,
  };
}
