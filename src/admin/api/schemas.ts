// What the admin API takes. Objects are strict: a misspelt filter must not quietly select everything.
import { z } from 'zod';
import { phrase } from '../../environment/schema-words.js';
import { KEPT_HOURS } from '../../ledger/message-counts.js';
import { COUNTED } from '../../ledger/queries/attention.js';
import { RESULTS } from '../../ledger/queries/intake.js';
import { STATES } from '../../ledger/queries/operations.js';
import { CHANNEL_NAME } from '../../ledger/rules.js';
import { words, type Words } from '../../message/words.js';

const ROW_ID = /^[1-9]\d{0,17}$/;

export const id = z
  .string()
  .regex(
    ROW_ID,
    phrase(
      'must be a whole number from 1, of up to 18 digits',
      'debe ser un número entero desde 1, de hasta 18 dígitos',
    ),
  );

/** An order, a moment or a route. */
export const name = z
  .string()
  .regex(
    /^[^\p{Cc}\p{Cs}]{1,200}$/u,
    phrase('must be 1 to 200 printable characters', 'debe tener de 1 a 200 caracteres imprimibles'),
  );

export const ledger = name.optional().describe("The name of a ledger's bean. Optional where there is one.");

export const channelName = z
  .string()
  .regex(
    CHANNEL_NAME,
    phrase(
      'must be 1 to 60 letters, digits, ".", "_" or "-"',
      'debe tener de 1 a 60 letras, dígitos, ".", "_" o "-"',
    ),
  );

function requiredText(longest: number, meaning: Words): z.ZodString {
  const needed = phrase(`must say ${meaning.en}, as text`, `debe decir ${meaning.es}, como texto`);
  return z
    .string(needed)
    .trim()
    .min(1, needed)
    .max(
      longest,
      phrase(`must be at most ${longest} characters`, `debe tener como máximo ${longest} caracteres`),
    )
    .refine(
      (text) => !text.includes('\0') && !/\p{Cs}/u.test(text),
      phrase('may hold no NUL or lone surrogate', 'no puede contener NUL ni un sustituto Unicode suelto'),
    )
    .describe(`Says ${meaning.en}.`);
}

const by = requiredText(200, words('who decides', 'quién decide')).describe(
  'Says who decides. Only ADMIN_TOKEN needs it: for anyone else it is their name, whatever they send.',
);
const reason = requiredText(2000, words('why', 'por qué'));

export const author = z.strictObject({ by, reason });

export const optionalAuthor = z.strictObject({ by: by.default('admin'), reason: reason.optional() });

export const trigger = optionalAuthor.extend({
  body: z.unknown().optional().describe('The message. Anything but text is given to the route as JSON text.'),
  headers: z.record(z.string(), z.unknown()).optional(),
  variables: z.record(z.string(), z.unknown()).optional(),
  ifIdle: z.boolean().default(false).describe('Refuses while an earlier trigger of it runs on this replica.'),
});

const revision = z.int().min(1).optional();

export const skip = author.extend({
  revision: revision.describe("The operation's revision that the person saw. 409 if it has changed."),
});

export const retry = skip.extend({
  inSequence: z
    .boolean()
    .default(false)
    .describe('Refuses an operation that later moments have left before.'),
  again: z.boolean().default(false).describe('Allows an accepted operation, which is sent as a new round.'),
});

export const waiver = author.extend({
  ifAwaited: z.boolean().default(false).describe('Refuses a moment that no parked operation waits for.'),
});

export const move = author.extend({
  to: channelName.describe('The channel that takes over the work.'),
  sucesor: channelName
    .nullable()
    .optional()
    .describe('The `sucesor` that the person saw. 409 if it has another.'),
});

export const resolution = author.extend({
  decision: z.enum(['keep', 'replace']),
  revision: revision.describe('The stored revision that the person saw. 409 if it has changed.'),
});

export function upTo(fallback: number, most: number): z.ZodDefault<z.ZodCoercedNumber> {
  const range = phrase(
    `must be a whole number from 1 to ${most}`,
    `debe ser un número entero de 1 a ${most}`,
  );
  return z.coerce.number(range).int(range).min(1, range).max(most, range).default(fallback);
}

export const anyCursor = phrase(
  'must be the "next" of an earlier page',
  'debe ser el "next" de una página anterior',
);

export const paging = z.strictObject({
  cursor: z.string().regex(ROW_ID, anyCursor).optional(),
  limit: upTo(100, 1000),
});

const stateList = z.array(z.enum(STATES)).min(1).max(STATES.length);
const anyOf = (words: readonly string[]): string =>
  phrase(
    `must be one or more of ${words.join(', ')}, with commas between`,
    `debe ser uno o más de ${words.join(', ')}, separados por comas`,
  );
const anyStates = anyOf(STATES);

export function commaList<Word extends string>(words: readonly Word[]): z.ZodType<Word[], string> {
  const one = `(?:${words.join('|')})`;
  return z
    .string(anyOf(words))
    .regex(new RegExp(`^${one}(?:,${one})*$`), anyOf(words))
    .transform((list) => words.filter((word) => list.split(',').includes(word)));
}

const states = commaList(STATES).describe('One state, or several with commas between.');

const anyTime = phrase(
  'must be a time with its zone, such as 2026-02-03T09:00:00Z (in a URL, "+" is %2B), or a day in UTC',
  'debe ser una hora con su zona, como 2026-02-03T09:00:00Z (en una URL, "+" es %2B), o un día en UTC',
);

// PostgreSQL has no year 0 and takes fewer offsets than ISO does, so it is given UTC.
export const time = z
  .union([z.iso.datetime({ offset: true, error: anyTime }), z.iso.date(anyTime)], anyTime)
  .transform((text) => new Date(text).toJSON())
  .refine((utc) => /^[1-9]\d{3}-/.test(utc), anyTime);

const period = {
  since: time.optional().describe('At this time or later.'),
  until: time.optional().describe('Before this time.'),
};

const searchText = z
  .string(phrase('must be the text to look for', 'debe ser el texto que se busca'))
  .regex(
    /^[^\p{Cc}\p{Cs}]{1,1000}$/u,
    phrase('must be 1 to 1,000 printable characters', 'debe tener de 1 a 1000 caracteres imprimibles'),
  )
  .describe(
    "An order's id, a key, a correlation id or the whole value of a `search` field, in any letter case.",
  );

export const searchQuery = paging
  .extend({
    q: searchText.optional(),
    attention: z
      .literal('sin_orden')
      .optional()
      .describe("In place of `q`: those that this figure of the overview's `atencion` counts."),
    cursor: name.optional(),
    ledger,
  })
  .refine(({ q, attention }) => (q === undefined) !== (attention === undefined), {
    path: ['q'],
    error: phrase(
      'must be the text to look for, unless "attention" is given',
      'debe ser el texto que se busca, salvo que se dé "attention"',
    ),
  });

const operationFilter = z.strictObject({
  state: states.optional(),
  channel: channelName.optional(),
  orden: name.optional(),
  q: searchText.optional(),
  since: time.optional().describe('Owed at this time or later.'),
  until: time.optional().describe('Owed before this time.'),
});

export const countQuery = operationFilter.extend({
  attention: z
    .enum(COUNTED)
    .optional()
    .describe("Only those that this figure of the overview's `atencion` counts."),
  ledger,
});

export const operationQuery = paging.extend(countQuery.shape);

export const operationIdsQuery = operationQuery.extend({ limit: upTo(1000, 10_000) });

export const decisionQuery = paging.extend({
  ledger: ledger.describe("Only the decisions in this ledger, by its bean's name."),
  action: name.optional().describe('An `accion`, such as skip.'),
  by: name.optional().describe('Who decided, as `quien` has it.'),
  orden: name.optional(),
  moment: name.optional(),
  channel: channelName.optional(),
  ...period,
  grouped: z
    .enum(['true', 'false'])
    .transform((word) => word === 'true')
    .optional()
    .describe('Lists a bulk action or a replay as one row, unless `orden` or `group` is given.'),
  group: id.optional().describe('Only the rows that have this `grupo`.'),
});

const selection = operationFilter.extend({
  state: z.union([states, stateList], anyStates).optional(),
  ids: z
    .array(z.union([z.int().min(1), id.max(15).transform(Number)]))
    .min(1)
    .max(1000)
    .optional(),
});

export const earlierGroup = z
  .int()
  .min(1)
  .nullish()
  .transform((group) => group ?? undefined)
  .describe('The `group` that the call before answered.');

export const bulk = author
  .extend({
    ...selection.shape,
    cursor: paging.shape.cursor,
    group: earlierGroup,
  })
  .refine(
    ({ ids, state }) => (ids ?? state) !== undefined,
    phrase(
      'must choose operations, by "ids" or by "state"',
      'debe elegir operaciones, por "ids" o por "state"',
    ),
  );

export const bulkRetry = bulk.safeExtend({ again: retry.shape.again, inSequence: retry.shape.inSequence });

export const replay = selection
  .extend({
    by: by.optional(),
    reason: reason.optional(),
    dryRun: z.boolean().default(false).describe('Only shows what would go. It needs no `by` or `reason`.'),
    also: z
      .array(z.enum(['unknown', 'same']))
      .max(2)
      .optional()
      .describe('Sends those with these verdicts too.'),
    history: z
      .boolean()
      .optional()
      .describe('Whether `channel` gets the chosen orders that it lacks. Unset: if it is new to them.'),
    asOf: time.optional().describe("A dry run's `asOf`. What has become owed since is left out."),
    cursor: name.optional().describe("The `next` of a dry run's page."),
    limit: z.int().min(1).max(1000).optional().describe("The most orders in a dry run's page. Default: 200."),
  })
  .superRefine(
    (
      { dryRun, by, reason, cursor, limit, history, channel, state, ids, orden, q, since, until },
      context,
    ) => {
      const refuse = (message: string, ...path: string[]): void =>
        context.addIssue({ code: 'custom', message, path });
      if (history && (channel === undefined || (state ?? ids) !== undefined))
        refuse(
          phrase(
            'needs "channel", and cannot go with "state" or "ids"',
            'necesita "channel", y no puede ir con "state" ni con "ids"',
          ),
          'history',
        );
      if (dryRun) return;
      if (by === undefined)
        refuse(phrase('must say who decides, as text', 'debe decir quién decide, como texto'), 'by');
      if (reason === undefined)
        refuse(phrase('must say why, as text', 'debe decir por qué, como texto'), 'reason');
      if ((cursor ?? limit) !== undefined)
        refuse(
          phrase(
            'may have "cursor" and "limit" only in a dry run: a replay covers its whole selection',
            'solo puede llevar "cursor" y "limit" en un ensayo: un reenvío abarca toda su selección',
          ),
        );
      if ((channel ?? state ?? ids ?? orden ?? q ?? since ?? until) === undefined)
        refuse(
          phrase(
            'must choose operations, by "channel", "since", "until", "state", "orden", "q" or "ids"',
            'debe elegir operaciones, por "channel", "since", "until", "state", "orden", "q" o "ids"',
          ),
        );
    },
  );

export const ledgerQuery = z.strictObject({ ledger });

export const replayQuery = paging.extend({ limit: upTo(20, 100), ledger });

export const overviewQuery = z.strictObject({ hours: upTo(24, KEPT_HOURS), ledger });

export const intakeQuery = paging.extend({
  result: commaList(RESULTS).describe('One result, or several with commas between.').optional(),
  door: name.optional().describe("The door's path, such as /ordenes."),
  q: name.optional().describe("An event's whole id, or a refusal's correlation id."),
  ...period,
});

export const conflictQuery = paging.extend({
  state: z.enum(['open', 'resolved', 'all']).default('open'),
  // Pages are smaller here, since each conflict carries two whole bodies.
  limit: upTo(50, 100),
  ledger,
});
