import { z } from 'zod';
import { defineComponent, type BuildContext, type ComponentDefinition } from '../engine/definitions.js';
import { duration, flag, text, textList } from '../environment/options.js';
import { phrase } from '../environment/schema-words.js';
import { isAcknowledgement } from '../formats/x12/acknowledgements.js';
import { retryShape } from '../ledger/channel-policy.js';
import { coded } from '../message/coded.js';
import type { ValueMap } from '../message/values.js';
import { ediConsumer, type ConsumerTools } from './consumer.js';
import type { Partners } from './partners.js';
import { ediProducer } from './producer.js';

const sendingShape = {
  set: text()
    .regex(/^\d{3}$/, phrase('must be three digits, such as 850', 'debe tener tres dígitos, como 850'))
    .optional()
    .describe('The id of the X12 transaction set, such as `850`, for a body that does not name it.'),
  functionalId: text()
    .regex(
      /^[A-Z]{2}$/,
      phrase('must be two capital letters, such as PO', 'debe tener dos letras mayúsculas, como PO'),
    )
    .optional()
    .describe(
      'The functional identifier code (GS01), such as `PO`. Default: the code that belongs to the set.',
    ),
  key: text()
    .optional()
    .describe(
      'A Simple expression that identifies this send, so that a retry can match it to its earlier file. It is needed only when an attempt sends several sets of one kind, in no fixed order and with content that changes on a retry.',
    ),
  last: flag()
    .default(false)
    .describe(
      "Set it if the route does nothing after this send. The partner's 997 can then confirm the delivery even if the attempt was interrupted.",
    ),
};

const readingShape = {
  sets: textList()
    .refine(
      (sets) => sets.length > 0 && sets.every((set) => /^\d{3}$/.test(set)),
      phrase(
        'must list sets by their three digits, such as 204,850',
        'debe listar conjuntos por sus tres dígitos, como 204,850',
      ),
    )
    .refine(
      (sets) => !sets.some(isAcknowledgement),
      phrase(
        'cannot list a 997 or a 999. The route with no "sets" gets those',
        'no puede listar un 997 ni un 999. Esos los recibe la ruta sin "sets"',
      ),
    )
    .optional()
    .describe(
      "In `from`: the transaction sets that the route receives, such as `204,850`. If unset, it receives the partner's acknowledgements instead.",
    ),
  strictOrder: flag()
    .optional()
    .describe(
      'With `sets`: whether a set that is being retried, or waits for a person, holds up those after it.',
    ),
  ...retryShape,
  delay: duration(1).optional().describe('In `from`: the wait between polls. Default: SWEEP_MS.'),
  quietTime: duration(1)
    .optional()
    .describe(
      'In `from`: how long a file must stay unchanged before it is removed or moved, or an error in it is reported. Default: 5s.',
    ),
  move: text()
    .refine(
      (folder) => !/^[./]*$/.test(folder),
      phrase('must name another folder', 'debe nombrar otra carpeta'),
    )
    .optional()
    .describe(
      "In `from`: the folder, relative to the partner's `ackFolder`, to move files to once they are read. If unset, they are deleted.",
    ),
  noop: flag().optional().describe('In `from`: leave the files where they are.'),
};

const options = z.strictObject({
  partner: text().describe('The name of an `arriero.Partner` bean.'),
  ...sendingShape,
  ...readingShape,
});

/** An option of the other direction is only a warning, since files that have one have always loaded. */
function warnOfMisplaced(given: ValueMap, other: object, place: 'from' | 'to', context: BuildContext): void {
  for (const name of Object.keys(other).filter((each) => given[each])) {
    context.afterLoad(() =>
      coded(
        'no-effect',
        `"${name}" has no effect in a "${place}" of edi. Remove it.`,
        `"${name}" no tiene efecto en un "${place}" de edi. Quítalo.`,
      ),
    );
  }
}

export function ediComponent(partners: Partners, tools: ConsumerTools): ComponentDefinition {
  return defineComponent({
    name: 'edi',
    runsAlways: true,
    description:
      "In `to`, sends X12 transaction sets to a trading partner, each once. In `from`, starts a route with each set that the partner sends, at least once, or with the partner's acknowledgements.",
    path: ['partner'],
    role: 'worker',
    allowsDryRun: true,
    options,

    async consumer(given, route, context) {
      warnOfMisplaced(given, sendingShape, 'from', context);
      await context.use(tools.database);
      return ediConsumer(await partners.use(given.partner, context), given, route, context, tools);
    },

    async producer(given, context) {
      warnOfMisplaced(given, readingShape, 'to', context);
      await context.use(tools.database);
      return ediProducer(await partners.use(given.partner, context), given, context, tools.database);
    },
  });
}
