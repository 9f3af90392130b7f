import { setMaxListeners } from 'node:events';
import type { z } from 'zod';
import { isSliceSpent, yieldSlice } from '../../../budget/time-slice.js';
import type { Log } from '../../../environment/log.js';
import { duration, flag, noEffect } from '../../../environment/options.js';
import { mistake } from '../../../message/coded.js';
import { asError, messageOf, RouteError } from '../../../message/errors.js';
import type { Exchange, Expression, Processor } from '../../../message/exchange.js';
import { useLatest, useOriginal, type AggregationStrategy } from '../../beans/stock-strategies.js';
import { strategyFor, strategyShape } from '../../beans/strategy.js';
import type { BuildContext } from '../../definitions.js';
import { markUnrepeatable } from '../../runtime/exhausted.js';
import { handoffsOf } from '../../runtime/handoff/handoffs.js';
import { inUnitOfWork } from '../../runtime/unit-of-work.js';
import { threadShape } from '../shared-options.js';
import { copyResults, preparer, prepareShape } from './copies.js';
import { KeyTurns } from './key-turns.js';
import { ResultAggregator } from './result-aggregator.js';
import { withDeadline } from './waiting.js';

/** The size of Camel's default thread pool. */
const PARALLEL_BRANCHES = 10;

/** The options of the steps that work on several copies of a message. */
export const fanOutShape = {
  ...strategyShape,
  ...prepareShape,
  ...threadShape,
  stopOnException: flag()
    .default(false)
    .describe(
      'Whether the first failure stops the remaining copies. If false, they all run, and the step then fails with the last error.',
    ),
  parallelProcessing: flag()
    .default(false)
    .describe(`Whether ${PARALLEL_BRANCHES} copies run at a time. In a transaction they still take turns.`),
  streaming: flag()
    .default(false)
    .describe(
      'Whether results are aggregated as they finish, instead of in their original order. A `split` then does not count its parts first, so only the last has `CamelSplitSize`.',
    ),
  timeout: duration()
    .default(0)
    .describe(
      'With `parallelProcessing`, the time limit in milliseconds. After it, the unfinished copies are aborted and the route goes on with the results so far. 0 means no limit.',
    ),
  shareUnitOfWork: flag()
    .default(false)
    .describe(
      "Whether each copy's final actions, such as confirming an idempotent key or moving a polled file, wait for the whole message and follow its outcome. In a transaction they always do.",
    ),
  parallelAggregate: noEffect(),
  synchronous: noEffect(),
};
type FanOutOptions = z.output<z.ZodObject<typeof fanOutShape>> & {
  /** Runs up to `concurrency` branches at once, but those with the same key in order. */
  byKey?: { keyOf: Expression; concurrency: number } | undefined;
};

export interface Branches {
  /** How many there are, or how many are known so far if there is `readMore`. */
  readonly count: number;
  /** Called when all the known ones have been taken. It gives false when there are no others. */
  readMore?(): Promise<boolean>;
  /** Called before each branch. What it throws ends the whole message. */
  check?(): void;
  /** The body of a branch that has its own. */
  contentOf?(index: number): unknown;
  /** Sets the properties, such as the index, that tell a new copy which branch it is. */
  describe(copy: Exchange, index: number): void;
  run(copy: Exchange, index: number): void | Promise<void>;
}

/** Runs one message's branches, and collects their results and failure. */
class FanOut {
  private next = 0;
  private halted = false;
  failure: Error | undefined;
  /** The branch that ended the whole message, by a handled failure or a rollback. Its result replaces the aggregate. */
  stoppingBranch: Exchange | undefined;
  private finished = 0;
  private areAllKnown: boolean;
  /**
   * Set during a yield or a read of more branches. Parallel workers share it, so only one read is pending at a time.
   */
  private pause: Promise<void> | undefined;
  private readonly keyTurns: KeyTurns | undefined;

  constructor(
    private readonly original: Exchange,
    private readonly branches: Branches,
    private readonly options: FanOutOptions,
    private readonly prepare: Processor,
    private readonly aggregator: ResultAggregator | undefined,
    private readonly log: Log,
  ) {
    this.areAllKnown = !branches.readMore;
    this.keyTurns = options.byKey && new KeyTurns(options.byKey.keyOf);
  }

  get isUnfinished(): boolean {
    return !this.halted && (this.finished < this.branches.count || !this.areAllKnown);
  }

  /** Runs branches until none is left. For parallel work, several calls of this run at once as workers. */
  async runBranches(signal: AbortSignal | undefined): Promise<void> {
    while (!this.halted && !signal?.aborted) {
      const isWaitingForMore = this.next === this.branches.count;
      if (isWaitingForMore && this.areAllKnown) return;
      try {
        if (this.pause || isWaitingForMore || isSliceSpent(this.original)) {
          this.pause ??= this.yieldAndReadMore(isWaitingForMore).finally(() => (this.pause = undefined));
          await this.pause;
          continue;
        }
        this.branches.check?.();
        const index = this.next++;
        const result = await this.runBranch(index, signal);
        if (this.aggregator) await this.aggregator.add(index, result);
      } catch (error) {
        this.failure = asError(error);
        this.halted = true;
      }
    }
  }

  /**
   * Yields to the event loop if the time slice is spent, and reads more branches if all the known ones have been taken.
   */
  private async yieldAndReadMore(needsMore: boolean): Promise<void> {
    if (isSliceSpent(this.original)) await yieldSlice(this.original);
    if (!needsMore) return;
    await this.log.drained();
    try {
      this.areAllKnown = !(await this.branches.readMore?.());
    } catch (error) {
      // This failure halts the message, which would drop the earlier branches that still wait for their keys.
      await this.keyTurns?.allEnded();
      throw this.next > 0 ? markUnrepeatable(error) : error;
    }
  }

  private async runBranch(index: number, signal: AbortSignal | undefined): Promise<Exchange | undefined> {
    const copy = this.original.copy(this.branches.contentOf?.(index));
    copy.signal = signal;
    this.branches.describe(copy, index);
    const run: Processor = () => this.branches.run(copy, index);
    // In a transaction, a copy's completions wait for the whole message, since its work may still be rolled back.
    const hasOwnUnitOfWork = !this.options.shareUnitOfWork && !copy.transaction;
    if (hasOwnUnitOfWork) copy.completions = [];
    let endTurn: (() => void) | undefined;
    try {
      if (this.keyTurns) {
        endTurn = await this.keyTurns.wait(copy);
        // The copy that this one waited for may have ended the whole message.
        if (this.halted || signal?.aborted) return undefined;
      }
      await this.prepare(copy);
      await (hasOwnUnitOfWork ? inUnitOfWork(copy, run) : run(copy));
      const rollsBackAll = copy.rollbackOnly && !hasOwnUnitOfWork;
      if (rollsBackAll || (copy.failureHandled && this.options.stopOnException)) {
        this.halted = true;
        this.stoppingBranch ??= copy;
      }
      this.finished++;
      return copy;
    } catch (error) {
      const isCutShort = signal?.aborted === true && signal !== this.original.signal;
      if (!isCutShort) this.fail(index, asError(error));
      return undefined;
    } finally {
      endTurn?.();
    }
  }

  private fail(index: number, cause: Error): void {
    if (this.halted) return;
    this.halted = this.options.stopOnException;
    const message = `Stopped at part ${index}: ${messageOf(cause)}`;
    this.failure = this.halted
      ? new RouteError('org.apache.camel.CamelExchangeException', message, { cause })
      : cause;
  }
}

export async function compileFanOut(
  options: FanOutOptions,
  defaultStrategy: AggregationStrategy,
  context: BuildContext,
): Promise<(exchange: Exchange, branches: Branches) => Promise<void>> {
  const { byKey, timeout, streaming } = options;
  const parallelProcessing = options.parallelProcessing || byKey !== undefined;
  const workers = byKey?.concurrency ?? PARALLEL_BRANCHES;
  if (timeout > 0 && !parallelProcessing)
    throw mistake(
      'missing-option',
      '"timeout" needs "parallelProcessing: true".',
      '"timeout" necesita "parallelProcessing: true".',
    );
  const strategy = (await strategyFor(options, context)) ?? defaultStrategy;
  const prepare = await preparer(options.onPrepare, context);
  const timedOut = (): Error =>
    new RouteError('java.util.concurrent.TimeoutException', `No result within ${timeout} ms`);
  const warnOfTimeout = (): Error => {
    context.log.warn(
      `Route ${context.routeId} goes on without the copies still unfinished after ${timeout} ms`,
    );
    return timedOut();
  };

  return async (exchange, branches) => {
    const aggregator = strategy === useOriginal ? undefined : new ResultAggregator(strategy, streaming);
    const fanOut = new FanOut(exchange, branches, options, prepare, aggregator, context.log);
    const runInParallel = (signal: AbortSignal | undefined): Promise<unknown> => {
      // Each copy may listen to the signal, and Node warns of a leak past ten listeners.
      if (signal && byKey) setMaxListeners(Infinity, signal);
      return Promise.all(Array.from({ length: workers }, () => fanOut.runBranches(signal)));
    };

    const handoffs = handoffsOf(exchange);
    if (parallelProcessing && handoffs) handoffs.supervisor.isOrdered = false;
    if (!parallelProcessing || exchange.transaction) await fanOut.runBranches(exchange.signal);
    else if (timeout > 0) await withDeadline(timeout, exchange.signal, warnOfTimeout, runInParallel);
    else await runInParallel(exchange.signal);

    exchange.signal?.throwIfAborted();
    // After a failure the aggregate is dropped, except that the latest reply stays if the other branches were allowed
    // to run.
    const takesAggregate = !fanOut.failure || (strategy === useLatest && !options.stopOnException);
    const result = fanOut.stoppingBranch ?? (takesAggregate ? await aggregator?.finish() : undefined);
    if (result) copyResults(exchange, result);
    // Camel goes on without the copies that the timeout cut short, which a supervised run would take for work done.
    if (exchange.handoffs && fanOut.isUnfinished) fanOut.failure ??= timedOut();
    if (!fanOut.failure) return;
    // A branch that stopped must not keep a doCatch from running.
    exchange.stopped = exchange.failureHandled = false;
    throw fanOut.failure;
  };
}
