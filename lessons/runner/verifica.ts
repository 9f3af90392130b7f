import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/message/errors.js';
import { projectPath } from '../../src/practice/project-path.js';
import { checkFolder, type Modes } from './check-folder.js';
import { clusterOf } from './clusters.js';
import { hint } from './hint.js';
import { interruption } from './interruption.js';
import { languageIn } from '../../src/message/words.js';
import { languageOf, LANGUAGES, Mistake, sayTo, type Text } from '../../src/practice/course/language.js';
import type { Lesson } from './lesson.js';
import { Progress } from '../../src/practice/course/progress.js';
import { Runs } from './runs.js';
import { EXIT, type Session } from './session.js';
import { courseData, lessonNames } from '../../src/practice/course/syllabus.js';

const USAGE: Text = {
  en: `./verifica              checks mio/
./verifica FOLDER       checks another folder, such as inicio or solucion
./verifica --watch      checks again each time you save
./verifica --keep       checks, then leaves the system and its console up until Ctrl-C
./verifica --hint       gives the next hint for the first red check of the last run
./verifica --seed N     repeats the random values of the run that printed this number
./verifica sql "QUERY"  queries the last run's database
--lang en|es            the language, which otherwise follows ARRIERO_LANG or the locale`,
  es: `./verifica                 comprueba mio/
./verifica CARPETA         comprueba otra carpeta, como inicio o solucion
./verifica --watch         comprueba de nuevo cada vez que guardas
./verifica --keep          comprueba y deja el sistema y su consola en marcha hasta Ctrl-C
./verifica --hint          da la siguiente pista para la primera en rojo de la última corrida
./verifica --seed N        repite los valores al azar de la corrida que imprimió ese número
./verifica sql "CONSULTA"  consulta la base de datos de la última corrida
--lang en|es               el idioma, que si no se toma de ARRIERO_LANG o del sistema`,
};

const OPTIONS = {
  lang: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  watch: { type: 'boolean' },
  keep: { type: 'boolean' },
  hint: { type: 'boolean' },
  seed: { type: 'string' },
} as const;

interface Arguments extends Modes {
  words: string[];
  lang?: string;
  help?: boolean;
  hint?: boolean;
}

async function loadLesson(name: string): Promise<Lesson> {
  if (!lessonNames().includes(name))
    throw new Error(`No lesson is named ${name}. Keep the folder's own name.`);
  return ((await import(`../${name}/checks.js`)) as { lesson: Lesson }).lesson;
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

function readArguments(args: string[]): Arguments | undefined {
  try {
    const { values, positionals: words } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    const isKnown = values.lang === undefined || LANGUAGES.some((language) => language === values.lang);
    const isQuery = words[0] === 'sql';
    const fits = isQuery ? words.length === 2 : words.length <= (values.hint ? 0 : 1);
    const clashes = (values.watch ?? values.keep) && (isQuery || values.hint);
    const seed = values.seed ?? (process.env.ARRIERO_SEED || undefined);
    if (seed !== undefined && !/^\d{1,15}$/.test(seed)) return undefined;
    return isKnown && fits && !clashes && !(isQuery && values.hint)
      ? { words, ...values, seed: seed === undefined ? undefined : Number(seed) }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Every lesson's `./verifica`. Gives the exit code. */
export async function verifica(lessonFolder: string, args: string[]): Promise<number> {
  const given = readArguments(args);
  const language = given?.lang === undefined ? languageIn(process.env) : languageOf(given.lang);
  const [say, complain] = [sayTo(process.stdout, language), sayTo(process.stderr, language)];
  if (!given || given.help) {
    (given ? say : complain)(USAGE);
    return given ? EXIT.done : EXIT.usage;
  }

  const signal = interruption();
  try {
    const name = basename(lessonFolder);
    const lesson = await loadLesson(name);
    const data = join(courseData(process.env.ARRIERO_DATA), name);
    const session = { lesson, lessonFolder, runs: new Runs(data), progress: new Progress(data), say, signal };
    if (given.hint) {
      hint(session);
      return EXIT.done;
    }
    const [folder = 'mio', text] = given.words;
    return await (text === undefined ? checkFolder(session, folder, given) : query(session, text));
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    complain(error instanceof Mistake ? error.text : messageOf(error));
    return EXIT.failed;
  }
}
