import type { Text } from '../../src/practice/course/language.js';
import type { LessonSystem } from './lesson-system.js';
import type { Edit } from './wrong-answer.js';

/** Why a check is red. */
export interface Finding {
  expected: Text;
  saw: Text;
  cause: Text;
  /** The number of the order that it is about, when that order was drawn at random. */
  drawnOrden?: string;
}

export interface Check {
  title: Text;
  /** What `--hint` gives, one at a time: from a nudge to nearly the answer. */
  hints?: Text[];
  /** When it is red, the checks after it would say nothing useful, and are not run. */
  isPrerequisite?: boolean;
  /** Undefined is green. */
  run(system: LessonSystem): Promise<Finding | undefined>;
}

/** An edit that "Break it on purpose" asks for. */
interface Breakage extends Edit {
  red: number[];
}

/** What the lesson's texts promise, which the test suite holds them to. Checks are numbered from 1. */
interface Promises {
  redAtStart: number[];
  breakages: Breakage[];
  /** Each is found in what the texts' commands print, run in order after the solution. */
  printed: RegExp[];
  /** Parts of the commands that are meant to exit 1. */
  failingCommands?: string[];
}

export type Destination = 'api' | 'erp' | 'partner';
export type Environment = Record<string, string>;

export interface Lesson {
  title: Text;
  /** Files and folders, from the project's root, that run beside the learner's. */
  shared: string[];
  /** The practice destinations to start. */
  destinations: Destination[];
  /** The partner collects each file and answers with a 997. */
  acknowledge?: boolean;
  /** Added to the router's environment. */
  settings?: Environment;
  /** Runs before the router starts, and gives it more settings. */
  prepare?(system: LessonSystem): Promise<Environment>;
  /** They run in order against one system, so each finds what those before it sent. */
  checks: Check[];
  promises: Promises;
}

/** Green when what was seen reads the same as what was expected. */
export function compare(expected: Text, saw: Text, cause: Text): Finding | undefined {
  return JSON.stringify(expected) === JSON.stringify(saw) ? undefined : { expected, saw, cause };
}
