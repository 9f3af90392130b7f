// Applies each kind of event to an execution of a workflow that is written as code.
import { stringifyJson } from '../../message/json.js';
import { words, type Words } from '../../message/words.js';
import { MAX_EARLY_SIGNAL_BYTES, MAX_EARLY_SIGNALS } from '../machine/limits.js';
import { WORKER_LOST, type WorkflowEvent } from '../machine/protocol.js';
import { truncated } from '../machine/running/outcomes.js';
import { drive } from './drive.js';
import { isTask, type RecordedStep } from './journal.js';
import type { Session } from './session.js';
import type { StepFailure } from './step-error.js';
import type { Turn } from './turn.js';

type EventOf<Type> = Extract<WorkflowEvent, { type: Type }>;

/** These two stand for no row of `paso`, so a workflow in the other form refuses them as unknown timers. */
export const FUNCTION_ACTED = { type: 'timerFired', step: 'acted' } as const;
export const CODE_MENDED = { type: 'timerFired', step: 'mended' } as const;

/** An extra name of a failure that says that the worker's code did not fit the history, so nothing was called. */
export const NOT_CALLED = 'States.NotCalled';

export interface TryFailure extends StepFailure {
  /** Set if the step is to be tried again. */
  retryInMs?: number | undefined;
}

/**
 * With more tasks than this under way, an outcome is committed without running the function, and a wake is owed. Their
 * commits race on other replicas, and a run that saw an outcome which then lost the race has to start from the top.
 */
const MAX_TASKS_FOR_DIRECT_RUN = 8;

/** A function that is about to wake may take every signal of a burst, so this many times more are kept until it has. */
const ROOM_BEFORE_WAKE = 10;

const NOBODY_WAITS = words('No step waits for this.', 'Ningún paso espera esto.');

/**
 * A signal goes at once to a step that waits for it. While a wake is owed, the function may be about to abandon that
 * step, so the signal is kept for the wake.
 */
function receiveSignal(turn: Turn, { name, payload = null, by }: EventOf<'signal'>): Words | undefined {
  const { signals, waits } = turn.journal;
  const isAwaited =
    turn.isRunning && [...waits].some((step) => step.kind === 'waitFor' && step.name === name);
  const goesNow = isAwaited && turn.wake === undefined;
  const bytes = signals.reduce((sum, signal) => sum + signal.bytes, stringifyJson(payload).length);
  const room = turn.wake === undefined ? 1 : ROOM_BEFORE_WAKE;
  if (!goesNow && (signals.length >= room * MAX_EARLY_SIGNALS || bytes > room * MAX_EARLY_SIGNAL_BYTES))
    return words(
      `No step has taken the earlier signals, and an execution keeps at most ${MAX_EARLY_SIGNALS}, of ${MAX_EARLY_SIGNAL_BYTES} bytes in all.`,
      `Ningún paso ha tomado las señales anteriores, y una ejecución guarda como máximo ${MAX_EARLY_SIGNALS}, de ${MAX_EARLY_SIGNAL_BYTES} bytes en total.`,
    );
  turn.record('SignalReceived', undefined, { name, payload, early: !isAwaited, by });
  if (goesNow && turn.matchSignal()) turn.oweWake();
  return undefined;
}

function recordFailure(turn: Turn, step: RecordedStep, { retryInMs, ...failure }: TryFailure): void {
  turn.recordFor(step, 'TaskFailed', truncated(failure));
  if (retryInMs === undefined) return turn.failStep(step, failure);
  const until = new Date(turn.now + retryInMs).toISOString();
  turn.recordFor(step, 'RetryScheduled', { retry: step.failedTries + 1, until });
}

async function endTask(
  turn: Turn,
  session: Session,
  event: EventOf<'taskSucceeded' | 'taskFailed'>,
): Promise<Words | undefined> {
  const step = turn.journal.stepsByOwedKey.get(event.step);
  if (!step && event.step !== turn.wake) return NOBODY_WAITS;
  // The function never sees these two. A `catch` in a loop could otherwise go on crashing replicas without end.
  if (
    event.type === 'taskFailed' &&
    event.names?.some((name) => name === WORKER_LOST || name === NOT_CALLED)
  ) {
    turn.fail(event.failure, step && [step.name]);
    return undefined;
  }
  if (!step) {
    turn.record('ExecutionResumed');
    await drive(turn, session, true);
    return undefined;
  }
  if (event.type === 'taskFailed') recordFailure(turn, step, { ...event.failure, names: event.names });
  else turn.recordFor(step, 'TaskSucceeded', { output: event.output, time: turn.time });
  if (!step.outcome) return undefined;
  if (turn.journal.tasks.size > MAX_TASKS_FOR_DIRECT_RUN) turn.oweWake();
  else await drive(turn, session, false);
  return undefined;
}

async function fireTimer(
  turn: Turn,
  session: Session,
  event: EventOf<'timerFired'>,
): Promise<Words | undefined> {
  const step = turn.journal.stepsByOwedKey.get(event.step);
  if (!step) return NOBODY_WAITS;
  if (isTask(step)) {
    turn.recordFor(step, 'RetryStarted');
    return undefined;
  }
  // The function may be what kills the workers. It is then left to a wake, which as a task ends in `WorkerLost`.
  const goOn = async (): Promise<void> => (event.isSuspect ? turn.oweWake() : drive(turn, session, false));
  // A signal that was kept for the wake came before this timer fired, so the function gets it first.
  if (turn.wake !== undefined) await goOn();
  // After an outage several timers are due at once, and workers take them in any order. The earlier must still win a race.
  const dueOf = ({ due = Infinity }: RecordedStep): number => due;
  const earlier = [...turn.journal.waits].filter((other) => dueOf(other) < dueOf(step));
  for (const next of [...earlier.sort((a, b) => dueOf(a) - dueOf(b)), step]) {
    if (!step.owed) break;
    if (!next.owed) continue;
    const cause = `The signal "${next.name}" did not come in time.`;
    if (next.kind === 'sleep') turn.recordFor(next, 'WaitEnded', { time: turn.time });
    else turn.failStep(next, { error: 'States.Timeout', cause });
    await goOn();
  }
  return undefined;
}

/** Gives why the event was refused, or undefined if it was applied. */
export async function apply(turn: Turn, session: Session, event: WorkflowEvent): Promise<Words | undefined> {
  switch (event.type) {
    case 'signal':
      return receiveSignal(turn, event);
    case 'taskSucceeded':
    case 'taskFailed':
      return endTask(turn, session, event);
    case 'timerFired':
      if (event !== FUNCTION_ACTED) return fireTimer(turn, session, event);
      await drive(turn, session, false);
      return undefined;
    case 'retry':
      turn.resume();
      return undefined;
    case 'stop':
      turn.abort(event.cause);
      return undefined;
    default:
      return NOBODY_WAITS;
  }
}
