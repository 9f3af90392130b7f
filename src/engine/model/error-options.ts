// The options of error handlers, `onException` and `onCompletion`, wherever those are declared.
import { z } from 'zod';
import {
  decimal,
  duration,
  flag,
  integer,
  mapping,
  noEffect,
  noEffectText,
  oneOf,
  splitList,
  text,
} from '../../environment/options.js';
import { phrase } from '../../environment/schema-words.js';
import { annotationShape, expressionClause, steps } from './step-options.js';

/** Errors are matched by the whole name, so a short one would silently never match. */
export function javaClassName(): z.ZodString {
  return text()
    .trim()
    .regex(
      /^[\w$]+(\.[\w$]+)+$/,
      phrase(
        'must be a whole Java class name, such as java.lang.Exception',
        'debe ser el nombre completo de una clase de Java, como java.lang.Exception',
      ),
    );
}

const level = oneOf('TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'OFF');
const WITHOUT_EFFECT = splitList(`asyncDelayedRedelivery, allowRedeliveryWhileStopping, logStackTrace,
  logRetryStackTrace, logNewException, logExhausted, logExhaustedMessageHistory, logExhaustedMessageBody,
  retryAttemptedLogInterval, exchangeFormatterRef`);

/** No option has a default here, because a clause's policy is laid over its error handler's. */
const redeliveryOptions = z
  .strictObject({
    id: text(),
    maximumRedeliveries: integer().describe(
      'How many times the failed step is retried. Default: 0. -1 retries for ever.',
    ),
    redeliveryDelay: duration(0).describe('The wait before the first retry. Default: 1 second.'),
    maximumRedeliveryDelay: duration().describe('The longest wait between retries. Default: 60 seconds.'),
    useExponentialBackOff: flag().describe('Whether each wait is longer than the last.'),
    backOffMultiplier: decimal().describe(
      'With `useExponentialBackOff`, the factor by which each wait grows. Default: 2.',
    ),
    useCollisionAvoidance: flag().describe('Whether waits vary at random.'),
    collisionAvoidanceFactor: decimal().describe(
      'With `useCollisionAvoidance`, the fraction by which a wait may vary. Default: 0.15.',
    ),
    delayPattern: text()
      .regex(
        /^\s*\d+:\d+\s*(;\s*\d+:\d+\s*)*;?$/,
        phrase('must be like 1:1000;5:10000', 'debe tener la forma 1:1000;5:10000'),
      )
      .describe(
        'The waits by retry number, instead of the other delay options. `1:1000;5:10000` waits 1 second from the first retry, and 10 seconds from the fifth.',
      ),
    disableRedelivery: flag().describe('Whether nothing is repeated, whatever the maximum.'),
    logRetryAttempted: flag().describe('Whether each retry is logged. Default: true.'),
    retryAttemptedLogLevel: level.describe('The level at which retries are logged. Default: DEBUG.'),
    logHandled: flag().describe('Whether a handled failure is logged.'),
    logContinued: flag().describe('Whether a continued failure is logged.'),
    retriesExhaustedLogLevel: level.describe(
      'The level at which `logHandled` and `logContinued` log a failure. Default: ERROR.',
    ),
  })
  .extend(Object.fromEntries(WITHOUT_EFFECT.map((name) => [name, noEffectText()])) as object)
  .partial();

export type RedeliveryPolicy = z.output<typeof redeliveryOptions>;

const originalOptions = z.object({
  useOriginalMessage: flag()
    .default(false)
    .describe('Whether the body and headers go back to how they came in.'),
  useOriginalBody: flag()
    .default(false)
    .describe('Whether the body, but not the headers, goes back to how it came in.'),
});
export type OriginalOptions = z.output<typeof originalOptions>;

const condition = expressionClause().optional();

export const onExceptionOptions = z.strictObject({
  ...annotationShape,
  ...originalOptions.shape,
  exception: z
    .array(javaClassName(), {
      error: phrase(
        'must list the classes to handle, such as [java.lang.Exception]',
        'debe listar las clases que atiende, como [java.lang.Exception]',
      ),
    })
    .min(1, phrase('must list at least one class', 'debe listar al menos una clase'))
    .describe(
      'The full names of the Java exception classes to handle. If several clauses match, the one whose class is closest to the error, or to one of its causes, is chosen.',
    ),
  onWhen: condition.describe('A condition that must also hold for this clause to handle the error.'),
  handled: condition.describe(
    'A condition. If it holds, the message ends successfully after the steps. Otherwise it still fails.',
  ),
  continued: condition.describe(
    'A condition. If it holds, the route continues with the step after the one that failed.',
  ),
  retryWhile: condition.describe(
    'A condition. The failed step is retried as long as it holds, whatever `maximumRedeliveries` is.',
  ),
  redeliveryPolicy: redeliveryOptions
    .optional()
    .describe(
      'How to retry the failed step before these steps run, with options such as `maximumRedeliveries` and `redeliveryDelay`.',
    ),
  steps: steps(),
});
export type OnExceptionOptions = z.output<typeof onExceptionOptions>;

export const onCompletionOptions = z.strictObject({
  ...annotationShape,
  ...originalOptions.shape,
  onCompleteOnly: flag().default(false).describe('Whether it runs only for a message that ended well.'),
  onFailureOnly: flag().default(false).describe('Whether it runs only for one that failed.'),
  onWhen: condition.describe('A condition that must hold for the steps to run.'),
  mode: oneOf('AfterConsumer', 'BeforeConsumer')
    .default('AfterConsumer')
    .describe('`BeforeConsumer` lets the steps change the reply. In both modes the reply waits for them.'),
  parallelProcessing: noEffect(),
  executorService: noEffectText(),
  steps: steps(),
});
export type OnCompletionOptions = z.output<typeof onCompletionOptions>;

const id = text().optional();

export const defaultHandlerOptions = z.strictObject({
  id,
  ...originalOptions.shape,
  redeliveryPolicy: redeliveryOptions
    .optional()
    .describe(
      'How to retry the failed step, with options such as `maximumRedeliveries` and `redeliveryDelay`.',
    ),
  level: noEffectText(),
  logName: noEffectText(),
  loggerRef: noEffectText(),
  executorServiceRef: noEffectText(),
});

export const deadLetterOptions = defaultHandlerOptions.extend({
  deadLetterUri: text().describe('The endpoint that takes the message once its repeats are spent.'),
  parameters: mapping().optional().describe("That endpoint's options."),
  deadLetterHandleNewException: flag()
    .default(true)
    .describe(
      'Whether a failure of `deadLetterUri` itself is only logged. If false, the message fails, so that it is not lost. A message from a broker always fails.',
    ),
});

export const noHandlerOptions = z.preprocess((written) => written || {}, z.strictObject({ id }));

export const errorHandlerOptions = z.strictObject({
  id,
  defaultErrorHandler: defaultHandlerOptions
    .optional()
    .describe('Repeats the failed step, then fails the message.'),
  deadLetterChannel: deadLetterOptions
    .optional()
    .describe('Repeats the failed step, then sends the message to an endpoint and ends it well.'),
  noErrorHandler: noHandlerOptions
    .optional()
    .describe(
      "Passes failures to the calling route's error handler, whose retries run this whole route again.",
    ),
  refErrorHandler: z
    .preprocess((ref) => (typeof ref === 'string' ? { ref } : ref), z.strictObject({ id, ref: text() }))
    .optional()
    .describe('An error handler that is a bean.'),
});
export type ErrorHandlerOptions = z.output<typeof errorHandlerOptions>;
