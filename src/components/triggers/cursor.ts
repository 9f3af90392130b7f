import type { BuildContext } from '../../engine/definitions.js';
import { asError, blamedIn } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { integer, text } from '../../engine/options.js';
import { runUnitOfWork, type Route } from '../../engine/route.js';
import type { Turn } from './poller.js';

export const poisonShape = {
  maxAttempts: integer(0)
    .default(5)
    .describe(
      'How many polls an item may fail before the cursor passes it; 0 waits for ever. An unavailable destination does not count.',
    ),
  deadLetterUri: text()
    .optional()
    .describe('An endpoint that gets an item before it is passed. While that fails, the cursor waits.'),
};

/** Runs an item's route, and throws if the cursor must not pass it. `fresh` makes the item's message. */
type Deliver = (turn: Turn, fresh: () => Exchange, cursor: string | undefined) => Promise<void>;

export async function compileDelivery(
  { maxAttempts, deadLetterUri }: { maxAttempts: number; deadLetterUri?: string | undefined },
  route: Route,
  context: BuildContext,
): Promise<Deliver> {
  const deadLetter = deadLetterUri ? await context.producer({ uri: deadLetterUri }) : undefined;
  return async (turn, fresh, cursor) => {
    const exchange = fresh();
    const failure = await route.run(exchange).then(() => undefined, asError);
    if (!failure) return;
    if (blamedIn(failure)?.blame === 'unavailable') throw failure;
    const failures = (turn.position.failures ?? 0) + 1;
    if (maxAttempts === 0 || failures < maxAttempts) {
      await turn.save({ failures });
      throw failure;
    }
    route.report(exchange, failure);
    if (deadLetter) {
      const letter = fresh();
      letter.properties.set('CamelExceptionCaught', failure);
      await runUnitOfWork(letter, deadLetter);
    }
    context.log.error(`Route ${route.id} gave up on an item after ${failures} attempts`, { cursor });
  };
}

/**
 * Moves a cursor through one poll's items. Several items may share a value, as times do, so the cursor takes
 * a value only when an item with another comes, or the items end.
 */
export class CursorWalk {
  constructor(
    private readonly turn: Turn,
    public passed?: string,
  ) {}

  async reach(next: string): Promise<void> {
    if (next !== this.passed) await this.commit();
  }

  async commit(): Promise<void> {
    const { passed, turn } = this;
    if (passed !== undefined && passed !== turn.position.cursor)
      await turn.save({ cursor: passed, failures: undefined });
  }
}
