// Holds every lesson to what its texts say. For one lesson: -t 'lesson 15'.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn, filesToEdit } from '../../lessons/runner/route-files.js';
import { lessonNames } from '../../src/practice/course/syllabus.js';
import { projectPath } from '../../src/practice/project-path.js';
import { temporaryFolder } from '../support/folders.js';
import { checkEdited, expectRed, lessonNamed } from './edited-solution.js';
import { Learner } from './learner.js';
import { processesUsing } from './processes.js';

const SECTIONS = [
  ['What you will achieve', 'Lo que vas a lograr'],
  ['The picture', 'La imagen'],
  ['Predict', 'Predice'],
  ['Build', 'Construye'],
  ['Break it on purpose', 'Rómpelo a propósito'],
  ['Check', 'Comprueba'],
  ['Look at the tables', 'Mira las tablas'],
  ['From symptom to cause', 'Del síntoma a la causa'],
  ['Exercise', 'Ejercicio'],
  ['Why it is done so', 'Por qué se hace así'],
  ['Review', 'Repaso'],
];
const LANGUAGES = [
  {
    file: 'README.md',
    startsRed: /[Cc]hecks? (\d(?:[\d, ]|and)*) (?:is|are) red/g,
    turnsRed: /[Cc]hecks? (\d(?:[\d, ]|and)*) turns? red/g,
  },
  {
    file: 'README.es.md',
    startsRed: /omprobaci(?:ón|ones) (\d[\d, y]*) salen? en rojo/g,
    turnsRed: /omprobaci(?:ón|ones) (\d[\d, y]*) se ponen? en rojo/g,
  },
];
// The runner's own commands have their tests in lesson-runner.test.ts.
const RUNNER_COMMAND = /^(cp -R inicio mio|\.\/verifica( (inicio|solucion|--watch|--keep|--hint))*)$/;

const data = temporaryFolder();
const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const todosIn = (text: string) => [...new Set(text.match(/TODO \d+/g))].sort();
const numbersIn = (text: string, phrase: RegExp) =>
  [...text.matchAll(phrase)].map(([, list]) => list.match(/\d+/g)!.map(Number));

/** The commands of the `sh` blocks. One goes on past its line inside quotes, or after a backslash. */
function commandsIn(text: string) {
  const blocks = [...text.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join('');
  const pieces = blocks.match(/#.*|(?:"(?:\\[^]|[^"\\])*"|'[^']*'|\\[^]|[^\n"'\\#]|(?<=\S)#)+/g) ?? [];
  return pieces.map((piece) => piece.trim()).filter((piece) => /^[^#]/.test(piece));
}

it('has checks for every lesson folder', () => {
  expect(lessonNames()).toEqual(readdirSync(projectPath('lessons')).filter((name) => /^\d/.test(name)));
});

describe.each(lessonNames())('lesson %s', (name) => {
  const { checks, promises } = lessonNamed(name);
  const learner = new Learner(name, data);
  const toEdit = filesToEdit(learner.folder);
  const solutionOf = (file: string) => learner.read(`solucion/orden-router/${file}`);
  const startOf = (file: string) => learner.read(`inicio/orden-router/${file}`);
  afterEach(() => learner.leave());

  describe.each(LANGUAGES.map((language, column) => ({ ...language, column })))('$file', (language) => {
    const text = learner.read(language.file);
    const sections = text.split(/^## /m).slice(1);
    const section = (title: string) => squeezed(sections[SECTIONS.findIndex(([en]) => en === title)]);

    it("has the course's sections, in order, and a link from the course's page", () => {
      expect(sections.map((each) => each.split('\n')[0])).toEqual(SECTIONS.map((s) => s[language.column]));
      expect(learner.read(`../${language.file}`)).toContain(`(${name}/${language.file})`);
    });

    it('names the checks that start red, and explains each TODO', () => {
      expect(numbersIn(section('Predict'), language.startsRed)).toEqual([promises.redAtStart]);
      expect(todosIn(section('Build'))).toEqual(todosIn(toEdit.map(startOf).join('\n')));
    });

    it("folds the prediction's answer, and an answer to each review question", () => {
      const FOLDED = /<details>.*?<\/details>/g;
      expect(numbersIn(section('Predict').replace(FOLDED, ''), language.startsRed)).toEqual([]);
      const review = sections[SECTIONS.length - 1];
      const questions = review.split(/^\d+\. /m).slice(1);
      expect(questions).not.toEqual([]);
      expect(questions.filter((question) => !squeezed(question).match(FOLDED))).toEqual([]);
    });

    it('shows each edit that breaks it, and names the checks that turn red', () => {
      const told = section('Break it on purpose');
      expect(promises.breakages).not.toEqual([]);
      for (const { from, to } of promises.breakages)
        for (const code of [from, to]) expect(told).toContain(squeezed(code));
      expect(numbersIn(told, language.turnsRed)).toEqual(promises.breakages.map(({ red }) => red));
    });
  });

  it('has TODOs in each file to edit and nowhere else, and hints for each check that starts red', () => {
    const marked = filesIn(join(learner.folder, 'inicio/orden-router')).filter((file) =>
      /TODO \d/.test(startOf(file)),
    );
    expect(marked).toEqual(toEdit);
    expect(toEdit.flatMap((file) => todosIn(solutionOf(file)))).toEqual([]);
    expect(promises.redAtStart).not.toEqual([]);
    expect(promises.redAtStart.filter((number) => (checks[number - 1].hints?.length ?? 0) < 2)).toEqual([]);
  });

  it('starts red at exactly the checks that the texts name', async () => {
    const result = await learner.type('cp -R inicio mio && ./verifica');
    expectRed(result, promises.redAtStart);
    expect(result.code).toBe(1);
  });

  it("passes with the solution, and then the texts' commands work as typed", async () => {
    const [english, spanish] = LANGUAGES.map(({ file }) => commandsIn(learner.read(file)));
    expect(spanish).toEqual(english);

    const kept = learner.start('./verifica solucion --keep');
    await kept.prints(`${checks.length} green.`);
    expect(kept.output).toContain('Lesson passed');
    await kept.prints('until Ctrl-C');
    let printed = '';
    for (const command of english.filter((each) => !RUNNER_COMMAND.test(each))) {
      const { code, output } = await learner.type(command);
      const isMeantToFail = promises.failingCommands?.some((part) => command.includes(part));
      if (code !== (isMeantToFail ? 1 : 0)) throw new Error(`${command}\nexited ${code}:\n${output}`);
      printed += output;
    }
    expect(promises.printed).not.toEqual([]);
    for (const pattern of promises.printed) expect(printed).toMatch(pattern);
    expect((await kept.interrupt()).code).toBe(0);
    expect(processesUsing(data)).toEqual([]);
  });

  it.each(promises.breakages)('turns $red red when $from is broken', async ({ red, ...edit }) => {
    expectRed(await checkEdited(name, [edit]), red);
  });
});
