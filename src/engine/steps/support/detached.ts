import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BuildContext } from '../../definitions.js';
import { asError, messageOf } from '../../errors.js';
import type { Exchange, Processor } from '../../exchange.js';
import { fieldsAbout } from '../../log-fields.js';
import { placeOfFailure } from '../../pipeline.js';
import type { Service } from '../../ports.js';
import { runUnitOfWork } from '../../route.js';
import { Permits } from './permits.js';
import { unlessAborted, withDeadline } from './waiting.js';

/** For each step. Past it, the step's callers wait. */
export const MAX_DETACHED = 1000;
const SHUTDOWN_MS = 20_000;

/** Messages that a step keeps in memory between calls. */
interface Holder {
  /** Sends on, or gives up, what it holds. */
  flush(): Promise<void>;
}

/** All the detached work of the loaded routes, since one step's may start another's. */
export class Background implements Service {
  readonly running = new Set<Promise<void>>();
  readonly holders: Holder[] = [];
  readonly ending = new AbortController();

  constructor() {
    setMaxListeners(0, this.ending.signal);
  }

  async stop(): Promise<void> {
    const late = (): Error =>
      new Error(`Detached work was cut short, ${SHUTDOWN_MS / 1000} s into the shutdown`);
    try {
      await withDeadline(SHUTDOWN_MS, undefined, late, (signal) => unlessAborted(this.drain(), signal));
    } catch (error) {
      this.ending.abort(error);
      throw error;
    }
  }

  private async drain(): Promise<void> {
    // One holder's output may land in another, so each gets a round.
    for (let round = 0; round <= this.holders.length; round++) {
      for (const holder of round === 0 ? [] : this.holders) await holder.flush();
      while (this.running.size > 0) await Promise.all(this.running);
    }
  }
}

/** One step's work that goes on without its caller: no transaction, deadline or completions in common. */
export class Detached {
  private readonly background: Background;
  private inFlight = 0;
  /** A gate for one caller at a time, shut while the limit is reached. */
  private readonly vacancy = new Permits(1);
  private readonly own = new WeakSet<Exchange>();

  constructor(
    private readonly subject: string,
    private readonly context: BuildContext,
  ) {
    this.background = context.shared(Background);
    // Services stop in reverse, so this one comes last: the pools that its work needs are then still open.
    context.afterLoad(() => context.use(this.background).then(() => undefined));
  }

  /** Calls `start` once there is room for more. Work that feeds its own step does not wait for itself. */
  async whenFree(caller: Exchange, start: () => void | Promise<void>): Promise<void> {
    if (this.own.has(caller)) return start();
    await this.vacancy.holding(caller.signal, start);
  }

  flushOnStop(holder: Holder): void {
    this.background.holders.push(holder);
  }

  /** Takes the exchange over. A failure is logged. */
  run(exchange: Exchange, steps: Processor): void {
    const { running, ending } = this.background;
    Object.assign(exchange, {
      transaction: undefined,
      signal: ending.signal,
      completions: [],
      stopped: false,
    });
    this.own.add(exchange);
    this.count(1);
    const work = nextTurn()
      .then(() => runUnitOfWork(exchange, steps))
      .catch((error: unknown) => {
        this.report(exchange, asError(error));
      })
      .finally(() => {
        this.count(-1);
        running.delete(work);
      });
    running.add(work);
  }

  private count(change: number): void {
    this.inFlight += change;
    this.vacancy.resize(this.inFlight < MAX_DETACHED ? 1 : 0);
  }

  private report(exchange: Exchange, error: Error): void {
    this.context.log.error(
      `The ${this.subject} of route ${this.context.routeId} failed: ${messageOf(error)}`,
      {
        at: placeOfFailure(error),
        ...fieldsAbout(exchange),
      },
    );
  }
}
