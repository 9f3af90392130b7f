import { simpleNameOf } from '../../engine/convert.js';
import { asError, javaClassOf, messageOf, RouteError } from '../../engine/errors.js';
import { LONGEST_TIMER_MS } from '../../engine/errors/redelivery.js';
import { Exchange } from '../../engine/exchange.js';
import { lineageOf } from '../../engine/java-exceptions.js';
import { jsonTextOf, parseJson, stringifyJson } from '../../engine/json.js';
import { runUnitOfWork } from '../../engine/route.js';
import { unlessAborted } from '../../engine/steps/support/waiting.js';
import type { Effect, WorkflowEvent } from '../machine/protocol.js';
import type { Resources } from '../resources.js';
import type { Address } from './store.js';

export type Task = Extract<Effect, { type: 'task' }>;

/** A body as a workflow's data: JSON if it parses, and otherwise text. */
export function dataOf(body: unknown): unknown {
  if (body === null) return null;
  const text = jsonTextOf(body);
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

function failed(step: string, error: Error): WorkflowEvent {
  const javaClass = javaClassOf(error);
  const names = lineageOf(javaClass).flatMap((name) => [name, simpleNameOf(name)]);
  // An error that a bean throws goes by its own name.
  const own = error.name === 'Error' ? error.constructor.name : error.name;
  const failure = {
    error: javaClass.startsWith('States.') ? javaClass : own,
    cause: messageOf(error),
  };
  return { type: 'taskFailed', step, failure, names };
}

/** Calls a task's endpoint once, and gives how that ended. */
export async function callTask(
  { step, resource, input, key, timeoutMs }: Task,
  { workflow, name }: Address,
  resources: Resources,
  lease: AbortSignal,
): Promise<WorkflowEvent> {
  const exchange = new Exchange({
    headers: { 'Idempotency-Key': key, 'Content-Type': 'application/json' },
    variables: { idempotencia: key, flujo: workflow, ejecucion: name },
  });
  const call = new AbortController();
  exchange.signal = call.signal;
  lease.addEventListener('abort', () => call.abort(lease.reason));
  const expire = (): void => call.abort(new RouteError('States.Timeout', `No result within ${timeoutMs} ms`));
  const deadline =
    timeoutMs === undefined ? undefined : setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
  try {
    const { producer, payload, resultOf } = await resources.callFor(resource, input);
    lease.throwIfAborted();
    call.signal.throwIfAborted();
    exchange.body = stringifyJson(payload);
    // The call ends at its deadline even if a step ignores the signal; no later step then runs.
    call.signal.addEventListener('abort', () => (exchange.stopped = true));
    await unlessAborted(runUnitOfWork(exchange, producer), call.signal);
    return { type: 'taskSucceeded', step, output: resultOf(dataOf(exchange.body)) };
  } catch (error) {
    return failed(step, asError(error));
  } finally {
    clearTimeout(deadline);
  }
}
