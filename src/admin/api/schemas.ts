// What the admin API takes. Objects are strict: a misspelt filter must not quietly select everything.
import { z } from 'zod';
import { KEPT_HOURS } from '../../ledger/message-counts.js';
import { RESULTS } from '../../ledger/queries/intake.js';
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

function upTo(usual: number, most: number): z.ZodDefault<z.ZodCoercedNumber> {
  const range = `must be a whole number from 1 to ${most}`;
  return z.coerce.number(range).int(range).min(1, range).max(most, range).default(usual);
}

export const paging = z.strictObject({
  cursor: z.string().regex(ROW_ID, 'must be the "next" of an earlier page').optional(),
  limit: upTo(100, 1000),
});

const stateList = z.array(z.enum(STATES)).min(1).max(STATES.length);
const oneState = `(?:${STATES.join('|')})`;
const anyStates = `must be one or more of ${STATES.join(', ')}, with commas between`;

const states = z
  .string(anyStates)
  .regex(new RegExp(`^${oneState}(?:,${oneState})*$`), anyStates)
  .transform((list) => STATES.filter((state) => list.split(',').includes(state)))
  .describe('One state, or several with commas between.');

const anyTime =
  'must be a time with its zone, such as 2026-02-03T09:00:00Z (in a URL, "+" is %2B), or a day in UTC';

// PostgreSQL has no year 0 and takes fewer offsets than ISO does, so it is given UTC.
const time = z
  .union([z.iso.datetime({ offset: true, error: anyTime }), z.iso.date(anyTime)], anyTime)
  .transform((text) => new Date(text).toJSON())
  .refine((utc) => /^[1-9]\d{3}-/.test(utc), anyTime);

export const operationFilter = z.strictObject({
  state: states.optional(),
  channel: channelName.optional(),
  orden: name.optional(),
  since: time.optional().describe('Owed at this time or later.'),
  until: time.optional().describe('Owed before this time.'),
});

export const operationQuery = paging.extend(operationFilter.shape);

export const bulk = author
  .extend({
    ...operationFilter.shape,
    state: z.union([states, stateList], anyStates).optional(),
    ids: z
      .array(z.union([z.int().min(1), id.max(15).transform(Number)]))
      .min(1)
      .max(1000)
      .optional(),
    cursor: paging.shape.cursor,
  })
  .refine(({ ids, state }) => (ids ?? state) !== undefined, 'must choose operations, by "ids" or by "state"');

export const bulkRetry = bulk.safeExtend({ again: retry.shape.again });

export const overviewQuery = z.strictObject({ hours: upTo(24, KEPT_HOURS) });

export const intakeQuery = paging.extend({
  result: z.enum(RESULTS).optional(),
  door: name.optional().describe("The door's path, such as /ordenes."),
});

export const conflictQuery = paging.extend({
  state: z.enum(['open', 'resolved', 'all']).default('open'),
  // Each carries two whole bodies.
  limit: upTo(50, 100),
});
