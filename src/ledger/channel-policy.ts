import { z } from 'zod';
import { duration, flag, integer, parseDuration, text, textList } from '../environment/options.js';
import { phrase } from '../environment/schema-words.js';
import type { SettingValues } from '../environment/settings.js';
import { CHANNEL_NAME, ledgerOption, momentsIn } from './rules.js';

/** Milliseconds between attempts, for `10` (a second), `100/m` or `5/10s`. */
function spacingOf(rate: string): number {
  const [, count = '', period = 's'] = /^(\d+(?:\.\d+)?)\s*(?:\/\s*(.+))?$/.exec(rate.trim()) ?? [];
  return (parseDuration(/^\d/.test(period) ? period : `1${period}`) ?? NaN) / Number(count);
}

const MAX_BATCH_SIZE = 10_000;
const MAX_BATCH_BYTES = 16 * 1024 ** 2;
const DEFAULT_BATCH_WAIT_MS = 1_000;

export const retryShape = {
  retryDelay: duration(1)
    .optional()
    .describe(
      'The wait before the first retry. Each later wait is twice as long. Default: the setting RETRY_DELAY_MS.',
    ),
  retryMaxDelay: duration(1)
    .optional()
    .describe(
      'The longest wait between retries, even if a Retry-After header asks for more. Default: the setting RETRY_MAX_DELAY_MS.',
    ),
  retryAttempts: integer(1)
    .optional()
    .describe(
      'The most attempts to make. After the last, the message waits for an operator to decide. Default: the setting RETRY_ATTEMPTS.',
    ),
};

export type RetryOptions = z.output<z.ZodObject<typeof retryShape>>;

export const channelOptions = z.strictObject({
  name: text()
    .regex(
      CHANNEL_NAME,
      phrase('must be letters, digits, ".", "_" or "-"', 'debe llevar solo letras, dígitos, ".", "_" o "-"'),
    )
    .describe("The channel's name. An order lists the channels that it goes to in the variable `canales`."),
  moments: textList()
    .optional()
    .describe(
      'The kinds of moment (event) that this channel receives. Default: all. Other kinds are not delivered to it, and hold nothing up.',
    ),
  events: textList().optional().describe('Another name for `moments`.'),
  ledger: ledgerOption,
  awaitAck: flag()
    .default(false)
    .describe(
      'Whether a delivery is complete only when the destination acknowledges it, as with an X12 997. The moments that must follow it wait until then.',
    ),
  strictOrder: flag()
    .default(false)
    .describe(
      'Whether a moment that is rejected, out of attempts or awaiting its acknowledgement holds up all the later moments of its order. If false, it holds up only those that must follow it.',
    ),
  batchSize: integer(1, MAX_BATCH_SIZE)
    .optional()
    .describe(
      'Turns batching on: the route runs once for up to this many deliveries, with the list of their bodies. Default: 10000, if only `batchWait` is set.',
    ),
  batchWait: duration(0)
    .optional()
    .describe(
      'Turns batching on: how long a delivery waits for its batch to fill. Default: 1s, if only `batchSize` is set.',
    ),
  concurrency: integer(1, 1000)
    .optional()
    .describe('The most attempts that run at once, over all replicas. If unset, each replica runs up to 32.'),
  rate: text()
    .transform(spacingOf)
    .refine(
      (ms) => Number.isFinite(ms) && ms > 0,
      phrase(
        'must be attempts a second, or such as 100/m',
        'debe ser intentos por segundo, o algo como 100/m',
      ),
    )
    .optional()
    .describe(
      'The most attempts per second, over all replicas. For another period, write a rate such as `100/m`.',
    ),
  timeout: duration(1)
    .default(60_000)
    .describe('The time limit for one attempt, in milliseconds. An attempt that exceeds it is retried.'),
  ...retryShape,
  breakerFailures: integer(0)
    .default(10)
    .describe(
      'The circuit breaker opens when the first attempts of this many orders fail in a row on one replica. 0 turns the breaker off.',
    ),
  breakerCooldown: duration(1)
    .optional()
    .describe(
      'While the circuit breaker is open, how often one delivery is tried as a probe. Default: `retryDelay`.',
    ),
});

export interface RetryPolicy {
  delayMs: number;
  maxDelayMs: number;
  attempts: number;
}

export interface BatchPolicy {
  size: number;
  waitMs: number;
  /** The most that the list of bodies may take. */
  bytes: number;
}

export interface ChannelPolicy {
  name: string;
  moments: string[] | undefined;
  awaitAck: boolean;
  strictOrder: boolean;
  concurrency: number | undefined;
  spacingMs: number | undefined;
  timeoutMs: number;
  retry: RetryPolicy;
  breaker: { failures: number; cooldownMs: number };
  /** Undefined if each operation goes by itself. */
  batch: BatchPolicy | undefined;
}

function batchPolicyOf({ batchSize, batchWait }: z.output<typeof channelOptions>): BatchPolicy | undefined {
  if (batchSize === undefined && batchWait === undefined) return undefined;
  return {
    size: batchSize ?? MAX_BATCH_SIZE,
    waitMs: batchWait ?? DEFAULT_BATCH_WAIT_MS,
    bytes: MAX_BATCH_BYTES,
  };
}

export function retryPolicyOf(options: RetryOptions, settings: SettingValues): RetryPolicy {
  return {
    delayMs: options.retryDelay ?? settings.RETRY_DELAY_MS,
    maxDelayMs: options.retryMaxDelay ?? settings.RETRY_MAX_DELAY_MS,
    attempts: options.retryAttempts ?? settings.RETRY_ATTEMPTS,
  };
}

export function policyOf(options: z.output<typeof channelOptions>, settings: SettingValues): ChannelPolicy {
  const retry = retryPolicyOf(options, settings);
  return {
    name: options.name,
    moments: momentsIn(options),
    awaitAck: options.awaitAck,
    strictOrder: options.strictOrder,
    concurrency: options.concurrency,
    spacingMs: options.rate,
    timeoutMs: options.timeout,
    retry,
    breaker: { failures: options.breakerFailures, cooldownMs: options.breakerCooldown ?? retry.delayMs },
    batch: batchPolicyOf(options),
  };
}
