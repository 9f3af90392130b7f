// Holds every lesson's checks to catching the mistakes in its wrong-answers.ts. For one lesson: -t 'lesson 15'.
import type { WrongAnswer } from '../../lessons/runner/wrong-answer.js';
import { lessonNames } from '../../src/practice/course/syllabus.js';
import { projectPath } from '../../src/practice/project-path.js';
import { checkEdited, expectRed } from './edited-solution.js';

const fileOf = (name: string) => projectPath('lessons', name, 'wrong-answers.ts');

describe.each(lessonNames())('lesson %s', (name) => {
  const { wrongAnswers } = jest.requireActual<{ wrongAnswers: WrongAnswer[] }>(fileOf(name));

  it.each(wrongAnswers)('is first red at check $firstRed for $mistake', async ({ edits, firstRed, says }) => {
    const result = await checkEdited(name, edits, { upTo: firstRed });
    expectRed(result, [firstRed]);
    if (says) expect(result.output).toMatch(says);
  });
});
