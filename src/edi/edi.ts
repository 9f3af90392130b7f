import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../engine/definitions.js';
import type { Exchange } from '../engine/exchange.js';
import { jsonValueOf, stringifyJson } from '../engine/json.js';
import { text } from '../engine/options.js';
import { toText } from '../engine/values.js';
import { draftOf } from '../formats/x12/envelope.js';
import { attemptOf } from '../ledger/attempt.js';
import type { Database } from '../storage/database.js';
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
});

export function ediComponent(database: Database): ComponentDefinition {
  return defineComponent({
    name: 'edi',
    description: 'Wraps an X12 transaction set, given as a JSON list of segments, and delivers it once.',
    path: ['partner'],
    options,

    async producer({ partner: name, key, ...overrides }, context) {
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
          new Delivery(sending, database, context.log, exchange.signal).run();
        const draft = draftOf(jsonValueOf(exchange.body), overrides);
        const attempt = attemptOf(exchange);
        if (!attempt) return deliver({ partner, draft, orden: toText(exchange.variables.get('orden')) });
        return Slots.of(attempt).use(
          stringifyJson([partner.name, draft.id, toText(keyOf(exchange))]),
          () => stringifyJson(draft),
          (slot) => deliver({ partner, draft, orden: attempt.orden, owner: { attempt, slot } }),
        );
      }

      return async (exchange) => {
        const file = await send(exchange);
        exchange.variables.set('archivo', file.name).set('control', file.control);
      };
    },
  });
}
