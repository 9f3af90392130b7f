import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../engine/errors.js';
import { projectPath } from '../project-path.js';
import { lessons } from './course/index.js';
import { interruption } from './interruption.js';
import { languageOf, LANGUAGES, Mistake, translate, type Text } from './language.js';
import { clusterOf, LessonSystem } from './lesson-system.js';
import type { Lesson } from './lesson.js';
import { runChecks, type Say } from './run-checks.js';
import { Runs } from './runs.js';

const EXIT = { done: 0, failed: 1, usage: 2, interrupted: 130 };

const USAGE: Text = {
  en: `./verifica              checks mio/
./verifica FOLDER       checks another folder, such as inicio or solucion
./verifica sql "QUERY"  queries the last run's database
--lang en|es            the language, which otherwise follows LANG`,
  es: `./verifica                 comprueba mio/
./verifica CARPETA         comprueba otra carpeta, como inicio o solucion
./verifica sql "CONSULTA"  consulta la base de datos de la última corrida
--lang en|es               el idioma, que si no se toma de LANG`,
};

interface Session {
  lesson: Lesson;
  lessonFolder: string;
  runs: Runs;
  say: Say;
  signal: AbortSignal;
}

async function check({ lesson, lessonFolder, runs, say, signal }: Session, name: string): Promise<number> {
  const learnerRoutes = resolve(lessonFolder, name, 'orden-router');
  if (!existsSync(learnerRoutes)) {
    const copy = `cp -R inicio${existsSync(resolve(lessonFolder, name)) ? '/.' : ''} ${name}`;
    throw new Mistake({
      en: `There is no ${name}/orden-router yet. In the lesson's folder, make your copy with: ${copy}`,
      es: `Todavía no existe ${name}/orden-router. En la carpeta de la lección, haz tu copia con: ${copy}`,
    });
  }
  say(lesson.title, ` (${name})\n`);
  const routes = [...lesson.sharedRoutes.map((path) => projectPath('routes', path)), learnerRoutes];
  const green = await runs.inNewRun((folder) =>
    LessonSystem.around({ folder, routes, signal }, (system) =>
      runChecks(lesson.checks, system, say, signal),
    ),
  );

  const total = lesson.checks.length;
  const advice: Text =
    green === total
      ? { en: 'Lesson passed.', es: 'Lección superada.' }
      : { en: 'Start with the first red one.', es: 'Empieza por la primera en rojo.' };
  say('\n', { en: `${green} of ${total} green. `, es: `${green} de ${total} en verde. ` }, advice);
  return green === total ? EXIT.done : EXIT.failed;
}

async function query({ runs, signal }: Session, text: string): Promise<number> {
  const last = runs.last();
  if (last === undefined) {
    throw new Mistake({
      en: 'There is no database to query yet. Run ./verifica first.',
      es: 'Todavía no hay una base de datos que consultar. Corre primero ./verifica.',
    });
  }
  const cluster = clusterOf(last);
  try {
    const env = { DATABASE_URL: await cluster.start() };
    const command = [projectPath('dist', 'main.js'), 'sql', '--', text];
    const sql = spawn(process.execPath, command, { cwd: last, env, stdio: 'inherit', signal });
    const [code] = (await once(sql, 'exit')) as [number | null];
    return code ?? EXIT.failed;
  } finally {
    await cluster.stop();
  }
}

function readArguments(args: string[]): { words: string[]; lang?: string; help?: boolean } | undefined {
  try {
    const options = { lang: { type: 'string' }, help: { type: 'boolean', short: 'h' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const isKnown = values.lang === undefined || LANGUAGES.some((language) => language === values.lang);
    const fits = positionals[0] === 'sql' ? positionals.length === 2 : positionals.length <= 1;
    return isKnown && fits ? { words: positionals, ...values } : undefined;
  } catch {
    return undefined;
  }
}

/** Every lesson's `./verifica`. Gives the exit code. */
export async function verifica(lessonFolder: string, args: string[]): Promise<number> {
  const given = readArguments(args);
  const language = languageOf(given?.lang ?? process.env.LANG);
  const sayTo = (stream: NodeJS.WriteStream): Say => {
    return (...parts) => void stream.write(`${parts.map((part) => translate(part, language)).join('')}\n`);
  };
  const [say, complain] = [sayTo(process.stdout), sayTo(process.stderr)];
  if (!given || given.help) {
    (given ? say : complain)(USAGE);
    return given ? EXIT.done : EXIT.usage;
  }

  const signal = interruption();
  try {
    const lesson = lessons.find(({ name }) => name === basename(lessonFolder));
    if (!lesson) throw new Error(`No lesson is named ${basename(lessonFolder)}. Keep the folder's own name.`);
    const runs = new Runs(
      join(resolve(process.env.ARRIERO_DATA || projectPath('.arriero')), 'lessons', lesson.name),
    );
    const session = { lesson, lessonFolder, runs, say, signal };
    const [folder = 'mio', text] = given.words;
    return await (text === undefined ? check(session, folder) : query(session, text));
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    complain(error instanceof Mistake ? error.text : messageOf(error));
    return EXIT.failed;
  }
}
