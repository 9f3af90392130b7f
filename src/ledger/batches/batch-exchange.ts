// The variables that a batched channel's route is given, and the step with which it rejects a member.
import type { BuildContext } from '../../engine/definitions.js';
import { mistake } from '../../message/coded.js';
import { RouteError } from '../../message/errors.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import { jsonTextOf } from '../../message/json.js';
import { toText, type ValueMap } from '../../message/values.js';
import { renamed, vocabularyOf } from '../../message/vocabulary.js';
import { recordable } from '../dispatch/outcome.js';
import type { Rejections } from './endings.js';

const BATCH_PROPERTY = 'ArrieroBatch';

/**
 * Every copy of the route's exchange shares this, so a part of a split can reject its member. `indexes` finds a member
 * by its key or its position.
 */
class RunningBatch {
  readonly rejections = new Map<number, string>();
  readonly indexes: Map<string, number>;

  constructor(keys: string[]) {
    this.indexes = new Map(
      keys.flatMap((key, index) => [[key, index] as const, [String(index), index] as const]),
    );
  }
}

/**
 * Gives the exchange a batch's variables, in the language that it has. Each of `members` has the variables that the
 * operation would have had by itself. Returns the map that the route's rejections go in.
 */
export function setBatchVariables(
  exchange: Exchange,
  key: string,
  attempt: number,
  members: ValueMap[],
): Rejections {
  const vocabulary = vocabularyOf(exchange);
  const { names } = vocabulary;
  const batch = new RunningBatch(members.map((member) => toText(member[names.idempotencia])));
  exchange.properties.set(BATCH_PROPERTY, batch);
  // The number of the attempt is the batch's alone, so a body that is built from the members is the same each time.
  const miembros = members.map(({ [names.intento]: _attempt, ...member }) => member);
  const variables = renamed({ idempotencia: key, correlacion: key, intento: attempt, miembros }, vocabulary);
  for (const [name, value] of Object.entries(variables)) exchange.variables.set(name, value);
  return batch.rejections;
}

interface RejectOptions {
  member?: string | undefined;
  reason?: string | undefined;
  others?: 'delivered' | 'unsent' | undefined;
}

/** The step `ledger:reject`. */
export async function rejectMember(options: RejectOptions, context: BuildContext): Promise<Processor> {
  if (options.member === undefined || options.reason === undefined)
    throw mistake(
      'missing-option',
      'ledger:reject needs "member", to say which one, and "reason".',
      'ledger:reject necesita "member", para decir cuál, y "reason".',
    );
  const [memberOf, reasonOf] = [await context.simple(options.member), await context.simple(options.reason)];
  return (exchange) => {
    const batch = exchange.properties.get(BATCH_PROPERTY);
    if (!(batch instanceof RunningBatch)) {
      const message = 'ledger:reject works only in the route of a channel with "batchSize" or "batchWait".';
      throw new RouteError('java.lang.IllegalStateException', message);
    }
    const name = toText(memberOf(exchange));
    const index = batch.indexes.get(name);
    // This error has no blame, so the batch is retried whole. The batch may already have been sent, and a refusal would
    // send it again in halves.
    if (index === undefined) {
      const { idempotencia } = vocabularyOf(exchange).names;
      const message = `The batch has no member "${name}". Give its place, from 0, or its "${idempotencia}".`;
      throw new RouteError('java.lang.IllegalArgumentException', message);
    }
    const reason = recordable(jsonTextOf(reasonOf(exchange))) || 'The route rejected it';
    batch.rejections.set(index, reason);
    if (options.others === 'unsent')
      throw new RouteError('java.lang.IllegalArgumentException', 'The route rejected a member', {
        blame: 'refused',
      });
  };
}
