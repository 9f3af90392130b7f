import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { shellWord } from '../../environment/shell-word.js';
import { projectPath } from '../project-path.js';
import { sayTo, translate, type Language, type Text } from './language.js';
import { Progress, type Result } from './progress.js';
import { lessonNames } from './syllabus.js';

const TEXTS = { en: 'README.md', es: 'README.es.md' };

/** The title is read from the lesson's text, since the CLI cannot load the lesson's checks. */
function titleOf(name: string, language: Language): string {
  return /# (.*)/.exec(readFileSync(projectPath('lessons', name, TEXTS[language]), 'utf8'))?.[1] ?? name;
}

function stateOf(result: Result | undefined): Text {
  if (!result) return { en: '·  not started', es: '·  sin empezar' };
  const { green, total } = result;
  if (green === total) return { en: '✓  passed', es: '✓  superada' };
  return { en: `…  ${green} of ${total}`, es: `…  ${green} de ${total}` };
}

function stepsFor(name: string, isBegun: boolean): Text[] {
  const folder = projectPath('lessons', name);
  const relativePath = relative('.', folder);
  return [
    ...(relativePath === '' ? [] : [`cd ${shellWord(relativePath)}`]),
    { en: `# read ${TEXTS.en}`, es: `# lee ${TEXTS.es}` },
    ...(existsSync(join(folder, 'mio')) ? [] : ['cp -R inicio mio']),
    './verifica',
    ...(isBegun ? ['./verifica --hint'] : []),
  ];
}

/** Each lesson with the result of its last `./verifica` of `mio`, and what to do next. */
export function showCourse(courseData: string, language: Language): void {
  const say = sayTo(process.stdout, language);
  const rows = lessonNames().map((name) => ({
    name,
    title: titleOf(name, language),
    result: new Progress(join(courseData, name)).read().mine,
  }));
  for (const { title, result } of rows) say(translate(stateOf(result), language).padEnd(17), title);

  const next = rows.find(({ result }) => result?.firstRed) ?? rows.find(({ result }) => !result);
  if (!next) return say('\n', { en: 'You have passed every lesson.', es: 'Superaste todas las lecciones.' });
  say('\n', { en: 'Next: ', es: 'Sigue: ' }, next.title);
  for (const step of stepsFor(next.name, next.result !== undefined)) say('  ', step);
}
