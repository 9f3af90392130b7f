import { z } from 'zod';
import { flag, noEffect } from '../../environment/options.js';
import { asError, asRuntimeCamel, distanceTo, isOrIsCausedBy, RouteError } from '../../message/errors.js';
import type { Completion, Exchange, Processor } from '../../message/exchange.js';
import { defineStep } from '../definitions.js';
import { CAUGHT } from '../runtime/exhausted.js';
import { annotationShape, steps } from '../model/step-options.js';
import { isImmediate, immediate } from '../runtime/unit-of-work.js';
import { ownSteps, unsupported } from './shared-options.js';
import { Circuit, type CallResult } from './support/circuit.js';
import { copyResults } from './support/copies.js';
import { Semaphore } from './support/semaphore.js';
import { resilienceOptions, type ResilienceOptions } from './support/resilience-options.js';
import { unlessAborted, withDeadline } from './support/waiting.js';

const TIMEOUT = 'java.util.concurrent.TimeoutException';

function withTimeout(run: Processor, { timeoutEnabled, timeoutDuration }: ResilienceOptions): Processor {
  if (!timeoutEnabled) return run;
  const timeoutError = (): Error =>
    new RouteError(TIMEOUT, `The guarded steps took over ${timeoutDuration} ms`, { blame: 'unavailable' });
  return (copy) =>
    withDeadline(timeoutDuration, copy.signal, timeoutError, async (signal) => {
      copy.signal = signal;
      try {
        const work = Promise.resolve(run(copy));
        // Steps left running must not use a transaction's connection after it has ended.
        await (copy.transaction ? work : unlessAborted(work, signal));
      } finally {
        // A step that ignores the signal runs to its end, but none follows it.
        if (signal.aborted) copy.stopped = true;
      }
      signal.throwIfAborted();
    });
}

function withBulkhead(run: Processor, rules: ResilienceOptions): Processor {
  if (!rules.bulkheadEnabled) return run;
  const permits = new Semaphore(rules.bulkheadMaxConcurrentCalls);
  const full = (): Error =>
    new RouteError(
      'io.github.resilience4j.bulkhead.BulkheadFullException',
      `${rules.bulkheadMaxConcurrentCalls} calls are already under way`,
      { blame: 'unavailable' },
    );
  return async (copy) => {
    if (!permits.tryAcquire()) {
      await withDeadline(rules.bulkheadMaxWaitDuration, copy.signal, full, (signal) =>
        permits.acquire(signal),
      );
    }
    try {
      await run(copy);
    } finally {
      permits.release();
    }
  };
}

function classify(error: Error, { ignoreException, recordException }: ResilienceOptions): CallResult {
  if (isOrIsCausedBy(error, ignoreException)) return 'ignored';
  return recordException.length === 0 || isOrIsCausedBy(error, recordException) ? 'failed' : 'passed';
}

function notPermitted(retryAfterMs: number): Error {
  const javaClass = 'io.github.resilience4j.circuitbreaker.CallNotPermittedException';
  return new RouteError(javaClass, 'The circuit is open', { blame: 'unavailable', retryAfterMs });
}

function setCircuitProperties(
  { properties }: Exchange,
  succeeded: boolean,
  fromFallback: boolean,
  shortCircuited: boolean,
): void {
  properties.set('CamelCircuitBreakerSuccessfulExecution', succeeded);
  properties.set('CamelCircuitBreakerResponseFromFallback', fromFallback);
  if (!succeeded) properties.set('CamelCircuitBreakerResponseShortCircuited', shortCircuited);
}

export const circuitBreaker = defineStep({
  name: 'circuitBreaker',
  description: 'Runs its steps on a copy, and stops trying for a while once too many calls have failed.',
  options: z.strictObject({
    resilience4jConfiguration: resilienceOptions
      .prefault({})
      .describe(
        "The breaker's settings, such as `failureRateThreshold`, `waitDurationInOpenState` and `timeoutEnabled`.",
      ),
    onFallback: z
      .strictObject({ ...annotationShape, fallbackViaNetwork: noEffect(), steps: steps() })
      .optional()
      .describe('Steps to run, on the original message, when the guarded steps fail or the circuit is open.'),
    inheritErrorHandler: flag()
      .default(false)
      .describe("Whether the route's error handling applies to its steps."),
    configuration: unsupported(
      'write the settings under resilience4jConfiguration',
      'escribe los ajustes bajo resilience4jConfiguration',
    ),
    faultToleranceConfiguration: unsupported(
      'use resilience4jConfiguration',
      'usa resilience4jConfiguration',
    ),
    steps: ownSteps(),
  }),
  async create({ resilience4jConfiguration: rules, onFallback, inheritErrorHandler, steps: nodes }, context) {
    const guarded = await (inheritErrorHandler ? context : context.withoutErrorHandling()).steps(nodes);
    const call = withBulkhead(withTimeout(guarded, rules), rules);
    const fallback = onFallback && !onFallback.disabled ? await context.steps(onFallback.steps) : undefined;
    const circuit = new Circuit(rules, (state) => {
      context.log.write(
        state === 'OPEN' ? 'warn' : 'info',
        `The circuit of route ${context.routeId} is ${state}`,
      );
    });

    /** Runs the steps on a copy, and returns their failure instead of throwing it. */
    const runOnCopy = async (
      exchange: Exchange,
      report: (result: CallResult) => void,
    ): Promise<Error | undefined> => {
      const copy = exchange.copy();
      copy.completions = [];
      let failure: Error | undefined;
      try {
        await (copy.dryRun ? guarded : call)(copy);
        copyResults(exchange, copy);
      } catch (error) {
        failure = asError(error);
      }
      // A fallback may let the message succeed, but the completions of the failed steps must still see their failure,
      // so that keys and files are given back.
      const completionsOfCopy =
        (runsImmediate: boolean): Completion =>
        async (end) => {
          for (const complete of copy.completions) {
            if (isImmediate(complete) === runsImmediate) await complete(failure ?? end);
          }
        };
      // After a failure the hooks are added even if there are no completions yet, since steps that a timeout left
      // running may still add some.
      if (failure || copy.completions.length > 0)
        exchange.completions.push(immediate(completionsOfCopy(true)), completionsOfCopy(false));
      report(exchange.signal?.aborted ? 'ignored' : failure ? classify(failure, rules) : 'passed');
      return failure;
    };

    return async (exchange) => {
      // A dry run neither asks the circuit nor counts in it.
      const report = exchange.dryRun ? (): void => undefined : circuit.admit();
      const failure = report
        ? await runOnCopy(exchange, report)
        : notPermitted(rules.waitDurationInOpenState);
      const usesFallback = failure !== undefined && fallback !== undefined;
      const isShortCircuited = fallback !== undefined || report === undefined;
      setCircuitProperties(exchange, !failure, usesFallback, isShortCircuited);
      exchange.properties.set('CamelCircuitBreakerState', circuit.state);
      if (!failure) return;
      exchange.signal?.throwIfAborted();
      if (fallback) {
        exchange.properties.set(CAUGHT, failure);
        return fallback(exchange);
      }
      if (report) throw distanceTo(failure, TIMEOUT) >= 0 ? failure : asRuntimeCamel(failure);
      // Camel goes on past an open circuit, but a supervised run would then record skipped work as done.
      if (rules.throwExceptionWhenHalfOpenOrOpenState || exchange.handoffs) throw failure;
    };
  },
});
