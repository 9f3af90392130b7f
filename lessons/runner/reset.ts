import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from './session.js';

/** Everything counts here, an editor's drafts too, since any file may hold the learner's work. */
function contentsOf(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const isFile = (name: string): boolean => lstatSync(join(folder, name)).isFile();
  return JSON.stringify(names.map((name) => [name, isFile(name) && readFileSync(join(folder, name), 'hex')]));
}

function unusedName(lessonFolder: string): string {
  let number = 1;
  while (existsSync(join(lessonFolder, `mio.${number}`))) number++;
  return `mio.${number}`;
}

/** Makes `mio` a new copy of `inicio`. It deletes nothing: the old `mio` gets another name. */
export function reset({ lessonFolder, progress, say }: Session): void {
  const [mine, start] = [join(lessonFolder, 'mio'), join(lessonFolder, 'inicio')];
  if (existsSync(mine) && contentsOf(mine) !== contentsOf(start)) {
    const kept = unusedName(lessonFolder);
    renameSync(mine, join(lessonFolder, kept));
    say({
      en: `Your work is now in ${kept}/. You can still check it, with: ./verifica ${kept}`,
      es: `Tu trabajo quedó en ${kept}/. Todavía puedes comprobarlo con: ./verifica ${kept}`,
    });
  }
  cpSync(start, mine, { recursive: true });
  progress.note({ last: undefined, mine: undefined, hints: undefined });
  say({ en: 'mio/ is a new copy of inicio/.', es: 'mio/ es una copia nueva de inicio/.' });
}
