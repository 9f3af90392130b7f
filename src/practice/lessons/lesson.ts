import type { Text } from './language.js';
import type { LessonSystem } from './lesson-system.js';

/** Why a check is red. */
export interface Finding {
  expected: Text;
  saw: Text;
  cause: Text;
}

export interface Check {
  title: Text;
  /** When it is red, the checks after it would say nothing useful, and are not run. */
  isPrerequisite?: boolean;
  /** Undefined is green. */
  run(system: LessonSystem): Promise<Finding | undefined>;
}

export interface Lesson {
  /** Its folder in lessons/. */
  name: string;
  title: Text;
  /** Files and folders of routes/ that run beside the learner's. */
  sharedRoutes: string[];
  /** They run in order against one system, so each finds what those before it sent. */
  checks: Check[];
}

/** Green when what was seen reads the same as what was expected. */
export function compare(expected: Text, saw: Text, cause: Text): Finding | undefined {
  return JSON.stringify(expected) === JSON.stringify(saw) ? undefined : { expected, saw, cause };
}
