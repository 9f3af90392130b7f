import { join } from 'node:path';
import { diffLines, folded } from '../../src/admin/console/views/trace-diff.js';
import { readIfPresent } from '../../src/storage/embedded/processes.js';
import { withoutComments } from './comments.js';
import { requireRoutes } from './learner-folder.js';
import { filesIn, ROUTES } from './route-files.js';
import type { Session } from './session.js';

const MARKS = { same: '  ', removed: '- ', added: '+ ' };

/** Comments and blank lines are left out, since the TODOs would otherwise be most of the difference. */
function codeIn(folder: string, name: string): string[] | undefined {
  const text = readIfPresent(join(folder, name));
  if (text === undefined) return undefined;
  const lines = withoutComments(name, text).split('\n');
  return lines.map((line) => line.trimEnd()).filter(Boolean);
}

/** Prints how the files of `mio` differ from those of another folder of the lesson. */
export function diff({ lessonFolder, say }: Session, otherName: string): void {
  const [mine, other] = [requireRoutes(lessonFolder, 'mio'), requireRoutes(lessonFolder, otherName)];
  const start = join(lessonFolder, 'inicio', ROUTES);
  let differs = false;
  for (const name of new Set([...filesIn(other), ...filesIn(mine)])) {
    // The solution has only the files to edit, and the rest are as they were given.
    const lines = diffLines(codeIn(mine, name) ?? [], codeIn(other, name) ?? codeIn(start, name) ?? []);
    if (lines.every(({ kind }) => kind === 'same')) continue;
    differs = true;
    say(name, {
      en: `   (- only in mio, + only in ${otherName})`,
      es: `   (- solo en mio, + solo en ${otherName})`,
    });
    for (const line of folded(lines)) say(typeof line === 'number' ? '  ⋮' : MARKS[line.kind] + line.text);
    say();
  }
  say(
    differs
      ? {
          en: 'Comments and blank lines are left out. A difference need not be a mistake: ./verifica decides.',
          es: 'No se muestran comentarios ni líneas en blanco. Una diferencia no siempre es un error: eso lo decide ./verifica.',
        }
      : {
          en: `mio and ${otherName} are the same, but for comments and blank lines.`,
          es: `mio y ${otherName} son iguales, salvo por comentarios y líneas en blanco.`,
        },
  );
}
