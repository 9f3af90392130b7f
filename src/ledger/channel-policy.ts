import { z } from 'zod';
import { duration, flag, integer, parseDuration, text, textList } from '../engine/options.js';
import type { SettingValues } from '../engine/settings.js';
import { CHANNEL_NAME } from './rules.js';

/** Milliseconds between attempts, for `10` (a second), `100/m` or `5/10s`. */
function spacingOf(rate: string): number {
  const [, count = '', period = 's'] = /^(\d+(?:\.\d+)?)\s*(?:\/\s*(.+))?$/.exec(rate.trim()) ?? [];
  return (parseDuration(/^\d/.test(period) ? period : `1${period}`) ?? NaN) / Number(count);
}

export const channelOptions = z.strictObject({
  name: text()
    .regex(CHANNEL_NAME, 'must be letters, digits, ".", "_" or "-"')
    .describe('As it appears in `canales`.'),
  moments: textList()
    .optional()
    .describe('The kinds it is owed. Others make no operation and block nothing.'),
  awaitAck: flag().default(false).describe('A moment is through only once confirmed, as by a 997.'),
  concurrency: integer(1, 1000).optional().describe('Attempts at once over all replicas. Unset: 32 on each.'),
  rate: text()
    .transform(spacingOf)
    .refine((ms) => Number.isFinite(ms) && ms > 0, 'must be attempts a second, or such as 100/m')
    .optional()
    .describe('Attempts a second over all replicas, or such as `100/m`.'),
  timeout: duration(1).default(60_000).describe('The deadline of one attempt.'),
  retryDelay: duration(1).optional().describe('The first wait. Default: RETRY_DELAY_MS.'),
  retryMaxDelay: duration(1)
    .optional()
    .describe('The longest wait, even under Retry-After. Default: RETRY_MAX_DELAY_MS.'),
  retryAttempts: integer(1)
    .optional()
    .describe('Attempts before a person is called. Default: RETRY_ATTEMPTS.'),
  breakerFailures: integer(0)
    .default(10)
    .describe('Orders in a row whose first attempt fails that open the breaker; 0 for none.'),
  breakerCooldown: duration(1)
    .optional()
    .describe('The wait between probes while open. Default: `retryDelay`.'),
});

export interface RetryPolicy {
  delayMs: number;
  maxDelayMs: number;
  attempts: number;
}

export interface ChannelPolicy {
  name: string;
  moments: string[] | undefined;
  awaitAck: boolean;
  concurrency: number | undefined;
  spacingMs: number | undefined;
  timeoutMs: number;
  retry: RetryPolicy;
  breaker: { failures: number; cooldownMs: number };
}

export function policyOf(options: z.output<typeof channelOptions>, settings: SettingValues): ChannelPolicy {
  const delayMs = options.retryDelay ?? settings.RETRY_DELAY_MS;
  return {
    name: options.name,
    moments: options.moments,
    awaitAck: options.awaitAck,
    concurrency: options.concurrency,
    spacingMs: options.rate,
    timeoutMs: options.timeout,
    retry: {
      delayMs,
      maxDelayMs: options.retryMaxDelay ?? settings.RETRY_MAX_DELAY_MS,
      attempts: options.retryAttempts ?? settings.RETRY_ATTEMPTS,
    },
    breaker: { failures: options.breakerFailures, cooldownMs: options.breakerCooldown ?? delayMs },
  };
}
