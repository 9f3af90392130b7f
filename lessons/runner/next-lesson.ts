import { basename } from 'node:path';
import type { Text } from '../../src/practice/course/language.js';
import { lessonNames } from '../../src/practice/course/syllabus.js';
import { loadLesson } from './load-lesson.js';

/** What to tell someone who has just passed the lesson in this folder. */
export async function afterLesson(lessonFolder: string): Promise<Text[]> {
  const names = lessonNames();
  const next = names[names.indexOf(basename(lessonFolder)) + 1];
  if (next === undefined) return [{ en: 'That was the last lesson.', es: 'Esa era la última lección.' }];
  const { title } = await loadLesson(next);
  return [{ en: 'Next is ', es: 'Sigue la ' }, title, `\n  cd ../${next}`];
}
