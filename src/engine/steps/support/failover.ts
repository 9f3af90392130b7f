import { z } from 'zod';
import { flag, integer, noEffectSince } from '../../../environment/options.js';
import { sleep } from '../../../environment/timers.js';
import { asError, isOrIsCausedBy } from '../../../message/errors.js';
import type { Exchange, Processor } from '../../../message/exchange.js';
import { javaClassName } from '../../model/error-options.js';
import { copyResults } from './copies.js';
import { isolatedCopy } from './members.js';

/** Camel goes round without a pause, which would flood servers that refuse at once. */
const PAUSE_BETWEEN_ROUNDS_MS = 100;

export const inheritErrorHandler = flag()
  .optional()
  .describe(
    noEffectSince(
      "as in Camel's YAML, the route's error handler gets each step's failure first.",
      'como en el YAML de Camel, el manejador de errores de la ruta recibe primero el fallo de cada paso.',
    ),
  )
  .meta({ alreadySo: 'true' });

export const failoverShape = {
  exception: z
    .array(javaClassName())
    .default([])
    .describe('The Java exception classes that make it try the next step. Default: any failure.'),
  roundRobin: flag()
    .default(false)
    .describe('Whether each message starts at the next step, and goes on from the last one to the first.'),
  sticky: flag().default(false).describe('Whether each message starts at the step that last worked.'),
  maximumFailoverAttempts: integer(-1)
    .default(-1)
    .describe('How many further steps are tried. With -1 and `roundRobin`, it goes round until one works.'),
  inheritErrorHandler,
};
type FailoverOptions = z.output<z.ZodObject<typeof failoverShape>>;

export function failover(
  branches: readonly Processor[],
  { exception, roundRobin, sticky, maximumFailoverAttempts }: FailoverOptions,
  stopping: AbortSignal,
): Processor {
  const count = branches.length;
  let lastTried = -1;
  let lastGood = 0;

  function mayGoOn(error: Error, { signal }: Exchange, index: number, tries: number): boolean {
    if (signal?.aborted || (exception.length > 0 && !isOrIsCausedBy(error, exception))) return false;
    if (maximumFailoverAttempts >= 0 && tries > maximumFailoverAttempts) return false;
    // A stop waits for the message, so it must not go round for ever.
    return roundRobin ? !(stopping.aborted && tries >= count) : index + 1 < count;
  }

  return async (exchange) => {
    let index = sticky ? lastGood : roundRobin ? (lastTried + 1) % count : 0;
    for (let tries = 1; ; tries++) {
      lastTried = index;
      const copy = isolatedCopy(exchange);
      try {
        await branches[index]?.(copy);
        lastGood = index;
        return copyResults(exchange, copy);
      } catch (error) {
        if (!mayGoOn(asError(error), exchange, index, tries)) {
          copyResults(exchange, copy);
          throw error;
        }
      }
      if (tries % count === 0) await sleep(PAUSE_BETWEEN_ROUNDS_MS, stopping);
      exchange.signal?.throwIfAborted();
      index = (index + 1) % count;
    }
  };
}
