import { Option, type Command } from 'commander';
import { languageOf, LANGUAGES } from '../practice/lessons/language.js';

export function register(program: Command): void {
  // Read before `.env` is: ./verifica, which writes the progress, reads no such file.
  const dataFolder = process.env.ARRIERO_DATA;
  program
    .command('lessons')
    .description('show how far you are in each lesson, and what to do next')
    .addOption(new Option('--lang <language>', 'the language, in place of LANG').choices(LANGUAGES))
    .action(async ({ lang }: { lang?: string }) => {
      const { showCourse } = await import('../practice/lessons/show-course.js');
      const { courseData } = await import('../practice/lessons/syllabus.js');
      showCourse(courseData(dataFolder), languageOf(lang ?? process.env.LANG));
    });
}
