import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Log } from '../../environment/log.js';
import { sleep } from '../../environment/timers.js';
import { asError, messageOf } from '../../message/errors.js';
import type { Consumer, Incoming } from './consumer.js';
import { InFlight } from './in-flight.js';
import { Outage } from './outage.js';
import type { Route } from './route.js';
import type { Service } from './service.js';

const IDLE_DELAY_MS = 500;
/** Messages that are read in one turn of the event loop reach the ledger together, and share their round trips. */
const READING_SLICE_MS = 2;
const BACKOFF_MS = { first: 100, longest: 10_000 };
/**
 * After an outage, a connection that lasts this long counts as recovered, since an idle source sends no message to show
 * it.
 */
const STABLE_AFTER_MS = 2_000;

/** Doubles with each failure. Up to half is taken off at random, so that replicas do not all return at once. */
export function backoff(failures: number): number {
  const full = Math.min(BACKOFF_MS.first * 2 ** (failures - 1), BACKOFF_MS.longest);
  return full * (1 - Math.random() / 2);
}

/** One attempt to connect, and all that is read through it. */
class Connection {
  readonly ending = new AbortController();
  /** Only the first failure is kept, since the later ones usually follow from it. */
  failure: Error | undefined;

  fail(thrown: unknown): void {
    this.failure ??= asError(thrown);
    this.ending.abort();
  }
}

/**
 * Runs a consumer from `start` to `stop`. It reads only while there is room in flight, acknowledges each message
 * after its route, and connects again after a failure. A stop waits for the messages that were read.
 */
export class ConsumerLoop implements Service {
  private stopping = new AbortController();
  private readonly outage: Outage;
  private connection: Connection | undefined;
  private running: Promise<void> | undefined;

  constructor(
    private readonly consumer: Consumer,
    private readonly route: Pick<Route, 'run' | 'report'>,
    private readonly log: Log,
  ) {
    this.outage = new Outage(consumer, log);
  }

  get isDown(): boolean {
    return this.outage.failures > 0;
  }

  /** It may follow a `stop` that has ended, and the consumer then connects again. */
  start(): void {
    if (this.running) return;
    this.stopping = new AbortController();
    this.running = this.run();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.connection?.ending.abort();
    await this.running;
    this.running = undefined;
  }

  private get isStopping(): boolean {
    return this.stopping.signal.aborted;
  }

  private async run(): Promise<void> {
    const { consumer, outage } = this;
    while (!this.isStopping) {
      const connection = new Connection();
      this.connection = connection;
      const hasEnded = await this.consume(connection);
      // What fails during a stop was usually cut short by it, and will not be tried again here.
      const failure = this.stopping.signal.aborted ? undefined : connection.failure;
      if (failure) outage.note(failure);
      await this.close(failure);
      if (hasEnded && !failure) return outage.end();
      const wait = consumer.reconnectDelay ?? (failure ? backoff(outage.failures) : IDLE_DELAY_MS);
      await sleep(wait, this.stopping.signal);
    }
  }

  /** Resolves when the connection is over and nothing is in flight: with true if the source has no more to give. */
  private async consume(connection: Connection): Promise<boolean> {
    const { consumer } = this;
    const inFlight = new InFlight((message) => this.handle(message, connection));
    let stable: NodeJS.Timeout | undefined;
    try {
      if ((await consumer.connect?.(connection.ending.signal)) === 'standby') {
        this.noteSuccess(connection);
        return false;
      }
      if (consumer.connect && this.isDown)
        stable = setTimeout(() => this.noteSuccess(connection), STABLE_AFTER_MS);
      return await this.readAll(connection, inFlight);
    } catch (error) {
      connection.fail(error);
      return false;
    } finally {
      clearTimeout(stable);
      await inFlight.fewerThan(1);
    }
  }

  private async readAll(connection: Connection, inFlight: InFlight): Promise<boolean> {
    const { consumer } = this;
    const { maxInFlight = 1, idleDelay = IDLE_DELAY_MS } = consumer;
    const { signal } = connection.ending;
    let yieldedAt = performance.now();
    while (!signal.aborted || (!connection.failure && consumer.hasUnfinishedWork?.())) {
      const result = await consumer.read(signal);
      if (result === 'end') return true;
      if (result) {
        inFlight.add(result);
        await inFlight.fewerThan(maxInFlight);
      } else {
        this.noteSuccess(connection);
        if (idleDelay > 0) await sleep(idleDelay, signal);
      }
      // A source and a route that never have to wait would otherwise keep every door and timer from running.
      if (performance.now() - yieldedAt < READING_SLICE_MS) continue;
      await yieldToEventLoop();
      yieldedAt = performance.now();
    }
    return false;
  }

  /** Says whether the message was acknowledged, and never rejects. */
  private async handle(message: Incoming, connection: Connection): Promise<boolean> {
    const { route, consumer } = this;
    const failure = await route.run(message.exchange).then(() => undefined, asError);
    if (failure && !message.logsOwnFailure) route.report(message.exchange, failure);
    try {
      await message.acknowledge?.(failure);
    } catch (error) {
      if (this.isStopping && error !== failure) {
        const risk = 'stopped before a message was acknowledged, so it may come again';
        this.log.warn(`${consumer.activity} ${risk}: ${messageOf(error)}`);
      }
      connection.fail(error);
      return false;
    }
    this.noteSuccess(connection);
    return true;
  }

  private noteSuccess({ ending }: Connection): void {
    if (!ending.signal.aborted && (this.consumer.isSourceWorking?.() ?? true)) this.outage.end();
  }

  private async close(failure: Error | undefined): Promise<void> {
    const { consumer } = this;
    try {
      await consumer.close?.(failure);
    } catch (error) {
      // A broken connection often cannot be closed either, and its outage is already in the log.
      if (!failure) this.log.warn(`${consumer.activity} did not close cleanly: ${messageOf(error)}`);
    }
  }
}
