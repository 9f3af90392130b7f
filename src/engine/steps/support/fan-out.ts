import type { z } from 'zod';
import { useLatest, useOriginal, type AggregationStrategy } from '../../beans/stock-strategies.js';
import { strategyFor, strategyShape } from '../../beans/strategy.js';
import type { BuildContext } from '../../definitions.js';
import { asError, messageOf, RouteError } from '../../errors.js';
import type { Exchange, Processor } from '../../exchange.js';
import { duration, flag, noEffect } from '../../options.js';
import { runUnitOfWork } from '../../route.js';
import { threadShape } from '../shared-options.js';
import { adopt, preparer, prepareShape } from './copies.js';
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
    .describe('Whether a failing copy skips the rest. Otherwise they run, and the last failure follows.'),
  parallelProcessing: flag()
    .default(false)
    .describe(`Whether ${PARALLEL_BRANCHES} copies run at a time. In a transaction they still take turns.`),
  streaming: flag()
    .default(false)
    .describe(
      'Whether results are gathered as they come. In a split, only the last part has `CamelSplitSize`.',
    ),
  timeout: duration()
    .default(0)
    .describe(
      'With `parallelProcessing`, when to abort the unfinished copies and go on with the results so far.',
    ),
  shareUnitOfWork: flag()
    .default(false)
    .describe("Whether a copy's keys and files are settled with the whole message, as in a transaction."),
  parallelAggregate: noEffect(),
  synchronous: noEffect(),
};
type FanOutOptions = z.output<z.ZodObject<typeof fanOutShape>>;

export interface Branches {
  count: number;
  /** Gives a new copy its place, and its body if it has its own. */
  mark(copy: Exchange, index: number): void;
  run(copy: Exchange, index: number): void | Promise<void>;
}

/** Folds results one at a time, in the branches' order unless `asTheyCome`. */
class Gatherer {
  private readonly early = new Map<number, Exchange | undefined>();
  private due = 0;
  private folded: Promise<Exchange | null> = Promise.resolve(null);

  constructor(
    private readonly strategy: AggregationStrategy,
    private readonly asTheyCome: boolean,
  ) {}

  /** A branch that failed has no result. */
  add(index: number, result: Exchange | undefined): Promise<unknown> {
    this.early.set(this.asTheyCome ? this.due : index, result);
    for (; this.early.has(this.due); this.early.delete(this.due++)) {
      const newer = this.early.get(this.due);
      if (newer) this.folded = this.folded.then((older) => this.strategy.aggregate(older, newer));
    }
    return this.folded;
  }

  async finish(): Promise<Exchange | null> {
    const result = await this.folded;
    if (result) await this.strategy.onCompletion?.(result);
    return result;
  }
}

/** One message's trip through its branches. */
class FanOut {
  private next = 0;
  private halted = false;
  failure: Error | undefined;
  /** A branch whose end is the end of the whole message. */
  decisive: Exchange | undefined;

  constructor(
    private readonly whole: Exchange,
    private readonly branches: Branches,
    private readonly options: FanOutOptions,
    private readonly prepare: Processor,
    private readonly gatherer: Gatherer | undefined,
  ) {}

  /** Takes branches until none is left. Several may do so at once. */
  async work(signal: AbortSignal | undefined): Promise<void> {
    while (this.next < this.branches.count && !this.halted && !signal?.aborted) {
      const index = this.next++;
      const result = await this.attempt(index, signal);
      try {
        if (this.gatherer) await this.gatherer.add(index, result);
      } catch (error) {
        this.failure = asError(error);
        this.halted = true;
      }
    }
  }

  private async attempt(index: number, signal: AbortSignal | undefined): Promise<Exchange | undefined> {
    const copy = this.whole.copy();
    copy.signal = signal;
    this.branches.mark(copy, index);
    const run: Processor = () => this.branches.run(copy, index);
    // What a transaction may still roll back must not be settled early.
    const settlesAlone = !this.options.shareUnitOfWork && !copy.transaction;
    if (settlesAlone) copy.completions = [];
    try {
      await this.prepare(copy);
      await (settlesAlone ? runUnitOfWork(copy, run) : run(copy));
      const undoesAll = copy.rollbackOnly && !settlesAlone;
      if (undoesAll || (copy.failureHandled && this.options.stopOnException)) {
        this.halted = true;
        this.decisive ??= copy;
      }
      return copy;
    } catch (error) {
      const isCutShort = signal?.aborted === true && signal !== this.whole.signal;
      if (!isCutShort) this.fail(index, asError(error));
      return undefined;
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
  usual: AggregationStrategy,
  context: BuildContext,
): Promise<(exchange: Exchange, branches: Branches) => Promise<void>> {
  const { parallelProcessing, timeout, streaming } = options;
  if (timeout > 0 && !parallelProcessing) throw new Error('"timeout" needs "parallelProcessing: true".');
  const strategy = (await strategyFor(options, context)) ?? usual;
  const prepare = await preparer(options.onPrepare, context);
  const late = (): Error => {
    context.log.warn(
      `Route ${context.routeId} goes on without the copies still unfinished after ${timeout} ms`,
    );
    return new RouteError('java.util.concurrent.TimeoutException', `No result within ${timeout} ms`);
  };

  return async (exchange, branches) => {
    const gatherer = strategy === useOriginal ? undefined : new Gatherer(strategy, streaming);
    const trip = new FanOut(exchange, branches, options, prepare, gatherer);
    const together = (signal: AbortSignal | undefined): Promise<unknown> =>
      Promise.all(Array.from({ length: PARALLEL_BRANCHES }, () => trip.work(signal)));

    if (!parallelProcessing || exchange.transaction) await trip.work(exchange.signal);
    else if (timeout > 0) await withDeadline(timeout, exchange.signal, late, together);
    else await together(exchange.signal);

    exchange.signal?.throwIfAborted();
    const showsReply = !trip.failure || (strategy === useLatest && !options.stopOnException);
    const result = trip.decisive ?? (showsReply ? await gatherer?.finish() : undefined);
    if (result) adopt(exchange, result);
    if (!trip.failure) return;
    // A branch that stopped must not keep a doCatch from running.
    exchange.stopped = exchange.failureHandled = false;
    throw trip.failure;
  };
}
