import type { Language, Say } from '../../src/practice/course/language.js';
import type { Lesson } from './lesson.js';
import type { Progress } from '../../src/practice/course/progress.js';
import type { Runs } from './runs.js';

export const EXIT = { done: 0, failed: 1, usage: 2, interrupted: 130 };

/** What one `./verifica` command works with. */
export interface Session {
  lesson: Lesson;
  lessonFolder: string;
  runs: Runs;
  progress: Progress;
  language: Language;
  say: Say;
  signal: AbortSignal;
}
