import { z } from 'zod';
import { text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { asError, asRuntimeCamel, messageOf, RouteError } from '../../message/errors.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import { TransactionPolicy, type Participant, type Transaction } from '../../message/transaction.js';
import { defineStep, type BuildContext } from '../definitions.js';
import { steps } from '../model/step-options.js';

/** Opens nothing until a step enlists, so a route that never reaches the database holds no connection. */
class LazyTransaction implements Transaction {
  /**
   * The first failure of a route in this transaction. Even if a caller catches it, that route's half-done work must not
   * commit.
   */
  rollbackCause: Error | undefined;
  rollbackOnly = false;
  private readonly participants = new Map<object, Promise<Participant>>();

  constructor(
    /** Undefined covers every resource. */
    private readonly resource: object | undefined,
    private readonly outer: Transaction | undefined,
  ) {}

  covers(resource: object | undefined): boolean {
    return this.resource === undefined || resource === undefined || resource === this.resource;
  }

  enlist<P extends Participant>(resource: object, begin: () => Promise<P>): Promise<P> | undefined {
    if (!this.covers(resource)) return this.outer?.enlist(resource, begin);
    if (!this.participants.has(resource)) this.participants.set(resource, begin());
    return this.participants.get(resource) as Promise<P>;
  }

  async commit(): Promise<void> {
    if (this.rollbackCause) {
      const message = `The transaction was rolled back, because a route in it failed: ${messageOf(this.rollbackCause)}`;
      throw new RouteError('org.springframework.transaction.UnexpectedRollbackException', message);
    }
    for (const [resource, participant] of this.participants) {
      this.participants.delete(resource);
      await (await participant).commit();
    }
  }

  /**
   * Never rejects, so that the failure which caused the rollback is the one reported. A lost connection rolls back by
   * itself.
   */
  async rollback(): Promise<void> {
    await Promise.allSettled([...this.participants.values()].map(async (each) => (await each).rollback()));
  }
}

/** Marks the transaction too, because the exchange may be only a part of the one that began it. */
export function markRollbackOnly(exchange: Exchange): void {
  exchange.rollbackOnly = true;
  if (exchange.transaction instanceof LazyTransaction) exchange.transaction.rollbackOnly = true;
}

async function runInNew(route: Processor, exchange: Exchange, resource: object | undefined): Promise<void> {
  const outer = exchange.transaction;
  const transaction = new LazyTransaction(resource, outer);
  exchange.transaction = transaction;
  try {
    await runJoined(route, exchange, transaction);
    exchange.rollbackOnly ||= transaction.rollbackOnly;
    await (exchange.rollbackOnly ? transaction.rollback() : transaction.commit());
  } catch (error) {
    await transaction.rollback();
    throw error;
  } finally {
    exchange.transaction = outer;
  }
}

async function runJoined(route: Processor, exchange: Exchange, transaction: LazyTransaction): Promise<void> {
  try {
    await route(exchange);
  } catch (error) {
    transaction.rollbackCause ??= asError(error);
    throw asRuntimeCamel(asError(error));
  }
}

/** With no `ref`, the policy beans of the route files decide, provided that they all cover the same resource. */
async function policyFor(
  ref: string | undefined,
  context: BuildContext,
): Promise<TransactionPolicy | undefined> {
  if (ref !== undefined) return context.bean(ref, TransactionPolicy);
  const policies = await context.beansOf(TransactionPolicy);
  const [first, ...others] = policies.values();
  if (others.every(({ resource }) => resource === first?.resource)) {
    return first && new TransactionPolicy(first.resource);
  }
  throw mistake(
    'missing-option',
    `"transacted" needs a "ref" to choose among ${[...policies.keys()].join(', ')}.`,
    `"transacted" necesita un "ref" para elegir entre ${[...policies.keys()].join(', ')}.`,
  );
}

export const transacted = defineStep({
  name: 'transacted',
  description:
    'Runs the whole route, the steps before this one too, in one transaction that a failure rolls back.',
  shorthand: 'ref',
  options: z.strictObject({
    ref: text()
      .optional()
      .describe(
        'The transaction policy or manager bean. If the route files define none, the transaction covers every database that the route uses, and they commit one after another.',
      ),
    steps: steps(),
  }),
  async create({ ref, steps: nodes }, context) {
    const policy = await policyFor(ref === '' ? undefined : ref, context);
    const propagation = policy?.propagation ?? 'PROPAGATION_REQUIRED';
    const mayJoin = propagation === 'PROPAGATION_REQUIRED';
    if (!mayJoin && propagation !== 'PROPAGATION_REQUIRES_NEW') {
      throw mistake(
        'unsupported',
        `${propagation} is not supported. Use PROPAGATION_REQUIRED or PROPAGATION_REQUIRES_NEW.`,
        `${propagation} no se admite. Usa PROPAGATION_REQUIRED o PROPAGATION_REQUIRES_NEW.`,
      );
    }
    context.wrapRoute((route) => (exchange) => {
      const current = exchange.transaction;
      return mayJoin && current instanceof LazyTransaction && current.covers(policy?.resource)
        ? runJoined(route, exchange, current)
        : runInNew(route, exchange, policy?.resource);
    });
    return context.steps(nodes);
  },
});
