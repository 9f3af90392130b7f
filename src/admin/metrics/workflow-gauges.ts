import type { Workflows } from '../../workflows/workflows.js';
import { family, samples, type Family, type Sample } from './family.js';

export async function workflowGauges(workflows: Workflows): Promise<Family[]> {
  const values: Sample[] = [];
  for (const { name: workflow } of workflows.all())
    values.push(...samples('status', Object.entries(await workflows.counts(workflow)), Number, { workflow }));
  return values.length > 0 ? [family('gauge', 'workflow_executions', 'Executions by status.', values)] : [];
}
