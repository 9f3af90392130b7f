import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BuildContext } from '../../definitions.js';
import { asError, messageOf } from '../../errors.js';
import type { Exchange, Processor } from '../../exchange.js';
import { placeOfFailure } from '../../pipeline.js';
import type { Service } from '../../ports.js';
import { runUnitOfWork } from '../../route.js';
import { toText } from '../../values.js';
import { unlessAborted, withDeadline } from './waiting.js';

/** For each step. Past it, the step's caller waits for the work that it starts. */
export const MAX_DETACHED = 1000;
const SHUTDOWN_MS = 20_000;

/** Messages that a step keeps in memory between calls. */
export interface Holder {
  /** Sends on, or gives up, what it holds. */
  flush(): Promise<void>;
}

/** All the detached work of the loaded routes, since one step's may start another's. */
class Background implements Service {
  readonly running = new Set<Promise<void>>();
  readonly holders: Holder[] = [];
  readonly ending = new AbortController();

  constructor() {
    setMaxListeners(0, this.ending.signal);
  }

  async stop(): Promise<void> {
    const late = (): Error => new Error(`Detached work was cut short, ${SHUTDOWN_MS / 1000} s into the shutdown`);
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

  constructor(
    private readonly subject: string,
    private readonly context: BuildContext,
  ) {
    this.background = context.shared(Background);
    // Services stop in reverse, so this one comes last: the pools that its work needs are then still open.
    context.afterLoad(() => context.use(this.background).then(() => undefined));
  }

  get full(): boolean {
    return this.inFlight >= MAX_DETACHED;
  }

  flushOnStop(holder: Holder): void {
    this.background.holders.push(holder);
  }

  /** Takes the exchange over. Never rejects: a failure is logged. */
  run(exchange: Exchange, steps: Processor): Promise<void> {
    const { running, ending } = this.background;
    Object.assign(exchange, { transaction: undefined, signal: ending.signal, completions: [], stopped: false });
    this.inFlight++;
    const work = nextTurn()
      .then(() => runUnitOfWork(exchange, steps))
      .catch((error: unknown) => {
        this.report(exchange, asError(error));
      })
      .finally(() => {
        this.inFlight--;
        running.delete(work);
      });
    running.add(work);
    return work;
  }

  private report(exchange: Exchange, error: Error): void {
    this.context.log.error(`The ${this.subject} of route ${this.context.routeId} failed: ${messageOf(error)}`, {
      at: placeOfFailure(error),
      correlacion: toText(exchange.variables.get('correlacion')) || undefined,
    });
  }
}
