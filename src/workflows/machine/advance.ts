// The whole behaviour of a workflow, as a pure function.
import { copyJson } from '../../engine/json.js';
import type { Definition } from './language.js';
import type { Failure, Snapshot, Status, Surroundings, Transition, WorkflowEvent } from './protocol.js';
import { drive } from './running/drive.js';
import { answerToken, deliverSignal, endCall, fireTimer, takeHeartbeat } from './running/events.js';
import type { Refusal } from './running/events.js';
import { clipped, halt } from './running/outcomes.js';
import { activeStates, failedState, threadsOf, type Position } from './running/position.js';
import { Turn } from './running/turn.js';

function transitionTo(turn: Turn, snapshot: Omit<Snapshot, 'position'>): Transition {
  return { snapshot: { ...snapshot, position: turn.position }, effects: turn.effects, history: turn.history };
}

function cancelEverything(turn: Turn): void {
  const { position } = turn;
  halt(turn, position.root);
  turn.cancel(position.deadline);
  turn.cancel(position.nextTurn);
  delete position.deadline;
  delete position.nextTurn;
}

const ENDINGS = { FAILED: 'ExecutionFailed', TIMED_OUT: 'ExecutionTimedOut', ABORTED: 'ExecutionAborted' };

function endBadly(turn: Turn, status: keyof typeof ENDINGS, failure: Failure): Transition {
  const { root } = turn.position;
  const at = root.phase === 'failed' ? [failedState(root)] : activeStates(root);
  cancelEverything(turn);
  turn.record(ENDINGS[status], undefined, { ...failure });
  return transitionTo(turn, { status, failure, at });
}

function proceed(turn: Turn): Transition {
  const { position } = turn;
  const { root } = position;
  drive(turn, root);
  if (root.failure) return endBadly(turn, 'FAILED', root.failure);
  if (root.phase === 'done') {
    cancelEverything(turn);
    turn.record('ExecutionSucceeded', undefined, { output: root.data });
    return transitionTo(turn, { status: 'SUCCEEDED', output: root.data, at: [] });
  }
  if (turn.isCutShort) position.nextTurn ??= turn.timer(turn.surroundings.now);
  return transitionTo(turn, { status: 'RUNNING', at: activeStates(root) });
}

function setDeadline(turn: Turn): void {
  const seconds = turn.definition.TimeoutSeconds;
  if (seconds) turn.position.deadline = turn.timer(turn.surroundings.now + seconds * 1000);
}

function start(definition: Definition, input: unknown, surroundings: Surroundings): Transition {
  const position: Position = {
    root: { phase: 'entering', state: definition.StartAt, data: input },
    input,
    startedAt: surroundings.now,
    counter: 0,
    signals: [],
    redrives: 0,
    statesWithoutWaiting: 0,
  };
  const turn = new Turn(definition, position, surroundings);
  turn.record('ExecutionStarted', undefined, { input });
  setDeadline(turn);
  return proceed(turn);
}

/** Visits go on, so a task keeps its key: even one that reported an error may have had its effect. */
function redrive(turn: Turn): void {
  turn.position.redrives++;
  turn.record('ExecutionRetried');
  setDeadline(turn);
  for (const thread of threadsOf(turn.position.root)) {
    if (thread.visit) thread.visit.retries = [];
    if (thread.phase === 'failed') thread.phase = thread.children ? 'waiting' : 'trying';
    delete thread.failure;
    delete thread.names;
  }
}

function apply(turn: Turn, event: Exclude<WorkflowEvent, { type: 'stop' }>): Refusal {
  const { position } = turn;
  if (event.type === 'timerFired' && event.step === position.nextTurn) {
    delete position.nextTurn;
    turn.record('ExecutionResumed');
    return undefined;
  }
  position.statesWithoutWaiting = 0;
  switch (event.type) {
    case 'start':
      return 'The execution has already started.';
    case 'taskSucceeded':
    case 'taskFailed':
      return endCall(turn, event);
    case 'timerFired':
      return fireTimer(turn, event.step);
    case 'signal':
      return deliverSignal(turn, event);
    case 'token':
      return answerToken(turn, event);
    case 'heartbeat':
      return takeHeartbeat(turn, event.token);
    case 'retry':
      redrive(turn);
      return undefined;
  }
}

/** An execution that can be retried still keeps signals: a cancellation must not be lost meanwhile. */
function whyNot(status: Status, { type }: WorkflowEvent): Refusal {
  const canRetry = status === 'FAILED' || status === 'TIMED_OUT';
  if (type === 'retry') {
    return canRetry
      ? undefined
      : `Only a FAILED or TIMED_OUT execution can be retried. This one is ${status}.`;
  }
  return status === 'RUNNING' || (canRetry && type === 'signal')
    ? undefined
    : `The execution has ended: ${status}.`;
}

/** Changes none of its arguments. Bad data fails the execution; only a first event other than `start` throws. */
export function advance(
  definition: Definition,
  snapshot: Snapshot | undefined,
  event: WorkflowEvent,
  surroundings: Surroundings,
): Transition {
  if (!snapshot) {
    if (event.type === 'start') return start(definition, event.input ?? null, surroundings);
    throw new Error(`An execution begins with "start", not "${event.type}".`);
  }
  const refuse = (refusal: string): Transition => ({ snapshot, effects: [], history: [], refusal });
  const untimely = whyNot(snapshot.status, event);
  if (untimely) return refuse(untimely);

  const turn = new Turn(definition, copyJson(snapshot.position) as Position, surroundings);
  if (event.type === 'stop')
    return endBadly(turn, 'ABORTED', clipped({ error: 'States.Aborted', cause: event.cause }));
  if (event.type === 'timerFired' && event.step === turn.position.deadline) {
    delete turn.position.deadline;
    const cause = "The execution ran past the workflow's TimeoutSeconds.";
    return endBadly(turn, 'TIMED_OUT', { error: 'States.Timeout', cause });
  }
  const refusal = apply(turn, event);
  if (refusal) return refuse(refusal);
  return snapshot.status === 'RUNNING' || event.type === 'retry'
    ? proceed(turn)
    : transitionTo(turn, snapshot);
}
