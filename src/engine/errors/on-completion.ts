import { z } from 'zod';
import type { BuildContext } from '../definitions.js';
import { messageOf } from '../errors.js';
import type { Exchange, Processor } from '../exchange.js';
import { fieldsAbout } from '../log-fields.js';
import { annotationShape, flag, noEffect, noEffectText, oneOf, steps, withExpression } from '../options.js';
import { runUnitOfWork } from '../route.js';
import { originalOptions, rewinder } from './originals.js';
import { CAUGHT } from './settled.js';

export const completionOptions = z.strictObject({
  ...annotationShape,
  ...originalOptions.shape,
  onCompleteOnly: flag().default(false).describe('Whether it runs only for a message that ended well.'),
  onFailureOnly: flag().default(false).describe('Whether it runs only for one that failed.'),
  onWhen: withExpression(annotationShape).optional().describe('A further condition.'),
  mode: oneOf('AfterConsumer', 'BeforeConsumer')
    .default('AfterConsumer')
    .describe('`BeforeConsumer` lets the steps change the reply. In both modes the reply waits for them.'),
  parallelProcessing: noEffect(),
  executorService: noEffectText(),
  steps: steps(),
});

/** Set while its steps run, so that the routes they call do not ask for it again. */
const COMPLETING = 'CamelOnCompletion';

export type RouteWrapper = (route: Processor) => Processor;

export async function compileCompletion(
  options: z.output<typeof completionOptions>,
  context: BuildContext,
): Promise<RouteWrapper> {
  const { onCompleteOnly, onFailureOnly, onWhen, mode } = options;
  if (onCompleteOnly && onFailureOnly) {
    throw new Error(
      '"onCompletion" has both "onCompleteOnly" and "onFailureOnly". Keep one, or neither for both.',
    );
  }
  const holds = onWhen && (await context.predicate(onWhen.expression));
  const rewind = rewinder(options, context);
  const run = await context.steps(options.steps);

  const complete = async (exchange: Exchange, failure: Error | undefined): Promise<void> => {
    if (failure ? onCompleteOnly : onFailureOnly) return;
    // The transaction is over by now, and so is the unit of work.
    const copy = Object.assign(exchange.copy(), { completions: [], transaction: undefined });
    copy.properties.set(COMPLETING, true);
    if (failure) copy.properties.set(CAUGHT, failure);
    try {
      if (holds && !holds(copy)) return;
      rewind?.(copy, exchange);
      await runUnitOfWork(copy, run);
      if (mode === 'BeforeConsumer') Object.assign(exchange, { body: copy.body, headers: copy.headers });
    } catch (error) {
      context.log.warn(
        `An onCompletion of route ${exchange.fromRouteId} failed: ${messageOf(error)}`,
        fieldsAbout(exchange),
      );
    }
  };
  return (route) => (exchange) => {
    if (!exchange.properties.has(COMPLETING))
      exchange.completions.push((failure) => complete(exchange, failure));
    return route(exchange);
  };
}
