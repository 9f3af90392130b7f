// What the endpoints about partners take.
import { z } from 'zod';
import {
  ANSWER_STATES,
  INTERCHANGE_STATES,
  RECEIVED_STATES,
  SENT_STATES,
} from '../../../edi/queries/states.js';
import { SET_REMEDIES, SET_STATES, type SetState } from '../../../edi/queries/states.js';
import { phrase } from '../../../environment/schema-words.js';
import { anyCursor, author, commaList, earlierGroup, id, name, paging, time, upTo } from '../schemas.js';

export const ID = { schema: id };
export const NAME = { schema: name };
export const PAGING = { schema: paging };

const set = name.optional().describe("A set's id, such as 204 or 997.");

export const fileQuery = z.strictObject({
  direction: z.enum(['in', 'out']).optional(),
  set,
  state: z
    .enum([...RECEIVED_STATES, ...SENT_STATES])
    .optional()
    .describe("A sent file's state; or that of a received file, or of any interchange or set in it."),
  q: name
    .optional()
    .describe("The start of a file's name, in any letter case, or an interchange's control number."),
  cursor: z
    .string()
    .regex(/^\d{1,18}-\d{1,18}$/, anyCursor)
    .optional(),
  limit: upTo(50, 200),
});

const setFilter = z.strictObject({
  state: commaList(SET_STATES).optional().describe('One state, or several with commas between.'),
  set,
  file: id.optional().describe('Only those of this received file.'),
  until: time.optional().describe('Only those that took their state before this time.'),
});

export const setCountQuery = setFilter.extend({
  attention: z
    .stringbool({
      truthy: ['true'],
      falsy: ['false'],
      error: phrase('must be true or false', 'debe ser true o false'),
    })
    .optional()
    .describe('Only those that need a person.'),
});

export const setQuery = setCountQuery.extend({ ...paging.shape, limit: upTo(100, 500) });

const bulk = author.extend({
  ...setFilter.shape,
  attention: z.boolean().optional().describe('Only those that need a person.'),
  cursor: paging.shape.cursor,
  group: earlierGroup,
});

const chosen = (states: readonly SetState[]): z.ZodType<SetState[], string> =>
  commaList(states).describe('The states to choose, with commas between.');

export const bulkRetry = bulk.extend({ state: chosen(SET_REMEDIES.retry) });
export const bulkSkip = bulk.extend({ state: chosen(SET_REMEDIES.skip) });

const SEEN = 'The state that the person saw, or several with commas between. 409 if it has another.';

export const onSet = author.extend({ state: commaList(SET_STATES).optional().describe(SEEN) });
export const onInterchange = author.extend({
  state: commaList(INTERCHANGE_STATES).optional().describe(SEEN),
});
export const onAnswer = author.extend({ state: commaList(ANSWER_STATES).optional().describe(SEEN) });

export const segmentQuery = z.strictObject({
  cursor: paging.shape.cursor.describe('The page begins after the segment with this number.'),
  limit: upTo(200, 1000),
});

export const reveal = author.extend(segmentQuery.shape);

export type SegmentQuery = z.output<typeof segmentQuery>;
export type RevealRequest = z.output<typeof reveal>;
