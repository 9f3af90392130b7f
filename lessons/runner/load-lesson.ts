import { Mistake } from '../../src/practice/course/language.js';
import { lessonNames } from '../../src/practice/course/syllabus.js';
import type { Lesson } from './lesson.js';

export async function loadLesson(name: string): Promise<Lesson> {
  if (!lessonNames().includes(name)) {
    throw new Mistake({
      en: `No lesson is named ${name}. Keep the folder's own name.`,
      es: `Ninguna lección se llama ${name}. Conserva el nombre original de la carpeta.`,
    });
  }
  return ((await import(`../${name}/checks.js`)) as { lesson: Lesson }).lesson;
}
