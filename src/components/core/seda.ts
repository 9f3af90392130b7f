import { z } from 'zod';
import { defineComponent, type BuildContext } from '../../engine/definitions.js';
import { asError, RouteError } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { duration, flag, integer, oneOf, text } from '../../engine/options.js';
import type { Log, Service } from '../../engine/ports.js';
import { RouteHost } from '../../engine/route.js';
import { endOfWait } from '../triggers/receivers.js';
import { SedaQueue, type Parcel } from './seda-queue.js';

const options = z.strictObject({
  name: text().describe("The queue's name."),
  size: integer(1).optional().describe('How many messages may wait; 1,000 unless said.'),
  concurrentConsumers: integer(1).default(1).describe('How many messages the route works on at once.'),
  multipleConsumers: flag().default(false).describe('Whether several routes may each get every message.'),
  waitForTaskToComplete: oneOf('IfReplyExpected', 'Always', 'Never')
    .default('IfReplyExpected')
    .describe("When the sender waits for the route's result. An HTTP request expects a reply."),
  timeout: duration().default(30_000).describe('How long it waits for that; 0 or less has no limit.'),
  blockWhenFull: flag().default(false).describe('Whether a sender waits for room, instead of failing.'),
  offerTimeout: duration().default(0).describe('How long it waits for room; 0 or less has no limit.'),
  discardWhenFull: flag().default(false).describe('Whether a message with no room is dropped.'),
  failIfNoConsumers: flag().default(false).describe('Whether sending is an error while no route reads.'),
  discardIfNoConsumers: flag().default(false).describe('Whether messages are dropped while no route reads.'),
  pollTimeout: duration().optional().describe('No effect: the queue is not polled.'),
  limitConcurrentConsumers: flag().optional().describe('No effect: there are no threads.'),
  lazyStartProducer: flag().optional().describe('No effect.'),
});
type Options = z.output<typeof options>;

export class SedaQueues implements Service {
  readonly byName = new Map<string, SedaQueue>();
  readonly readers = new Map<string, { routeId: string; shares: boolean }>();
  log: Log | undefined;

  /** One queue's route may feed another's, so they close together, once all are idle. */
  async drain(): Promise<void> {
    const firstBusy = (): SedaQueue | undefined => [...this.byName.values()].find(({ busy }) => busy);
    for (let queue = firstBusy(); queue; queue = firstBusy()) {
      const draining = queue;
      await draining.when(() => !draining.busy || undefined);
    }
    for (const queue of this.byName.values()) queue.closed = queue.hasWorkers;
  }

  stop(): void {
    for (const [name, queue] of this.byName) {
      if (queue.length > 0) this.log?.warn(`seda:${name} stops with ${queue.length} unread, which are lost`);
      queue.closed = true;
      while (queue.length > 0) queue.take()?.reply?.(refusal(`seda:${name} has stopped.`));
    }
  }
}

function refusal(message: string): RouteError {
  return new RouteError('java.lang.IllegalStateException', message, { blame: 'unavailable' });
}

async function queueOf({ name, size }: Options, context: BuildContext): Promise<SedaQueue> {
  const queues = context.shared(SedaQueues);
  queues.log = context.log;
  await context.use(queues);
  const queue = queues.byName.get(name) ?? new SedaQueue();
  queues.byName.set(name, queue);
  queue.size ??= size;
  if (size !== undefined && size !== queue.size) {
    throw new Error(`Another endpoint gives seda:${name} the size ${queue.size ?? size}. Make them agree.`);
  }
  return queue;
}

/** A copy that outlives the sender: it shares no transaction, deadline or unit of work. */
function detached(exchange: Exchange): Exchange {
  const copy = exchange.copy();
  return Object.assign(copy, { root: copy, transaction: undefined, signal: undefined, completions: [] });
}

/** False when the message was dropped, as the options allow. */
async function offer(
  queue: SedaQueue,
  parcel: Parcel,
  given: Options,
  signal?: AbortSignal,
): Promise<boolean> {
  const { name, blockWhenFull, offerTimeout, discardWhenFull } = given;
  if (queue.closed) throw refusal(`seda:${name} has stopped.`);
  const add = (): true | undefined => {
    if (!queue.hasRoom || queue.closed) return undefined;
    queue.add(parcel);
    return true;
  };
  const patience = !blockWhenFull || discardWhenFull ? 0 : offerTimeout || -1;
  if (await queue.when(add, patience, signal)) return true;
  if (discardWhenFull) return false;
  throw refusal(`Queue full: seda:${name} holds ${queue.length}. Raise "size", or set "blockWhenFull".`);
}

async function request(queue: SedaQueue, exchange: Exchange, given: Options): Promise<void> {
  const { name, timeout } = given;
  let outcome: { failure: Error | undefined } | undefined;
  const parcel: Parcel = {
    exchange: detached(exchange),
    reply(failure) {
      outcome = { failure };
      queue.changed();
    },
  };
  if (!(await offer(queue, parcel, given, exchange.signal))) return;
  const ended = await queue.when(() => outcome, timeout || -1, exchange.signal);
  if (!ended) {
    parcel.reply = undefined;
    queue.remove(parcel);
    const message = `No reply came from seda:${name} within ${timeout} ms.`;
    throw new RouteError('org.apache.camel.ExchangeTimedOutException', message, { blame: 'unavailable' });
  }
  const { body, headers, variables, properties, stopped } = parcel.exchange;
  Object.assign(exchange, { body, headers, variables, properties, stopped });
  if (ended.failure) throw ended.failure;
}

export const seda = defineComponent({
  name: 'seda',
  description: 'Hands the message to another route by a queue in memory. A stop drains it; a crash loses it.',
  path: ['name'],
  role: 'all',
  options,

  async producer(given, context) {
    const { name, waitForTaskToComplete: waits, failIfNoConsumers, discardIfNoConsumers } = given;
    const queue = await queueOf(given, context);
    return async (exchange) => {
      if (failIfNoConsumers && !queue.hasWorkers) {
        const javaClass = 'org.apache.camel.component.seda.SedaConsumerNotAvailableException';
        throw new RouteError(javaClass, `No route reads from seda:${name}.`);
      }
      if (discardIfNoConsumers && !queue.hasWorkers) return;
      if (waits === 'Always' || (waits === 'IfReplyExpected' && exchange.pattern === 'InOut')) {
        await request(queue, exchange, given);
      } else await offer(queue, { exchange: detached(exchange) }, given, exchange.signal);
    };
  },

  async receiver(given, context) {
    const queue = await queueOf(given, context);
    const host = context.shared(RouteHost);
    return async (asking, timeoutMs) => {
      const signal = endOfWait(host, asking);
      const parcel = await queue.when(() => queue.take(), timeoutMs, signal);
      if (!parcel) signal.throwIfAborted();
      else asking.completions.push((failure) => parcel.reply?.(failure));
      return parcel?.exchange;
    };
  },

  async consumer(given, route, context) {
    const { name, multipleConsumers: shares, concurrentConsumers: concurrency } = given;
    const queue = await queueOf(given, context);
    const queues = context.shared(SedaQueues);
    const other = queues.readers.get(name);
    if (other && !(other.shares && shares)) {
      throw new Error(
        `The route "${other.routeId}" already starts from seda:${name}. Set "multipleConsumers" on both.`,
      );
    }
    queues.readers.set(name, { routeId: route.id, shares });

    async function handle(parcel: Parcel): Promise<void> {
      // Of several routes, the first one answers the sender, and the others work on copies.
      const exchange = other ? detached(parcel.exchange) : parcel.exchange;
      let failure: Error | undefined;
      try {
        // Every copy is taken before any route changes the original.
        if (shares) await Promise.resolve();
        await route.run(exchange);
      } catch (error) {
        failure = asError(error);
      }
      if (parcel.reply && !other) parcel.reply(failure);
      else if (failure) route.report(exchange, failure);
    }
    return { start: () => queue.attach({ concurrency, handle }), stop: () => queues.drain() };
  },
});
