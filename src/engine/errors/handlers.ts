import { z } from 'zod';
import { defineBean, type BeanDefinition, type BuildContext } from '../definitions.js';
import type { Processor } from '../exchange.js';
import { flag, noEffectText, text } from '../options.js';
import { withSendingOptions } from '../steps/sending.js';
import { originalOptions, rewinder, type Rewind } from './originals.js';
import { redeliveryOptions, type RedeliveryPolicy } from './redelivery.js';

export interface DeadLetter {
  send: Processor;
  /** Whether the message ends well even if sending it fails. */
  swallows: boolean;
}

/** What a route does about a failure that no clause speaks for. */
export class ErrorHandler {
  constructor(
    readonly redelivery: RedeliveryPolicy = {},
    readonly rewind?: Rewind,
    readonly deadLetter?: DeadLetter,
  ) {}
}

/** Turns the clauses off too, and leaves failures to the calling route. */
export const NO_HANDLER = new ErrorHandler();

const id = text().optional();

const defaultOptions = z.strictObject({
  id,
  ...originalOptions.shape,
  redeliveryPolicy: redeliveryOptions.optional().describe('How the failed step is repeated.'),
  level: noEffectText(),
  logName: noEffectText(),
  loggerRef: noEffectText(),
  executorServiceRef: noEffectText(),
});

const deadLetterOptions = defaultOptions.extend({
  deadLetterUri: text().describe('The endpoint that takes the message once its repeats are spent.'),
  deadLetterHandleNewException: flag()
    .default(true)
    .describe(
      'Whether a failure of that endpoint is only logged. False fails the message, so that it is not lost.',
    ),
});

const noOptions = z.preprocess((written) => written || {}, z.strictObject({ id }));

export const handlerOptions = z.strictObject({
  id,
  defaultErrorHandler: defaultOptions.optional().describe('Repeats the failed step, then fails the message.'),
  deadLetterChannel: deadLetterOptions
    .optional()
    .describe('Repeats the failed step, then sends the message to an endpoint and ends it well.'),
  noErrorHandler: noOptions
    .optional()
    .describe('Leaves failures to the calling route, which repeats this one whole.'),
  refErrorHandler: z
    .preprocess((ref) => (typeof ref === 'string' ? { ref } : ref), z.strictObject({ id, ref: text() }))
    .optional()
    .describe('An error handler that is a bean.'),
});

function createDefault(options: z.output<typeof defaultOptions>, context: BuildContext): ErrorHandler {
  return new ErrorHandler(options.redeliveryPolicy, rewinder(options, context));
}

async function createDeadLetter(
  options: z.output<typeof deadLetterOptions>,
  context: BuildContext,
): Promise<ErrorHandler> {
  // Nobody answers a dead letter, so a queue must not be waited on.
  const send = withSendingOptions(
    await context.producer({ uri: options.deadLetterUri }),
    { pattern: 'InOnly' },
    context,
  );
  const deadLetter = { send, swallows: options.deadLetterHandleNewException };
  return new ErrorHandler(options.redeliveryPolicy, rewinder(options, context), deadLetter);
}

export async function compileHandler(
  options: z.output<typeof handlerOptions>,
  context: BuildContext,
): Promise<ErrorHandler> {
  const { id, ...kinds } = options;
  if (Object.keys(kinds).length !== 1) {
    throw new Error(
      '"errorHandler" takes one of defaultErrorHandler, deadLetterChannel, noErrorHandler and refErrorHandler.',
    );
  }
  if (kinds.defaultErrorHandler) return createDefault(kinds.defaultErrorHandler, context);
  if (kinds.deadLetterChannel) return createDeadLetter(kinds.deadLetterChannel, context);
  return kinds.refErrorHandler ? context.bean(kinds.refErrorHandler.ref, ErrorHandler) : NO_HANDLER;
}

export const handlerBeans: BeanDefinition[] = [
  defineBean({
    name: 'org.apache.camel.builder.DefaultErrorHandlerBuilder',
    description: 'A `defaultErrorHandler` for `errorHandlerRef`.',
    options: defaultOptions,
    create: createDefault,
  }),
  defineBean({
    name: 'org.apache.camel.builder.DeadLetterChannelBuilder',
    description: 'A `deadLetterChannel` for `errorHandlerRef`.',
    options: deadLetterOptions,
    create: createDeadLetter,
  }),
  defineBean({
    name: 'org.apache.camel.builder.NoErrorHandlerBuilder',
    description: 'A `noErrorHandler` for `errorHandlerRef`.',
    options: noOptions,
    create: () => NO_HANDLER,
  }),
];
