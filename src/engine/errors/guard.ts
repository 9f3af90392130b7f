import type { BuildContext } from '../definitions.js';
import { asError, messageOf } from '../errors.js';
import type { Exchange, Processor } from '../exchange.js';
import { fieldsAbout } from '../log-fields.js';
import { isPending } from '../pipeline.js';
import type { LogLevel } from '../ports.js';
import { RouteHost } from '../route.js';
import { candidatesOf, chooseClause, type Candidate, type Clause } from './clauses.js';
import type { DeadLetter, ErrorHandler } from './handlers.js';
import { Originals, restore, snapshotOf, type Snapshot } from './originals.js';
import { delaysOf, maximumOf, pause, type RedeliveryPolicy } from './redelivery.js';
import { CAUGHT, isSettled, settle } from './settled.js';

/** A clause with what it inherits from the route's error handler. */
interface Plan extends Clause {
  redelivery: RedeliveryPolicy;
  maximum: number;
  delayBefore: (attempt: number) => number;
  deadLetter: DeadLetter | undefined;
}

const NO_CLAUSE: Clause = {
  classes: [],
  onWhen: undefined,
  handled: undefined,
  continued: undefined,
  retryWhile: undefined,
  redelivery: undefined,
  rewind: undefined,
  run: undefined,
};

/** As in Camel, a clause's steps replace the dead letter channel, and its repeats too unless it has a policy. */
function planOf(clause: Clause, handler: ErrorHandler): Plan {
  const redelivery = {
    ...handler.redelivery,
    ...(clause.redelivery ?? (clause.run && { maximumRedeliveries: 0 })),
  };
  return {
    ...clause,
    redelivery,
    maximum: maximumOf(redelivery),
    delayBefore: delaysOf(redelivery),
    rewind: clause.rewind ?? handler.rewind,
    deadLetter: clause.run ? undefined : handler.deadLetter,
  };
}

const REDELIVERY_HEADERS = ['CamelRedelivered', 'CamelRedeliveryCounter', 'CamelRedeliveryMaxCounter'];

function count({ headers }: Exchange, repeats: number, { maximum }: Plan): void {
  headers.set('CamelRedelivered', repeats > 0);
  headers.set('CamelRedeliveryCounter', repeats);
  if (maximum > 0 && maximum < Infinity) headers.set('CamelRedeliveryMaxCounter', maximum);
}

/** One route's error handler and clauses, to put around each of its steps. */
export class Guard {
  private readonly candidates: Candidate<Plan>[];
  private readonly otherwise: Plan;
  private readonly mayRepeat: boolean;
  private readonly originals: Originals;
  private readonly stopping: AbortSignal;

  /** Among clauses equally near to a failure, those of an earlier group win. */
  constructor(
    handler: ErrorHandler,
    groups: Clause[][],
    private readonly context: BuildContext,
  ) {
    this.candidates = groups.flatMap((clauses) =>
      candidatesOf(clauses.map((clause) => planOf(clause, handler))),
    );
    this.otherwise = planOf(NO_CLAUSE, handler);
    const plans = [this.otherwise, ...this.candidates.map(({ clause }) => clause)];
    this.mayRepeat = plans.some(({ maximum, retryWhile }) => maximum > 0 || retryWhile);
    this.originals = context.shared(Originals);
    this.stopping = context.shared(RouteHost).stopping.signal;
  }

  around(step: Processor): Processor {
    return (exchange) => {
      this.originals.keep(exchange);
      const before = this.mayRepeat ? snapshotOf(exchange) : exchange;
      try {
        const result = step(exchange);
        if (isPending(result))
          return result.catch((error: unknown) => this.recover(step, exchange, before, error));
      } catch (error) {
        return this.recover(step, exchange, before, error);
      }
    };
  }

  private async recover(
    step: Processor,
    exchange: Exchange,
    before: Snapshot,
    thrown: unknown,
  ): Promise<void> {
    try {
      await this.repeat(step, exchange, before, asError(thrown));
    } catch (error) {
      throw settle(exchange, error);
    }
  }

  private async repeat(step: Processor, exchange: Exchange, before: Snapshot, first: Error): Promise<void> {
    // Work past its deadline or its lease must not be passed off as handled.
    const isOver = (): boolean => exchange.signal?.aborted ?? false;
    for (let attempt = 1, error = first; ; attempt++) {
      if (isSettled(exchange, error) || isOver()) throw error;
      exchange.properties.set(CAUGHT, error);
      const plan = chooseClause(this.candidates, error, exchange) ?? this.otherwise;
      count(exchange, attempt, plan);
      const repeats = plan.retryWhile?.(exchange) ?? attempt <= plan.maximum;
      count(exchange, attempt - 1, plan);
      if (!repeats) return this.conclude(plan, exchange, error);

      const delay = plan.delayBefore(attempt);
      const { logRetryAttempted = true, retryAttemptedLogLevel = 'DEBUG' } = plan.redelivery;
      if (logRetryAttempted)
        this.say(
          exchange,
          retryAttemptedLogLevel,
          `repeats a step in ${delay} ms (repeat ${attempt})`,
          error,
        );
      await pause(delay, [exchange.signal, this.stopping]);
      if (isOver()) throw error;
      if (this.stopping.aborted) {
        // Its repeats are not spent, so no clause may end it well. A dead letter at least keeps it.
        if (plan.deadLetter) return this.conclude(plan, exchange, error);
        throw error;
      }
      restore(exchange, before);
      count(exchange, attempt, plan);
      try {
        await step(exchange);
        return;
      } catch (thrown) {
        error = asError(thrown);
      }
    }
  }

  private async conclude(plan: Plan, exchange: Exchange, error: Error): Promise<void> {
    const { routeId } = this.context;
    const continued = plan.continued?.(exchange) ?? false;
    const handled = !continued && (plan.handled?.(exchange) ?? plan.deadLetter !== undefined);
    if (handled || continued) for (const name of REDELIVERY_HEADERS) exchange.headers.delete(name);
    // A handler that leads back to its own route's failure would never end.
    if (exchange.failedRoutes.includes(routeId)) throw error;
    exchange.properties.set('CamelFailureRouteId', routeId);

    const deadLetter = continued ? undefined : plan.deadLetter;
    const run = plan.run ?? deadLetter?.send;
    const outer = exchange.failedRoutes;
    exchange.failedRoutes = [...outer, routeId];
    try {
      if (run) plan.rewind?.(exchange);
      await run?.(exchange);
    } catch (failure) {
      if (!deadLetter?.swallows || exchange.signal?.aborted) throw failure;
      this.say(
        exchange,
        'ERROR',
        `dropped a message, as its dead letter channel failed (${messageOf(failure)})`,
        error,
      );
    } finally {
      exchange.failedRoutes = outer;
    }

    if (!handled && !continued) throw error;
    const { logHandled, logContinued, retriesExhaustedLogLevel = 'ERROR' } = plan.redelivery;
    if (handled ? logHandled : logContinued)
      this.say(exchange, retriesExhaustedLogLevel, 'handled a failure', error);
    if (handled) exchange.stopped = exchange.failureHandled = true;
  }

  private say(exchange: Exchange, level: Uppercase<LogLevel> | 'OFF', what: string, error: Error): void {
    if (level === 'OFF') return;
    this.context.log.write(
      level.toLowerCase() as LogLevel,
      `Route ${this.context.routeId} ${what}: ${messageOf(error)}`,
      fieldsAbout(exchange),
    );
  }
}
