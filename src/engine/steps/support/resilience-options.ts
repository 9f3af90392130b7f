import { z } from 'zod';
import {
  decimal,
  duration,
  flag,
  integer,
  noEffect,
  noEffectText,
  oneOf,
  textList,
} from '../../../environment/options.js';
import { phrase } from '../../../environment/schema-words.js';
import { annotationShape } from '../../model/step-options.js';
import { unsupported } from '../shared-options.js';

const percent = (): z.ZodType<number> =>
  decimal().refine(
    (n) => n > 0 && n <= 100,
    phrase('must be over 0, up to 100', 'debe ser mayor que 0, y hasta 100'),
  );

export const resilienceOptions = z.strictObject({
  id: annotationShape.id,
  failureRateThreshold: percent()
    .default(50)
    .describe('The percentage of failed calls that opens the circuit.'),
  slowCallRateThreshold: percent().default(100).describe('The percentage of slow calls that opens it.'),
  slowCallDurationThreshold: duration(1).default(60_000).describe('The time over which a call is slow.'),
  slidingWindowType: oneOf('COUNT_BASED', 'TIME_BASED')
    .default('COUNT_BASED')
    .describe('Whether the window is in calls or in seconds.'),
  slidingWindowSize: integer(1, 100_000)
    .default(100)
    .describe(
      'The size of the window over which the rates are measured: a number of calls, or of seconds with `TIME_BASED`.',
    ),
  minimumNumberOfCalls: integer(1)
    .default(100)
    .describe('How many calls the window must hold before the circuit can open.'),
  waitDurationInOpenState: duration(1).default(60_000).describe('How long it stays open, in milliseconds.'),
  permittedNumberOfCallsInHalfOpenState: integer(1)
    .default(10)
    .describe(
      'How many trial calls are let through after `waitDurationInOpenState`, to decide whether the circuit closes.',
    ),
  maxWaitDurationInHalfOpenState: duration(0)
    .default(0)
    .describe('How long the trial may last; 0 has no limit.'),
  throwExceptionWhenHalfOpenOrOpenState: flag()
    .default(false)
    .describe('With no fallback, whether a refused message fails. Otherwise it skips the steps and goes on.'),
  timeoutEnabled: flag()
    .default(false)
    .describe('Whether a call is aborted, and fails, after `timeoutDuration`.'),
  timeoutDuration: duration(1)
    .default(1000)
    .describe('With `timeoutEnabled`, how long a call may take, in milliseconds.'),
  bulkheadEnabled: flag().default(false).describe('Whether the calls at one time are limited.'),
  bulkheadMaxConcurrentCalls: integer(1)
    .default(25)
    .describe('With `bulkheadEnabled`, the most calls that may run at once.'),
  bulkheadMaxWaitDuration: duration(0)
    .default(0)
    .describe(
      'How long a call waits, in milliseconds, when `bulkheadMaxConcurrentCalls` are already running. After that it fails.',
    ),
  recordException: textList().default([]).describe('If set, the only Java classes that count as failures.'),
  ignoreException: textList()
    .default([])
    .describe('Java exception classes that count as neither a failure nor a success.'),
  circuitBreaker: unsupported('write the settings here', 'escribe los ajustes aquí'),
  config: unsupported('write the settings here', 'escribe los ajustes aquí'),
  automaticTransitionFromOpenToHalfOpenEnabled: noEffect(),
  writableStackTraceEnabled: noEffect(),
  timeoutCancelRunningFuture: noEffect(),
  bulkheadFairCallHandlingEnabled: noEffect(),
  micrometerEnabled: noEffect(),
  asynchronous: noEffect(),
  timeoutExecutorService: noEffectText(),
  slidingWindowSynchronizationStrategy: noEffectText(),
});

export type ResilienceOptions = z.output<typeof resilienceOptions>;
