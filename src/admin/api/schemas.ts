// What the admin API takes. Objects are strict: a misspelt filter must not quietly select everything.
import { z } from 'zod';
import { STATES } from '../../ledger/queries/operations.js';
import { CHANNEL_NAME } from '../../ledger/rules.js';

const ROW_ID = /^[1-9]\d{0,17}$/;

export const id = z.string().regex(ROW_ID, 'must be a whole number from 1, of up to 18 digits');

/** An order, a moment or a route. */
export const name = z.string().regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u, 'must be 1 to 200 printable characters');

export const channelName = z.string().regex(CHANNEL_NAME, 'must be 1 to 60 letters, digits, ".", "_" or "-"');

function words(longest: number, meaning: string): z.ZodString {
  const needed = `must say ${meaning}, as text`;
  return z
    .string(needed)
    .trim()
    .min(1, needed)
    .max(longest, `must be at most ${longest} characters`)
    .refine((text) => !text.includes('\0') && !/\p{Cs}/u.test(text), 'may hold no NUL or lone surrogate')
    .describe(`Says ${meaning}.`);
}

const by = words(200, 'who decides');
const reason = words(2000, 'why');

export const author = z.strictObject({ by, reason });

export const optionalAuthor = z.strictObject({ by: by.default('admin'), reason: reason.optional() });

export const trigger = optionalAuthor.extend({
  body: z.unknown().optional().describe('The message. Anything but text is given to the route as JSON text.'),
  headers: z.record(z.string(), z.unknown()).optional(),
  variables: z.record(z.string(), z.unknown()).optional(),
});

export const retry = author.extend({
  again: z.boolean().default(false).describe('Allows an accepted operation, which is sent as a new round.'),
});

export const resolution = author.extend({ decision: z.enum(['keep', 'replace']) });

function limit(usual: number, most: number): z.ZodDefault<z.ZodCoercedNumber> {
  const range = `must be a whole number from 1 to ${most}`;
  return z.coerce.number(range).int(range).min(1, range).max(most, range).default(usual);
}

export const paging = z.strictObject({
  cursor: z.string().regex(ROW_ID, 'must be the "next" of an earlier page').optional(),
  limit: limit(100, 1000),
});

export const operationQuery = paging.extend({
  state: z.enum(STATES).optional(),
  channel: channelName.optional(),
});

export const conflictQuery = paging.extend({
  state: z.enum(['open', 'resolved', 'all']).default('open'),
  // Each carries two whole bodies.
  limit: limit(50, 100),
});
