import { valueOf } from '../../budget/bounded.js';
import { flag, text } from '../../environment/options.js';
import { asError, messageOf, RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import { words } from '../../message/words.js';
import { IdempotentRepository } from '../beans/idempotent-repository.js';
import { defineStep } from '../definitions.js';
import { withExpression } from '../model/step-options.js';
import { ownSteps } from './shared-options.js';

export const idempotentConsumer = defineStep({
  name: 'idempotentConsumer',
  description:
    'Runs its steps once for each key. A repeat skips them, and goes on with `CamelDuplicateMessage` set.',
  options: withExpression({
    idempotentRepository: text().describe('The bean that remembers the keys.'),
    eager: flag()
      .default(true)
      .describe(
        'Whether the key is claimed before the steps run. If false, it is stored only after success, so duplicates that arrive together all run.',
      ),
    completionEager: flag()
      .default(false)
      .describe(
        'Whether the key is confirmed or released as soon as these steps end. If false, that waits until the whole message ends.',
      ),
    skipDuplicate: flag()
      .default(true)
      .describe(
        'Whether a duplicate skips the steps. If false, it runs them with the property `CamelDuplicateMessage` set.',
      ),
    removeOnFailure: flag()
      .default(true)
      .describe(
        'With `eager`, whether the key of a failed message is removed, so that a resend is processed. If false, the resend counts as a duplicate.',
      ),
    steps: ownSteps(),
  }),
  async create(options, context) {
    const { eager, completionEager, skipDuplicate, removeOnFailure } = options;
    const keyOf = await context.expression(options.expression);
    const repository = await context.bean(options.idempotentRepository, IdempotentRepository);
    const run = await context.steps(options.steps);

    /** Never rejects: the work is done or has failed by now, and other completions must still run. */
    const confirmOrRemove = async (
      key: string,
      exchange: Exchange,
      failure: Error | undefined,
    ): Promise<void> => {
      try {
        if (!failure) {
          if (!eager) await repository.add(key, exchange);
          await repository.confirm(key, exchange);
        } else if (eager) {
          await (removeOnFailure ? repository.remove(key, exchange) : repository.confirm(key, exchange));
        }
      } catch (error) {
        context.log.error(`Route ${context.routeId} could not settle an idempotent key: ${messageOf(error)}`);
      }
    };

    return async (exchange) => {
      if (exchange.dryRun) {
        // The real run has left its key, so the repository cannot say whether that was new then.
        exchange.dryRun.guess(words('has an "idempotentConsumer"', 'tiene un "idempotentConsumer"'));
        return run(exchange);
      }
      const value = await valueOf(keyOf, exchange);
      if (value === null) {
        const javaClass = 'org.apache.camel.processor.idempotent.NoMessageIdException';
        throw new RouteError(javaClass, 'The message has no key for "idempotentConsumer"', {
          blame: 'invalid',
        });
      }
      const key = toText(value);
      const isNew = eager ? await repository.add(key, exchange) : !(await repository.contains(key, exchange));
      if (!isNew) {
        exchange.properties.set('CamelDuplicateMessage', true);
        return skipDuplicate ? undefined : run(exchange);
      }
      if (!completionEager) {
        exchange.completions.push((failure) => confirmOrRemove(key, exchange, failure));
        return run(exchange);
      }
      try {
        await run(exchange);
      } catch (error) {
        await confirmOrRemove(key, exchange, asError(error));
        throw error;
      }
      await confirmOrRemove(key, exchange, undefined);
    };
  },
});
