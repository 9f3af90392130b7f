// Expressions are synchronous, yet one of them may need seconds. So a step evaluates its expression through
// `evaluate`, and each part of it that may be slow goes through `bounded`. A part that overruns its allowance abandons
// the evaluation and is sent to an evaluator. The expression is then evaluated again,
// and that part takes the saved result.
import { isDeepStrictEqual } from 'node:util';
import type { Exchange } from '../message/exchange.js';
import {
  Allowance,
  FIRST_TRY,
  IN_PLACE,
  hasOverrunRecently,
  Overrun,
  type AllowancePolicy,
} from './allowance.js';
import { OverBudgetError } from './errors.js';
import { runInEvaluator } from './evaluators.js';
import { DEFAULT_TIMEOUT_MS, type Job, type Request } from './task.js';
import { nextSlice } from './time-slice.js';

/** An expression whose inputs change at each evaluation, as with `${uuid}`, would never match a saved result. */
const MAX_DEFERRALS = 20;

export interface Work<T> extends Pick<Job, 'what' | 'key'> {
  /** Does the work on this thread. A part that may be slow must use `interruptible`, or call `checkAllowance` often. */
  inline(): T;
  /** Describes the same work for an evaluator. Without it, the work must finish on this thread or fail. */
  remote?(): Request<T>;
  /** Whether the work is known to be slow. It then skips the first try, provided that it can go to an evaluator. */
  isLarge?: boolean;
  /** Gives a promise if the work cannot be tried yet. An expression that can be deferred is evaluated again after it. */
  whenReady?(): Promise<void> | undefined;
}

interface SavedResult {
  request: Request;
  value: unknown;
}

interface Evaluation {
  /** Undefined on the first evaluation. Every later one has waited, and so runs in a time slice of its own. */
  results: SavedResult[] | undefined;
  canDefer: boolean;
  /** What the abandoned evaluation waits for. */
  deferred: Job | Promise<void> | undefined;
}

let evaluation: Evaluation | undefined;
let timeoutMs = DEFAULT_TIMEOUT_MS;
let allowance: Allowance | undefined;
/** Whether the running code can already be stopped, by V8's timeout or by the death of its evaluator. */
let isStoppable = false;

/** Turns allowances off. An evaluator calls this, because the router kills it when its time is up. */
export function runUnbounded(): void {
  isStoppable = true;
}

/** Called before an expression has a side effect, after which it must not be abandoned and evaluated again. */
export function noteEffect(): void {
  if (evaluation) evaluation.canDefer = false;
}

export function checkAllowance(): void {
  allowance?.check();
}

/** Inside `Work.inline`, runs code that cannot check the time for itself. It may be restarted from the beginning. */
export function interruptible<T>(work: () => T, canRestart?: () => boolean): T {
  if (isStoppable || !allowance) return work();
  const own = allowance;
  isStoppable = true;
  try {
    return own.interruptible(work, canRestart);
  } finally {
    isStoppable = false;
  }
}

/** Gives the value, or the allowance that it overran. */
function tryInline<T>(work: Work<T>, policy: AllowancePolicy): { value: T } | Allowance {
  const own = (allowance = new Allowance(work.key, policy));
  try {
    const value = work.inline();
    if (!own.isOverrun) return { value };
  } catch (error) {
    if (!own.isOverrun) throw error;
  } finally {
    allowance = undefined;
  }
  return own;
}

/**
 * Gives what a first try must wait for, if anything. After an overrun each try waits for a time slice,
 * so that doors are served between the bad messages of a burst.
 */
function waitBeforeTry(work: Work<unknown>, { results }: Evaluation): Promise<void> | undefined {
  return (
    work.whenReady?.()?.then(nextSlice) ??
    (!results && hasOverrunRecently(work.key) ? nextSlice() : undefined)
  );
}

/** Does work that may be slow, without holding the thread for long. Work inside other work shares its allowance. */
export function bounded<T>(work: Work<T>): T {
  if (allowance || isStoppable) return work.inline();
  const current = evaluation;
  if (current?.results && work.remote) {
    const asked = work.remote();
    const saved = current.results.find(({ request }) => isDeepStrictEqual(request, asked));
    if (saved) return saved.value as T;
  }
  if (!current?.canDefer || !work.remote) {
    const outcome = tryInline(work, IN_PLACE);
    if (!(outcome instanceof Allowance)) return outcome.value;
    throw new OverBudgetError(
      `${work.what} did not finish within the ${outcome.totalMs} ms that it has here`,
    );
  }
  const ready = work.isLarge ? undefined : waitBeforeTry(work, current);
  if (ready) {
    current.deferred ??= ready;
    throw new Overrun();
  }
  const outcome = work.isLarge ? undefined : tryInline(work, FIRST_TRY);
  if (outcome && !(outcome instanceof Allowance)) return outcome.value;
  current.deferred ??= { what: work.what, key: work.key, request: work.remote(), timeoutMs };
  throw new Overrun();
}

/** Gives the expression's slow parts another time limit than the default. */
export function withTimeout<T>(
  expression: (exchange: Exchange) => T,
  milliseconds: number,
): (exchange: Exchange) => T {
  if (milliseconds === DEFAULT_TIMEOUT_MS) return expression;
  const limited = (exchange: Exchange): T => {
    const outer = timeoutMs;
    timeoutMs = milliseconds;
    try {
      return expression(exchange);
    } finally {
      timeoutMs = outer;
    }
  };
  return Object.assign(limited, expression);
}

/**
 * Gives the expression's value to `use`: at once, unless a part of it needs an evaluator.
 * An expression that is called directly cannot wait for one, and has the allowance `IN_PLACE`.
 */
export function evaluate<T, Result>(
  expression: (exchange: Exchange) => T,
  exchange: Exchange,
  use: (value: T, exchange: Exchange) => Result | Promise<Result>,
  results?: SavedResult[],
): Result | Promise<Result> {
  const outer = evaluation;
  const canDefer = results === undefined || results.length < MAX_DEFERRALS;
  const own: Evaluation = { results, canDefer, deferred: undefined };
  let value: T | undefined;
  evaluation = own;
  try {
    value = expression(exchange);
  } catch (error) {
    // The `Overrun` may have been wrapped on its way here, so it is not recognised by its class.
    if (!own.deferred) throw error;
  } finally {
    evaluation = outer;
  }
  if (!own.deferred) return use(value as T, exchange);
  return evaluateAfter(own.deferred, expression, exchange, use, results ?? []);
}

/** This is kept out of `evaluate`, so that the calls which never wait do not pay for an asynchronous function. */
async function evaluateAfter<T, Result>(
  deferred: Job | Promise<void>,
  expression: (exchange: Exchange) => T,
  exchange: Exchange,
  use: (value: T, exchange: Exchange) => Result | Promise<Result>,
  results: SavedResult[],
): Promise<Result> {
  if ('request' in deferred)
    results.push({ request: deferred.request, value: await runInEvaluator(deferred, exchange.signal) });
  else await deferred;
  return evaluate(expression, exchange, use, results);
}

function identity<T>(value: T): T {
  return value;
}

/** Like `evaluate`, but returns the value. It suits a step that is asynchronous anyway. */
export function valueOf<T>(expression: (exchange: Exchange) => T, exchange: Exchange): T | Promise<T> {
  return evaluate(expression, exchange, identity);
}
