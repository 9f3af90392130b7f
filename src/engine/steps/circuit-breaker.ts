import { z } from 'zod';
import { defineStep } from '../definitions.js';
import { asError, asRuntimeCamel, distanceTo, involves, RouteError } from '../errors.js';
import { CAUGHT } from '../errors/settled.js';
import type { Exchange, Processor } from '../exchange.js';
import { annotationShape, flag, noEffect, steps } from '../options.js';
import { ownSteps, unsupported } from './shared-options.js';
import { Circuit, type Verdict } from './support/circuit.js';
import { adopt } from './support/copies.js';
import { Permits } from './support/permits.js';
import { resilienceOptions, type ResilienceOptions } from './support/resilience-options.js';
import { unlessAborted, withDeadline } from './support/waiting.js';

const TIMEOUT = 'java.util.concurrent.TimeoutException';

function withTimeout(run: Processor, { timeoutEnabled, timeoutDuration }: ResilienceOptions): Processor {
  if (!timeoutEnabled) return run;
  const late = (): Error =>
    new RouteError(TIMEOUT, `The guarded steps took over ${timeoutDuration} ms`, { blame: 'unavailable' });
  return (copy) =>
    withDeadline(timeoutDuration, copy.signal, late, async (signal) => {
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
  const permits = new Permits(rules.bulkheadMaxConcurrentCalls);
  const full = (): Error =>
    new RouteError(
      'io.github.resilience4j.bulkhead.BulkheadFullException',
      `${rules.bulkheadMaxConcurrentCalls} calls are already under way`,
      { blame: 'unavailable' },
    );
  return async (copy) => {
    if (!permits.tryTake()) {
      await withDeadline(rules.bulkheadMaxWaitDuration, copy.signal, full, (signal) => permits.take(signal));
    }
    try {
      await run(copy);
    } finally {
      permits.release();
    }
  };
}

function verdictOn(error: Error, { ignoreException, recordException }: ResilienceOptions): Verdict {
  if (involves(error, ignoreException)) return 'ignored';
  return recordException.length === 0 || involves(error, recordException) ? 'failed' : 'passed';
}

function notPermitted(retryAfterMs: number): Error {
  const javaClass = 'io.github.resilience4j.circuitbreaker.CallNotPermittedException';
  return new RouteError(javaClass, 'The circuit is open', { blame: 'unavailable', retryAfterMs });
}

function tell(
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
    resilience4jConfiguration: resilienceOptions.prefault({}).describe('When it opens, and for how long.'),
    onFallback: z
      .strictObject({ ...annotationShape, fallbackViaNetwork: noEffect(), steps: steps() })
      .optional()
      .describe('Steps for the message as it came in, when the call fails or the circuit is open.'),
    inheritErrorHandler: flag()
      .default(false)
      .describe("Whether the route's error handling applies to its steps."),
    configuration: unsupported('write the settings under resilience4jConfiguration'),
    faultToleranceConfiguration: unsupported('use resilience4jConfiguration'),
    steps: ownSteps(),
  }),
  async create({ resilience4jConfiguration: rules, onFallback, inheritErrorHandler, steps: nodes }, context) {
    const guarded = await (inheritErrorHandler ? context : context.unguarded()).steps(nodes);
    const call = withBulkhead(withTimeout(guarded, rules), rules);
    const fallback = onFallback && !onFallback.disabled ? await context.steps(onFallback.steps) : undefined;
    const circuit = new Circuit(rules, (state) => {
      context.log.write(
        state === 'OPEN' ? 'warn' : 'info',
        `The circuit of route ${context.routeId} is ${state}`,
      );
    });

    /** Gives the failure, if there is one. */
    const attempt = async (
      exchange: Exchange,
      report: (verdict: Verdict) => void,
    ): Promise<Error | undefined> => {
      const copy = exchange.copy();
      copy.completions = [];
      let failure: Error | undefined;
      try {
        await call(copy);
        adopt(exchange, copy);
      } catch (error) {
        failure = asError(error);
      }
      // A fallback rescues the message, but what the failed steps claimed is still given back.
      exchange.completions.push(async (end) => {
        for (const complete of copy.completions) await complete(failure ?? end);
      });
      report(exchange.signal?.aborted ? 'ignored' : failure ? verdictOn(failure, rules) : 'passed');
      return failure;
    };

    return async (exchange) => {
      const report = circuit.admit();
      const failure = report ? await attempt(exchange, report) : notPermitted(rules.waitDurationInOpenState);
      tell(exchange, !failure, !!failure && !!fallback, !!fallback || !report);
      exchange.properties.set('CamelCircuitBreakerState', circuit.state);
      if (!failure) return;
      exchange.signal?.throwIfAborted();
      if (fallback) {
        exchange.properties.set(CAUGHT, failure);
        return fallback(exchange);
      }
      if (report) throw distanceTo(failure, TIMEOUT) >= 0 ? failure : asRuntimeCamel(failure);
      if (rules.throwExceptionWhenHalfOpenOrOpenState) throw failure;
    };
  },
});
