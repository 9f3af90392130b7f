import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyCluster } from '../../lessons/runner/clusters.js';
import { LearnerFiles } from '../../lessons/runner/learner-files.js';
import { LessonSystem } from '../../lessons/runner/lesson-system.js';
import type { Lesson } from '../../lessons/runner/lesson.js';
import { routeFilesOf, ROUTES } from '../../lessons/runner/route-files.js';
import { runChecks } from '../../lessons/runner/run-checks.js';
import type { Edit } from '../../lessons/runner/wrong-answer.js';
import { translate, type Language, type Text } from '../../src/practice/course/language.js';
import { projectPath } from '../../src/practice/project-path.js';
import { temporaryFolder } from '../support/folders.js';
import { redIn, SEED } from './learner.js';

// It holds the template of the database, which is built once for a test file.
const courseData = temporaryFolder();

export function lessonNamed(name: string) {
  return jest.requireActual<{ lesson: Lesson }>(`../../lessons/${name}/checks.ts`).lesson;
}

function editedCopy(lessonFolder: string, edits: Edit[]) {
  const routes = join(temporaryFolder(), 'mio', ROUTES);
  cpSync(join(lessonFolder, 'solucion', ROUTES), routes, { recursive: true });
  for (const { file, from, to } of edits) {
    const pieces = readFileSync(join(routes, file), 'utf8').split(from);
    if (pieces.length !== 2) throw new Error(`${file} has "${from}" ${pieces.length - 1} times, not once.`);
    writeFileSync(join(routes, file), pieces.join(to));
  }
  return routes;
}

/** The files of a run whose `mio` is the edited solution. */
export function editedFiles(name: string, edits: Edit[]) {
  const lessonFolder = projectPath('lessons', name);
  const routes = editedCopy(lessonFolder, edits);
  const files = routeFilesOf(lessonNamed(name), lessonFolder, routes);
  return { files, own: new LearnerFiles(lessonFolder, routes, files) };
}

/** Checks the edited solution in this process, which spares the start of `./verifica`, and no further than `upTo`. */
export async function checkEdited(
  name: string,
  edits: Edit[],
  { upTo, language = 'en' }: { upTo?: number; language?: Language } = {},
) {
  const [lesson, folder, { files, own }] = [lessonNamed(name), temporaryFolder(), editedFiles(name, edits)];
  let output = '';
  const say = (...parts: Text[]) => {
    output += `${parts.map((part) => translate(part, language)).join('')}\n`;
  };
  await copyCluster(courseData, folder);
  const run = { lesson, folder, files, seed: SEED, language, signal: new AbortController().signal };
  await LessonSystem.around(run, (system) =>
    runChecks(lesson.checks.slice(0, upTo), { system, files: own, say }),
  );
  return { output, red: redIn(output) };
}

/** Fails with the whole run, which says why each check is red. */
export function expectRed({ red, output }: { red: number[]; output: string }, wanted: number[]) {
  if (String(red) !== String(wanted)) throw new Error(`Expected red at ${wanted}, and got:\n${output}`);
}
