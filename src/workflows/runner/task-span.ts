// Every try of a task goes on with the trace of the message that started its execution. An execution's name may be
// personal, so the span leaves it out.
import { SpanKind } from '@opentelemetry/api';
import { inSpan, markFailed } from '../../environment/spans.js';
import { storedContext } from '../../environment/stored-context.js';
import { parseJson } from '../../message/json.js';
import type { WorkflowEvent } from '../machine/protocol.js';
import type { Step } from '../sql/claim-steps.js';
import type { Task } from './task.js';

/** A timer calls nothing, and gets no span. */
export function inTaskSpan(
  { workflow, task, traceparent }: Step,
  perform: () => Promise<WorkflowEvent>,
): Promise<WorkflowEvent> {
  if (task === null) return perform();
  const { state } = parseJson(task) as Task;
  const attributes = { 'arriero.workflow': workflow, 'arriero.state': state };
  const parent = storedContext(traceparent);
  return inSpan(
    { name: `task ${workflow} ${state}`, kind: SpanKind.CONSUMER, attributes, parent },
    async (span) => {
      const event = await perform();
      if (event.type === 'taskFailed') markFailed(span, event.failure.error);
      return event;
    },
  );
}
