import { z } from 'zod';
import { decimal, duration, flag, integer, noEffectText, oneOf, splitList, text } from '../options.js';

const level = oneOf('TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'OFF');
const WITHOUT_EFFECT = splitList(`id, asyncDelayedRedelivery, allowRedeliveryWhileStopping, logStackTrace,
  logRetryStackTrace, logNewException, logExhausted, logExhaustedMessageHistory, logExhaustedMessageBody,
  retryAttemptedLogInterval, exchangeFormatterRef`);

/** No option has a default here, because a clause's policy is laid over its error handler's. */
export const redeliveryOptions = z
  .strictObject({
    maximumRedeliveries: integer().describe(
      'How often the failed step is repeated: 0 unless said, -1 for ever.',
    ),
    redeliveryDelay: duration(0).describe('The first wait: 1 s unless said.'),
    maximumRedeliveryDelay: duration().describe('The longest wait: 60 s unless said.'),
    useExponentialBackOff: flag().describe('Whether each wait is longer than the last.'),
    backOffMultiplier: decimal().describe('By how much: 2 unless said.'),
    useCollisionAvoidance: flag().describe('Whether waits vary at random.'),
    collisionAvoidanceFactor: decimal().describe('By what share: 0.15 unless said.'),
    delayPattern: text()
      .regex(/^\s*\d+:\d+\s*(;\s*\d+:\d+\s*)*;?$/, 'must be like 1:1000;5:10000')
      .describe(
        'Waits by attempt, in place of the others: `1:1000;5:10000` is 1 s, and 10 s from the fifth.',
      ),
    disableRedelivery: flag().describe('Whether nothing is repeated, whatever the maximum.'),
    logRetryAttempted: flag().describe('Whether each repeat is logged: true unless said.'),
    retryAttemptedLogLevel: level.describe('At what level: DEBUG unless said.'),
    logHandled: flag().describe('Whether a handled failure is logged.'),
    logContinued: flag().describe('Whether a continued failure is logged.'),
    retriesExhaustedLogLevel: level.describe('At what level: ERROR unless said.'),
  })
  .extend(Object.fromEntries(WITHOUT_EFFECT.map((name) => [name, noEffectText()])) as object)
  .partial();

export type RedeliveryPolicy = z.output<typeof redeliveryOptions>;

/** Infinity for a policy that never gives up. */
export function maximumOf({ maximumRedeliveries = 0, disableRedelivery }: RedeliveryPolicy): number {
  if (disableRedelivery) return 0;
  return maximumRedeliveries < 0 ? Infinity : maximumRedeliveries;
}

/** The wait before each repeat, counted from 1. */
export function delaysOf(policy: RedeliveryPolicy, random = Math.random): (attempt: number) => number {
  const { redeliveryDelay = 1000, maximumRedeliveryDelay = 60_000, backOffMultiplier = 2 } = policy;
  if (policy.delayPattern !== undefined) {
    const groups = [...policy.delayPattern.matchAll(/(\d+):(\d+)/g)];
    return (attempt) => Number(groups.findLast(([, from]) => Number(from) <= attempt)?.[2] ?? 0);
  }
  const growth = policy.useExponentialBackOff ? Math.max(backOffMultiplier, 1) : 1;
  const spread = policy.useCollisionAvoidance ? (policy.collisionAvoidanceFactor ?? 0.15) : 0;
  const longest = maximumRedeliveryDelay > 0 ? maximumRedeliveryDelay : Infinity;
  return (attempt) => {
    const wait =
      redeliveryDelay && redeliveryDelay * growth ** (attempt - 1) * (1 + spread * (2 * random() - 1));
    return Math.round(Math.min(wait, longest));
  };
}

/** About 24 days. Node fires a longer timer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits, unless one of the signals aborts first. Even no wait lets other work run. */
export function pause(milliseconds: number, signals: (AbortSignal | undefined)[]): Promise<void> {
  return new Promise((resolve) => {
    if (signals.some((signal) => signal?.aborted)) return resolve();
    const end = (): void => {
      clearTimeout(timer);
      for (const signal of signals) signal?.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, Math.min(milliseconds, LONGEST_TIMER_MS));
    for (const signal of signals) signal?.addEventListener('abort', end);
  });
}
