// Compares each execution's plan, and what its senders were told, with the API's own log.
import type { Findings } from './audit.js';
import type { StepEffect } from './effects.js';
import type { Answer } from './senders.js';
import type { PlannedExecution, WorkflowRequest } from './workflow-plan.js';

export type WorkflowTold = Pick<WorkflowRequest, 'execution' | 'mark'> & Pick<Answer, 'status' | 'resultado'>;

export interface WorkflowEvidence {
  executions: Pick<PlannedExecution, 'name' | 'steps'>[];
  told: WorkflowTold[];
  effects: StepEffect[];
}

type WorkflowFindings = Findings & { wrongAnswers: string[] };

function byExecution<T extends { execution: string }>(items: T[]) {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(item.execution, [...(groups.get(item.execution) ?? []), item]);
  return groups;
}

function auditOne(name: string, steps: string[], told: WorkflowTold[], done: StepEffect[]): WorkflowFindings {
  const starts = told.filter(({ mark }) => mark !== undefined);
  const winners = new Set(starts.filter(({ status }) => status === 202).map(({ mark }) => mark));
  const isRefused = (mark?: string) => mark !== undefined && winners.size > 0 && !winners.has(mark);
  const owed = winners.size > 0 ? steps : [];
  const had = done.map(({ step }) => step);
  const firstHad = [...new Set(had)].filter((step) => owed.includes(step));
  const isConflictMissed =
    new Set(starts.map(({ mark }) => mark)).size > 1 &&
    (winners.size !== 1 ||
      starts.some(({ mark, status }) => isRefused(mark) && status !== 409) ||
      done.some(({ mark }) => isRefused(mark)));
  return {
    lost: owed
      .filter((wanted) => !done.some(({ step, mark }) => step === wanted && winners.has(mark)))
      .map((step) => `${name} never had its step ${step}`),
    duplicated: had.flatMap((step, at) => {
      if (!owed.includes(step)) return [`${name} was not owed the step ${step}`];
      return had.indexOf(step) < at ? [`${name} had its step ${step} again`] : [];
    }),
    outOfOrder: firstHad
      .filter((step, at) => step !== owed[at])
      .map((step) => `${name} had its step ${step} out of turn`),
    conflictsMissed: isConflictMissed ? [`${name} was given other input, which was not kept out`] : [],
    wrongAnswers: [
      ...told
        .filter(({ mark, status }) => status !== (isRefused(mark) ? 409 : 202))
        .map(({ status }) => `${name} was answered ${status}`),
      ...(starts.filter(({ resultado }) => resultado === 'nuevo').length > 1
        ? [`${name} was new twice`]
        : []),
    ],
  };
}

export function auditWorkflows({ executions, told, effects }: WorkflowEvidence): WorkflowFindings {
  const [answers, done] = [byExecution(told), byExecution(effects)];
  const planned = new Map(executions.map(({ name, steps }) => [name, steps]));
  const each = [...new Set([...planned.keys(), ...done.keys()])].map((name) =>
    auditOne(name, planned.get(name) ?? [], answers.get(name) ?? [], done.get(name) ?? []),
  );
  const all = (kind: keyof WorkflowFindings) => each.flatMap((findings) => findings[kind]);
  return {
    lost: all('lost'),
    duplicated: all('duplicated'),
    outOfOrder: all('outOfOrder'),
    conflictsMissed: all('conflictsMissed'),
    wrongAnswers: all('wrongAnswers'),
  };
}
