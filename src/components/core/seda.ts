import { z } from 'zod';
import { defineComponent, type BuildContext } from '../../engine/definitions.js';
import { handoffsOf } from '../../engine/runtime/handoff/handoffs.js';
import { RouteHost, type Route } from '../../engine/runtime/route.js';
import type { Service } from '../../engine/runtime/service.js';
import { immediate, inUnitOfWork, shareCompletions } from '../../engine/runtime/unit-of-work.js';
import type { Log } from '../../environment/log.js';
import { duration, flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { asError, RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { words } from '../../message/words.js';
import { whileReceiving } from '../triggers/receivers.js';
import { QueuedMessage } from './queued-message.js';
import { SedaQueue } from './seda-queue.js';

const options = z.strictObject({
  name: text().describe("The queue's name."),
  size: integer(1).optional().describe('The most messages that the queue holds. Default: 1,000.'),
  concurrentConsumers: integer(1).default(1).describe('How many messages the route works on at once.'),
  multipleConsumers: flag().default(false).describe('Whether several routes may each get every message.'),
  waitForTaskToComplete: oneOf('IfReplyExpected', 'Always', 'Never')
    .default('IfReplyExpected')
    .describe(
      "When the sender waits for the receiving route's result. `IfReplyExpected` waits for an `InOut` message, such as an HTTP request.",
    ),
  timeout: duration()
    .default(30_000)
    .describe(
      "How long the sender waits for the receiving route's result, in milliseconds. 0 or less means no limit.",
    ),
  blockWhenFull: flag().default(false).describe('Whether a sender waits for room, instead of failing.'),
  offerTimeout: duration()
    .default(0)
    .describe(
      'With `blockWhenFull`, how long a sender waits for room in the queue, in milliseconds. 0 or less means no limit.',
    ),
  discardWhenFull: flag().default(false).describe('Whether a message with no room is dropped.'),
  failIfNoConsumers: flag().default(false).describe('Whether sending is an error while no route reads.'),
  discardIfNoConsumers: flag().default(false).describe('Whether messages are dropped while no route reads.'),
  pollTimeout: duration()
    .optional()
    .describe(noEffectSince('the queue is not polled.', 'la cola no se sondea.')),
  limitConcurrentConsumers: flag()
    .optional()
    .describe(noEffectSince('there are no threads.', 'no hay hilos.')),
  lazyStartProducer: flag().optional().describe('No effect.'),
});
type Options = z.output<typeof options>;

export class SedaQueues implements Service {
  readonly byName = new Map<string, SedaQueue>();
  readonly readers = new Map<string, { routeId: string; shares: boolean }>();
  readonly routes = new Map<string, Route[]>();
  log: Log | undefined;

  /** One queue's route may feed another's, so they close together, once all are idle and no step holds more for them. */
  async drain({ holders }: RouteHost): Promise<void> {
    do await this.whenIdle();
    while ((await Promise.all(holders.map((release) => release()))).includes(true) || this.firstBusy());
    for (const queue of this.byName.values()) queue.closed = queue.hasWorkers;
  }

  private firstBusy(): SedaQueue | undefined {
    return [...this.byName.values()].find(({ busy }) => busy);
  }

  private async whenIdle(): Promise<void> {
    for (let queue = this.firstBusy(); queue; queue = this.firstBusy()) {
      const draining = queue;
      await draining.waitFor(() => !draining.busy || undefined);
    }
  }

  stop(): void {
    for (const [name, queue] of this.byName) {
      if (queue.length > 0) this.log?.warn(`seda:${name} stops with ${queue.length} unread, which are lost`);
      queue.closed = true;
      while (queue.length > 0) queue.take()?.drop(refusal(`seda:${name} has stopped.`));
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
    throw mistake(
      'conflicting-options',
      `Another endpoint gives seda:${name} the size ${queue.size ?? size}. Make them agree.`,
      `Otro endpoint le da a seda:${name} el tamaño ${queue.size ?? size}. Haz que coincidan.`,
    );
  }
  return queue;
}

/** Adds the message to the queue. Gives false if `discardWhenFull` dropped it, which fails a supervised run. */
async function offer(
  queue: SedaQueue,
  queued: QueuedMessage,
  given: Options,
  sender: Exchange,
): Promise<boolean> {
  const { name, blockWhenFull, offerTimeout, discardWhenFull } = given;
  const { handoff } = queued;
  const refuse = (message: string): never => {
    queued.close();
    throw refusal(message);
  };
  if (queue.closed) refuse(`seda:${name} has stopped.`);
  if (handoff) {
    handoff.onWithdraw = () => {
      if (!queue.remove(queued)) queued.halt();
    };
  }
  const add = (): true | undefined => {
    if (!queue.hasRoom || queue.closed) return undefined;
    if (!handoff && !queued.reply && queue.hasWorkers) shareCompletions(sender, queued.exchange);
    queue.add(queued);
    return true;
  };
  const waitMs = !blockWhenFull || discardWhenFull ? 0 : offerTimeout || -1;
  if (await queue.waitFor(add, waitMs, sender.signal)) return true;
  if (!discardWhenFull)
    refuse(`Queue full: seda:${name} holds ${queue.length}. Raise "size", or set "blockWhenFull".`);
  handoff?.fail(refusal(`Not sent: seda:${name} was full, and discarded it.`));
  return false;
}

/** A stop waits for supervised runs, so one must not wait in a queue that no route drains. */
function dropOnStop(queue: SedaQueue, queued: QueuedMessage, name: string, stopping: AbortSignal): void {
  const drop = (): void => {
    if (queue.remove(queued))
      queued.drop(refusal(`Not sent: the router stopped, and no route reads seda:${name}.`));
  };
  if (stopping.aborted) return drop();
  stopping.addEventListener('abort', drop);
  void queued.handoff?.ended.then(() => stopping.removeEventListener('abort', drop));
}

function takeReply(sender: Exchange, { content, headers, variables, properties, stopped }: Exchange): void {
  Object.assign(sender, { content, headers, variables, properties, stopped });
}

async function request(queue: SedaQueue, exchange: Exchange, given: Options): Promise<void> {
  const { name, timeout } = given;
  let result: { failure: Error | undefined } | undefined;
  const queued = new QueuedMessage(exchange);
  queued.reply = (failure) => {
    result = { failure };
    queue.changed();
  };
  if (!(await offer(queue, queued, given, exchange))) return;
  const ended = await queue.waitFor(() => result, timeout || -1, exchange.signal);
  if (!ended) {
    queued.reply = undefined;
    // Work that has begun goes on, and a supervised run still waits for it.
    if (queue.remove(queued)) queued.close();
    const message = `No reply came from seda:${name} within ${timeout} ms.`;
    throw new RouteError('org.apache.camel.ExchangeTimedOutException', message, { blame: 'unavailable' });
  }
  takeReply(exchange, queued.exchange);
  if (ended.failure) throw ended.failure;
}

/** A dry run calls the queue's routes itself, since whatever takes from the queue would treat its message as real. */
async function runReaders(routes: Route[], exchange: Exchange, isRequest: boolean): Promise<void> {
  const copies = routes.map(() =>
    Object.assign(exchange.copy(), { completions: [], transaction: undefined }),
  );
  for (const [at, route] of routes.entries()) await inUnitOfWork(copies[at] as Exchange, route.process);
  if (isRequest && copies[0]) takeReply(exchange, copies[0]);
}

export const seda = defineComponent({
  name: 'seda',
  reach: 'process',
  allowsDryRun: true,
  startedBy: 'router',
  description:
    'Passes the message to another route through a queue in memory. A shutdown first processes the queued messages, and a crash loses them.',
  path: ['name'],
  role: 'all',
  options,

  async producer(given, context) {
    const { name, waitForTaskToComplete: waits, failIfNoConsumers, discardIfNoConsumers } = given;
    const queue = await queueOf(given, context);
    const stopping = context.shared(RouteHost).stopping.signal;
    const { routes } = context.shared(SedaQueues);
    return async (exchange) => {
      const isRequest = waits === 'Always' || (waits === 'IfReplyExpected' && exchange.pattern === 'InOut');
      if (exchange.dryRun) {
        const readers =
          routes.get(name) ??
          exchange.dryRun.halt(
            words(
              `sends to seda:${name}, which starts no route`,
              `envía a seda:${name}, donde no empieza ninguna ruta`,
            ),
          );
        return runReaders(readers, exchange, isRequest);
      }
      if (failIfNoConsumers && !queue.hasWorkers) {
        const javaClass = 'org.apache.camel.component.seda.SedaConsumerNotAvailableException';
        throw new RouteError(javaClass, `No route reads from seda:${name}.`);
      }
      if (discardIfNoConsumers && !queue.hasWorkers) {
        handoffsOf(exchange)
          ?.begin()
          .fail(refusal(`Not sent: no route reads seda:${name}, which discarded it.`));
        return;
      }
      if (isRequest) return request(queue, exchange, given);
      const queued = new QueuedMessage(exchange);
      await offer(queue, queued, given, exchange);
      if (queued.handoff && !queue.hasWorkers) dropOnStop(queue, queued, name, stopping);
    };
  },

  async receiver(given, context) {
    const queue = await queueOf(given, context);
    const host = context.shared(RouteHost);
    return async (asking, timeoutMs) => {
      const queued = await whileReceiving(host, asking, async (signal) => {
        const taken = await queue.waitFor(() => queue.take(), timeoutMs, signal);
        if (!taken) signal.throwIfAborted();
        return taken;
      });
      if (!queued) return undefined;
      const end = (failure: Error | undefined): void => {
        queued.routeEnded(queued.exchange, failure);
        queued.close();
      };
      // The polling route may be the one that sent the message. Its other completions then wait for this handoff, so
      // this one must be immediate.
      asking.completions.push(immediate(end));
      return queued.exchange;
    };
  },

  async consumer(given, route, context) {
    const { name, multipleConsumers: shares, concurrentConsumers: concurrency } = given;
    const queue = await queueOf(given, context);
    const queues = context.shared(SedaQueues);
    const other = queues.readers.get(name);
    if (other && !(other.shares && shares)) {
      throw mistake(
        'duplicate-name',
        `The route "${other.routeId}" already starts from seda:${name}. Set "multipleConsumers" on both.`,
        `La ruta "${other.routeId}" ya empieza en seda:${name}. Pon "multipleConsumers" en ambas.`,
      );
    }
    queues.readers.set(name, { routeId: route.id, shares });
    queues.routes.set(name, [...(queues.routes.get(name) ?? []), route]);

    async function handle(queued: QueuedMessage): Promise<void> {
      // Of several routes, the first one answers the sender, and the others work on copies.
      const exchange = other ? queued.copy() : queued.exchange;
      if (queued.handoff && (shares || concurrency > 1)) queued.handoff.supervisor.isOrdered = false;
      let failure: Error | undefined;
      try {
        // Yielding here lets every other route take its copy before this one changes the original.
        if (shares) await Promise.resolve();
        await route.run(exchange);
      } catch (error) {
        failure = asError(error);
      }
      if (!queued.routeEnded(exchange, failure) && failure) route.report(exchange, failure);
    }
    const worker = { concurrency, handle };
    return {
      start: () => queue.attach(worker),
      suspend: () => queue.detach(worker),
      stop: () => queues.drain(context.shared(RouteHost)),
    };
  },
});
