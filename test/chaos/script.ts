// All that the seed decides about a run: its requests, faults, deploys and people's decisions.
import { deploysOf, noticesAround } from './deploys.js';
import { faultsOf } from './faults.js';
import { planOf } from './plan.js';
import type { RunOptions } from './run.js';
import { NO_SHIPPER, shipperPlanOf } from './shipper/plan.js';
import { storiesOf } from './stories.js';
import { executionsOf } from './workflow-plan.js';

/** The API's channel is paused once for this many notices, and at least once. */
const NOTICES_A_PAUSE = 6_660;

type ScriptOptions = Pick<RunOptions, 'seed' | 'orders' | 'workflows' | 'backend' | 'leaveOut'> & {
  workers?: number;
};

export function scriptOf({ seed, orders, workflows, backend, leaveOut, workers }: ScriptOptions) {
  const plan = planOf(seed, orders);
  if (!leaveOut.includes('batches')) for (const owed of plan.destinations.values()) owed.push('bulk');
  const { length } = plan.notices;
  const placed = plan.notices.map((notice, place) => ({ ...notice, place }));
  const hasDecisions = !leaveOut.includes('decisions');
  const { stories, late, ...told } = hasDecisions
    ? storiesOf(seed, placed)
    : { stories: [], late: [], notices: placed };
  const deploys = leaveOut.includes('deploys') ? [] : deploysOf(length);
  const notices = noticesAround(deploys, seed, told.notices);
  const executions = executionsOf(seed, workflows, plan);
  const requests = [...notices, ...executions.flatMap((execution) => execution.requests)];

  // An old door owes a 503 for a new kind only while a replica that knows it is running, so none is struck then.
  const [kinds] = deploys;
  const faults = faultsOf(seed, length, backend, leaveOut, workers).map((fault) =>
    kinds && fault.lane === 'replicas' && fault.before >= kinds.first && fault.before <= kinds.end
      ? { ...fault, before: kinds.end + 1 }
      : fault,
  );
  const count = hasDecisions ? Math.ceil(length / NOTICES_A_PAUSE) : 0;
  const pauses = Array.from({ length: count }, (_, index) => (length * (index + 0.5)) / count);
  return {
    destinations: plan.destinations,
    requests: requests.sort((a, b) => a.place - b.place),
    notices,
    late,
    executions,
    shipper: leaveOut.includes('shipper') ? NO_SHIPPER : shipperPlanOf(seed, orders, length, hasDecisions),
    stories,
    deploys,
    faults,
    pauses,
  };
}

export type Script = ReturnType<typeof scriptOf>;
