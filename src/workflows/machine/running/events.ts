// What events from outside do to the thread they concern. Each gives a refusal, or nothing when it applied.
import { timingSafeEqual } from 'node:crypto';
import { messageOf } from '../../../engine/errors.js';
import { checkedSize } from '../data/state-error.js';
import { signalOf, waitsForToken } from '../language.js';
import { MAX_EARLY_SIGNAL_BYTES, MAX_EARLY_SIGNALS } from '../limits.js';
import type { WorkflowEvent } from '../protocol.js';
import { tokenOf } from '../token.js';
import { clipped, fail, guarded, leave } from './outcomes.js';
import { threadsOf, type Purpose, type Thread } from './position.js';
import { expectHeartbeat, failTask, succeedTask, usedAnswer } from './tasks.js';
import type { Turn } from './turn.js';

export type Refusal = string | undefined;
type EventOf<Type> = Extract<WorkflowEvent, { type: Type }>;

/** Finds who owed a step, and strikes it off. */
function settle(turn: Turn, step: string, isCall: boolean): [Thread, Purpose] | undefined {
  for (const thread of threadsOf(turn.position.root)) {
    const owed = Object.entries(thread.owed ?? {});
    const purpose = owed.find(([, each]) => each === step)?.[0];
    if (purpose === undefined || (purpose === 'call') !== isCall) continue;
    thread.owed = Object.fromEntries(owed.filter(([, each]) => each !== step));
    return [thread, purpose as Purpose];
  }
  return undefined;
}

export function endCall(turn: Turn, event: EventOf<'taskSucceeded' | 'taskFailed'>): Refusal {
  const [thread] = settle(turn, event.step, true) ?? [];
  if (!thread) return 'No state waits for this task.';
  guarded(turn, thread, () => {
    if (usedAnswer(turn, thread)) return;
    if (event.type === 'taskFailed') failTask(turn, thread, event.failure, event.names);
    else if (waitsForToken(turn.stateOf(thread))) turn.record('TaskSubmitted', thread);
    else succeedTask(turn, thread, event.output);
  });
  return undefined;
}

function timeOut(turn: Turn, thread: Thread, purpose: Purpose): void {
  if (usedAnswer(turn, thread)) return;
  const failure =
    purpose === 'heartbeat'
      ? { error: 'States.HeartbeatTimeout', cause: 'No heartbeat came within HeartbeatSeconds.' }
      : { error: 'States.Timeout', cause: 'No answer came within TimeoutSeconds.' };
  turn.record('TaskTimedOut', thread, failure);
  fail(turn, thread, failure, ['States.Timeout']);
}

export function fireTimer(turn: Turn, step: string): Refusal {
  const [thread, purpose] = settle(turn, step, false) ?? [];
  if (!thread || !purpose) return 'No state waits for this timer.';
  guarded(turn, thread, () => {
    if (purpose === 'wait') return leave(turn, thread, turn.input(thread).data);
    if (purpose !== 'backoff') return timeOut(turn, thread, purpose);
    thread.phase = 'trying';
    turn.record('RetryStarted', thread);
  });
  return undefined;
}

function measured(payload: unknown): number | string {
  try {
    return checkedSize(payload, 'The payload');
  } catch (error) {
    return messageOf(error);
  }
}

/** A signal wakes one state: the one that has waited longest. */
export function deliverSignal(turn: Turn, { name, payload = null }: EventOf<'signal'>): Refusal {
  const bytes = measured(payload);
  if (typeof bytes === 'string') return bytes;
  const { root, signals } = turn.position;
  const [thread] = threadsOf(root)
    .filter(
      (each) => each.phase === 'waiting' && !each.owed?.backoff && signalOf(turn.stateOf(each)) === name,
    )
    .sort((a, b) => turn.visitOf(a).id - turn.visitOf(b).id);
  const keptBytes = signals.reduce((sum, signal) => sum + signal.bytes, bytes);
  if (!thread && (signals.length >= MAX_EARLY_SIGNALS || keptBytes > MAX_EARLY_SIGNAL_BYTES)) {
    return `No state waits for this signal, and an execution keeps at most ${MAX_EARLY_SIGNALS} early ones, of ${MAX_EARLY_SIGNAL_BYTES} bytes in all.`;
  }
  turn.record('SignalReceived', thread, { name, payload, early: !thread });
  if (thread) guarded(turn, thread, () => succeedTask(turn, thread, payload));
  else signals.push({ name, payload, bytes });
  return undefined;
}

function holderOf(turn: Turn, token: string): Thread | undefined {
  const given = Buffer.from(token);
  return threadsOf(turn.position.root).find((thread) => {
    if (thread.phase !== 'waiting' || !thread.visit || thread.visit.answer) return false;
    const own = Buffer.from(tokenOf(turn.surroundings, thread.visit.id));
    return own.length === given.length && timingSafeEqual(own, given);
  });
}

const NO_HOLDER = 'No task waits for this token: it was answered, ran out of time, or was never given.';

/** An answer is as good during a back-off: the call that seemed to fail had arrived after all. */
export function answerToken(turn: Turn, { token, output = null, failure }: EventOf<'token'>): Refusal {
  const thread = holderOf(turn, token);
  if (!thread || !waitsForToken(turn.stateOf(thread))) return NO_HOLDER;
  const bytes = measured(output);
  if (typeof bytes === 'string') return bytes;
  turn.visitOf(thread).answer = failure ? { failure: clipped(failure) } : { output };
  turn.record('TokenAnswered', thread);
  if (!thread.owed?.call) guarded(turn, thread, () => usedAnswer(turn, thread));
  return undefined;
}

export function takeHeartbeat(turn: Turn, token: string): Refusal {
  const thread = holderOf(turn, token);
  if (!thread) return NO_HOLDER;
  if (thread.owed?.heartbeat) expectHeartbeat(turn, thread);
  turn.record('HeartbeatReceived', thread);
  return undefined;
}
