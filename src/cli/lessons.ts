import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { languageOf, LANGUAGES } from '../practice/lessons/language.js';
import { projectPath } from '../practice/project-path.js';

const NOT_PACKAGED = {
  en: "The lessons are not in the package. Clone Arriero's repository, and follow its lessons/README.md.",
  es: 'Las lecciones no vienen en el paquete. Clona el repositorio de Arriero y sigue su lessons/README.md.',
};

export function register(program: Command): void {
  // Read before `.env` is: ./verifica, which writes the progress, reads no such file.
  const dataFolder = process.env.ARRIERO_DATA;
  program
    .command('lessons')
    .description('show how far you are in each lesson, and what to do next')
    .addOption(new Option('--lang <language>', 'the language, in place of LANG').choices(LANGUAGES))
    .action(async ({ lang }: { lang?: string }) => {
      const language = languageOf(lang ?? process.env.LANG);
      if (!existsSync(projectPath('lessons'))) throw new Error(NOT_PACKAGED[language]);
      const { showCourse } = await import('../practice/lessons/show-course.js');
      const { courseData } = await import('../practice/lessons/syllabus.js');
      showCourse(courseData(dataFolder), language);
    });
}
