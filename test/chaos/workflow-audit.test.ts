import { planOf } from './plan.js';
import { auditWorkflows, type WorkflowEvidence } from './workflow-audit.js';
import { executionsOf } from './workflow-plan.js';

/** One execution that was started, contradicted and signalled, and that did as it should. */
function cleanRun(): WorkflowEvidence {
  const execution = 'compra-1';
  return {
    executions: [{ name: execution, steps: ['cobrado', 'enviado'] }],
    told: [
      { execution, mark: 'A', status: 202, resultado: 'nuevo' },
      { execution, mark: 'B', status: 409, resultado: 'conflicto' },
      { execution, status: 202, resultado: 'entregada' },
    ],
    effects: ['cobrado', 'enviado'].map((step) => ({ execution, step, mark: 'A' })),
  };
}

const cases: [string, (evidence: WorkflowEvidence) => unknown, Record<string, number>][] = [
  ['nothing in a clean run', () => undefined, {}],
  ['a missing step', ({ effects }) => effects.pop(), { lost: 1 }],
  ['a second charge', ({ effects }) => effects.push(effects[0]!), { duplicated: 1 }],
  ['the wrong ending', ({ effects }) => (effects[1]!.step = 'reembolsado'), { lost: 1, duplicated: 1 }],
  [
    'an execution that nobody started',
    ({ effects }) => effects.push({ ...effects[0]!, execution: 'compra-2' }),
    { duplicated: 1 },
  ],
  ['two steps swapped', ({ effects }) => effects.reverse(), { outOfOrder: 2 }],
  ['other input taken for a repeat', ({ told }) => (told[1]!.status = 202), { conflictsMissed: 1 }],
  ['refused input that was used', ({ effects }) => (effects[1]!.mark = 'B'), { lost: 1, conflictsMissed: 1 }],
  ['a signal that was refused', ({ told }) => (told[2]!.status = 400), { wrongAnswers: 1 }],
  ['a start that was new twice', ({ told }) => told.push(told[0]!), { wrongAnswers: 1 }],
];

test.each(cases)('the audit of workflows finds %s', (_, spoil, counts) => {
  const evidence = cleanRun();
  spoil(evidence);
  const found = Object.entries(auditWorkflows(evidence)).filter(([, lines]) => lines.length > 0);
  expect(Object.fromEntries(found.map(([name, lines]) => [name, lines.length]))).toEqual(counts);
});

test('ten executions have early, late and missing signals, resent starts and a contradicted one', () => {
  const executions = executionsOf(1, 10, planOf(1, 100));
  const stories = executions.map(({ requests: [start, ...others] }) =>
    others.map(({ mark, place }) => {
      if (mark) return mark === start!.mark ? 'resent' : 'contradicted';
      return place < start!.place ? 'early' : 'late';
    }),
  );
  expect(new Set(stories.flat())).toEqual(new Set(['early', 'late', 'resent', 'contradicted']));
  expect(stories).toContainEqual([]);
  expect(new Set(executions.map(({ name }) => name)).size).toBe(10);
});
