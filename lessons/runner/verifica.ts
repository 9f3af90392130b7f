import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { takeLanguage } from '../../src/cli/language-flag.js';
import { wordsOf } from '../../src/message/coded.js';
import { languageIn } from '../../src/message/words.js';
import { Mistake, sayTo } from '../../src/practice/course/language.js';
import { Progress } from '../../src/practice/course/progress.js';
import { courseData } from '../../src/practice/course/syllabus.js';
import { projectPath } from '../../src/practice/project-path.js';
import { readCommand, USAGE, type Command } from './arguments.js';
import { checkFolder } from './check-folder.js';
import { clusterOf } from './clusters.js';
import { diff } from './diff.js';
import { hint } from './hint.js';
import { interruption } from './interruption.js';
import { errorText } from './known-errors.js';
import { loadLesson } from './load-lesson.js';
import { reset } from './reset.js';
import { Runs } from './runs.js';
import { EXIT, type Session } from './session.js';

async function query({ runs, language, signal }: Session, text: string): Promise<number> {
  const last = runs.last();
  if (last === undefined) {
    throw new Mistake({
      en: 'There is no database to query yet. Run ./verifica first.',
      es: 'Todavía no hay una base de datos que consultar. Corre primero ./verifica.',
    });
  }
  const cluster = clusterOf(last);
  try {
    const env = { DATABASE_URL: await cluster.start(), ARRIERO_LANG: language };
    const command = [projectPath('dist', 'main.js'), 'sql', '--', text];
    const sql = spawn(process.execPath, command, {
      cwd: last,
      env,
      stdio: ['inherit', 'inherit', 'pipe'],
      signal,
    });
    const complain = sayTo(process.stderr, language);
    createInterface({ input: sql.stderr }).on('line', (line) =>
      line.startsWith('ERROR: ') ? complain('ERROR: ', errorText(line)) : complain(line),
    );
    const [code] = (await once(sql, 'close')) as [number | null];
    return code ?? EXIT.failed;
  } finally {
    await cluster.stop();
  }
}

async function obey(session: Session, command: Command): Promise<number> {
  if (command.kind === 'check') return checkFolder(session, command.folder, command.modes);
  if (command.kind === 'sql') return query(session, command.query);
  if (command.kind === 'diff') diff(session, command.other);
  else if (command.kind === 'reset') reset(session);
  else if (command.kind === 'hint') hint(session);
  else session.say(USAGE);
  return EXIT.done;
}

/** Every lesson's `./verifica`. Gives the exit code. */
export async function verifica(lessonFolder: string, args: string[]): Promise<number> {
  const { language = languageIn(process.env), rest } = takeLanguage(args);
  const [say, complain] = [sayTo(process.stdout, language), sayTo(process.stderr, language)];
  const signal = interruption();
  let command: Command | undefined;
  try {
    command = readCommand(rest, process.env);
    const name = basename(lessonFolder);
    const lesson = await loadLesson(name);
    const data = join(courseData(process.env.ARRIERO_DATA), name);
    const [runs, progress] = [new Runs(data), new Progress(data)];
    return await obey({ lesson, lessonFolder, runs, progress, language, say, signal }, command);
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    complain(error instanceof Mistake ? error.text : wordsOf(error));
    if (command) return EXIT.failed;
    complain('\n', USAGE);
    return EXIT.usage;
  }
}
