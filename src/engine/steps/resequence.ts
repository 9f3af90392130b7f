import { z } from 'zod';
import { valueOf } from '../../budget/bounded.js';
import { duration, flag, integer, noEffectSince, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { DECIMAL_TEXT, INTEGER_TEXT } from '../../message/convert.js';
import { RouteError } from '../../message/errors.js';
import { readOperand } from '../../message/exact-number.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import { orderOfTexts, toText } from '../../message/values.js';
import { words } from '../../message/words.js';
import { defineStep, type BuildContext } from '../definitions.js';
import { withExpression } from '../model/step-options.js';
import { mayBeEmpty, ownSteps, unsupported } from './shared-options.js';
import { MAX_DETACHED } from './support/detached.js';
import { MAX_HELD } from './support/groups.js';
import { HeldMessages, type HeldMessage } from './support/held-messages.js';
import { naturalOrder } from './support/order.js';
import { Batch, NumberedStream } from './support/sequences.js';

/** A longer text is no number of a sequence, and would be slow to read as one. */
const LONGEST_NUMBER = 40;

const common = {
  id: text().optional(),
  ignoreInvalidExchanges: flag()
    .default(false)
    .describe('Whether a message with no key is passed over. Otherwise it fails.'),
};

const batchOptions = z.strictObject({
  batchSize: integer(1, MAX_HELD).default(100).describe('How many messages make a batch.'),
  batchTimeout: duration(1).default(1000).describe("How long a batch's first message waits for the others."),
  allowDuplicates: flag()
    .default(false)
    .describe(
      'Whether messages of one batch may share a key. Otherwise the later ones are dropped, with a WARN.',
    ),
  reverse: flag().default(false).describe('Whether the highest key goes first.'),
  ...common,
});

const streamOptions = z.strictObject({
  capacity: integer(1, MAX_HELD)
    .default(1000)
    .describe('The most messages to hold. Beyond that, the one with the lowest number is released.'),
  timeout: duration(1).default(1000).describe('How long a message waits for the numbers before its own.'),
  rejectOld: flag()
    .default(false)
    .describe('Whether a message fails if a higher number has already gone on.'),
  deliveryAttemptInterval: duration()
    .optional()
    .describe(noEffectSince('a message goes on as soon as it may.', 'un mensaje sigue en cuanto puede.')),
  comparator: unsupported(
    'let the expression give a whole number',
    'haz que la expresión dé un número entero',
  ),
  ...common,
});

interface Holder {
  /** Gives undefined for a value that is no key. */
  hold(value: unknown, exchange: Exchange): Promise<void> | undefined;
  needs: string;
}

interface BatchKey {
  value: unknown;
  text: string;
}

/** Text that is a number goes by its value, as in Camel. Only keys that are also written alike are the same key. */
function inBatches(options: z.output<typeof batchOptions>, steps: Processor, context: BuildContext): Holder {
  const sign = options.reverse ? -1 : 1;
  const rules = {
    size: options.batchSize,
    timeoutMs: options.batchTimeout,
    allowsRepeats: options.allowDuplicates,
    compare: (a: BatchKey, b: BatchKey) =>
      sign * (naturalOrder(a.value, b.value) || orderOfTexts(a.text, b.text)),
  };
  const held = new HeldMessages<BatchKey, Batch<BatchKey, HeldMessage>>(
    (outlet) => new Batch(rules, outlet),
    steps,
    context,
  );
  return {
    needs: 'key',
    hold(value, exchange) {
      if (value === null) return undefined;
      const text = toText(value);
      const isNumeric = text.length <= LONGEST_NUMBER && DECIMAL_TEXT.test(text);
      return held.add({ value: isNumeric ? readOperand(text) : value, text }, exchange);
    },
  };
}

function asStream(options: z.output<typeof streamOptions>, steps: Processor, context: BuildContext): Holder {
  const rules = { capacity: options.capacity, timeoutMs: options.timeout };
  const held = new HeldMessages<bigint, NumberedStream<HeldMessage>>(
    (outlet) => new NumberedStream(rules, outlet),
    steps,
    context,
  );
  return {
    needs: 'whole number',
    hold(value, exchange) {
      const digits = toText(value).trim();
      if (digits.length > LONGEST_NUMBER || !INTEGER_TEXT.test(digits)) return undefined;
      const number = BigInt(digits);
      if (!options.rejectOld || !held.sequence.isOld(number)) return held.add(number, exchange);
      const message = `The number ${number} comes too late: "resequence" has sent on a higher one`;
      throw new RouteError('org.apache.camel.processor.resequencer.MessageRejectedException', message, {
        blame: 'invalid',
      });
    },
  };
}

export const resequence = defineStep({
  name: 'resequence',
  description: `Holds copies of messages in memory, and runs its steps on one at a time in the order of a key, outside any transaction. A failure in those steps is only logged, except in a channel, where the delivery waits for its copy and shares its outcome. A shutdown releases the held messages, and new ones wait while ${MAX_DETACHED} released ones are still to run.`,
  options: withExpression({
    batchConfig: mayBeEmpty(batchOptions).describe('Sorts the messages in batches. This is the default.'),
    streamConfig: mayBeEmpty(streamOptions).describe(
      'Treats the keys as consecutive whole numbers, and releases each message as soon as the one before it has been released.',
    ),
    steps: ownSteps(),
  }),
  outcome: {
    caveat: () =>
      words(
        "A message has no outcome until it has waited for others, and a retry may run out of order. Each replica orders only its own. The ledger already delivers an order's moments in sequence.",
        'Un mensaje no tiene desenlace hasta que ha esperado a otros, y un reintento puede correr fuera de orden. Cada réplica ordena solo los suyos. El libro ya entrega en secuencia los momentos de una orden.',
      ),
  },
  async create({ expression, batchConfig, streamConfig, steps }, context) {
    if (batchConfig && streamConfig)
      throw mistake(
        'conflicting-options',
        '"resequence" takes "batchConfig" or "streamConfig", not both.',
        '"resequence" lleva "batchConfig" o "streamConfig", no ambos.',
      );
    const keyOf = await context.expression(expression);
    const run = await context.steps(steps);
    const holder = streamConfig
      ? asStream(streamConfig, run, context)
      : inBatches(batchConfig ?? batchOptions.parse({}), run, context);
    const ignoresInvalid = (streamConfig ?? batchConfig)?.ignoreInvalidExchanges ?? false;

    return async (exchange) => {
      const holding = holder.hold(await valueOf(keyOf, exchange), exchange);
      if (holding || ignoresInvalid) return holding;
      const message = `The message has no ${holder.needs} for "resequence"`;
      throw new RouteError('org.apache.camel.CamelExchangeException', message, { blame: 'invalid' });
    };
  },
});
