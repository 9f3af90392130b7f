import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../engine/definitions.js';
import type { Exchange } from '../engine/exchange.js';
import { jsonValueOf, stringifyJson } from '../engine/json.js';
import { duration, flag, text } from '../engine/options.js';
import { toText } from '../engine/values.js';
import { draftOf } from '../formats/x12/envelope.js';
import { attemptOf } from '../ledger/attempt.js';
import { acknowledgementConsumer, type EdiTools } from './acknowledgements/consumer.js';
import { Delivery } from './delivery.js';
import type { OutgoingFile, Sending } from './outbox.js';
import { Partner } from './partner.js';
import { Slots } from './slots.js';

const options = z.strictObject({
  partner: text().describe('The name of an `arriero.Partner` bean.'),
  set: text()
    .regex(/^\d{3}$/, 'must be three digits, such as 850')
    .optional()
    .describe('The id of the set, for a body with no ST segment.'),
  functionalId: text()
    .regex(/^[A-Z]{2}$/, 'must be two capital letters, such as PO')
    .optional()
    .describe("GS01, in place of the one that the set's id implies."),
  key: text()
    .optional()
    .describe('A Simple expression that tells apart sets of one id that an attempt sends in no fixed order.'),
  last: flag()
    .default(false)
    .describe('Nothing follows this send, so its 997 may confirm an operation whose attempt was cut short.'),

  delay: duration(1).optional().describe('In `from`: the wait between polls. Default: SWEEP_MS.'),
  quietTime: duration(1)
    .default(5_000)
    .describe(
      'In `from`: how long a file must stay the same before it is cleared away, or its fault reported.',
    ),
  move: text()
    .refine((folder) => !/^[./]*$/.test(folder), 'must name another folder')
    .optional()
    .describe(
      "In `from`: a folder, from the acknowledgements' own, for files that were read. Unset: they are removed.",
    ),
  noop: flag().default(false).describe('In `from`: leave the files where they are.'),
});

export function ediComponent(tools: EdiTools): ComponentDefinition {
  const { database } = tools;
  return defineComponent({
    name: 'edi',
    description:
      "Delivers an X12 set, given as a JSON list of segments, once; and reads the partner's 997s and TA1s.",
    path: ['partner'],
    role: 'worker',
    options,

    async consumer(given, route, context) {
      return acknowledgementConsumer(
        await context.bean(given.partner, Partner),
        given,
        route,
        context,
        tools,
      );
    },

    async producer({ partner: name, key, set, functionalId, last: isLast }, context) {
      const partner = await context.bean(name, Partner);
      await context.use(database);
      await context.use(partner);
      // The parts of a split may run in any order, so each counts its own sends.
      const keyOf =
        key === undefined
          ? (exchange: Exchange): unknown => exchange.properties.get('CamelSplitIndex')
          : await context.simple(key);

      function send(exchange: Exchange): Promise<OutgoingFile> {
        const deliver = (sending: Sending): Promise<OutgoingFile> =>
          new Delivery(sending, database, context.log, exchange.signal).run(exchange.noteSent);
        const draft = draftOf(jsonValueOf(exchange.body), { set, functionalId });
        const attempt = attemptOf(exchange);
        if (!attempt) return deliver({ partner, draft, orden: toText(exchange.variables.get('orden')) });
        return Slots.of(attempt).use(
          stringifyJson([partner.name, draft.id, toText(keyOf(exchange))]),
          () => stringifyJson(draft),
          (slot) => deliver({ partner, draft, orden: attempt.orden, owner: { attempt, slot, isLast } }),
        );
      }

      return async (exchange) => {
        const file = await send(exchange);
        exchange.variables.set('archivo', file.name).set('control', file.control);
      };
    },
  });
}
