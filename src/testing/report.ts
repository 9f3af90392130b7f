import { oneLine } from '../engine/line-log.js';
import { showPlace } from '../engine/loading/faults.js';
import type { Problem, TestResult } from './run-test.js';
import type { Test } from './suite.js';

const LAST_LOG_LINES = 15;

function showProblem(problem: Problem): string[] {
  const place = showPlace(problem.place);
  if ('message' in problem) return [`${place}: ${problem.message}`];
  const path = problem.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  return [`${place}: ${path.slice(1)}`, `  expected: ${problem.expected}`, `  actual:   ${problem.actual}`];
}

export function showResult({ name }: Test, { problems, log, unfilled }: TestResult): string[] {
  if (problems.length === 0) return [oneLine(`  ok    ${name}`)];
  const details = [
    ...problems.flatMap(showProblem),
    ...log.slice(-LAST_LOG_LINES).map((line) => `log: ${line}`),
    ...(unfilled.length === 0 ? [] : [`With no value, so left as written: ${unfilled.join(' ')}`]),
  ];
  return [`  FAIL  ${name}`, ...details.map((line) => `        ${line}`)].map(oneLine);
}
