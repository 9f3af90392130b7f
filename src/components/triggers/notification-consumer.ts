import type { TakenLease } from '../../durable/lease.js';
import type { Consumer, Incoming } from '../../engine/runtime/consumer.js';
import type { Log } from '../../environment/log.js';
import { sleep } from '../../environment/timers.js';
import { asError, isOutage } from '../../message/errors.js';
import { Exchange } from '../../message/exchange.js';
import type { Notifications, Subscription } from '../../storage/notifications.js';
import type { TakeLease } from './poll-consumer.js';
import { withJoinedSignal } from './join-signals.js';

interface ListenOptions {
  channel: string;
  catchUp: boolean;
  reconnectDelay: number;
  maxPending: number;
}

/** Reads the notifications of one PostgreSQL channel, while this replica holds the lease. */
export class NotificationConsumer implements Consumer {
  readonly activity: string;
  readonly reconnectDelay: number;
  readonly idleDelay = 0;
  /** PostgreSQL cannot be asked to wait, so what arrives while the route is busy is kept here. */
  private readonly pending: string[] = [];
  private hasMissed = false;
  private mustWaitToCatchUp = false;
  private lease: TakenLease | undefined;
  private subscription: Subscription | undefined;
  /** Aborts, with the cause, when the connection or the lease is lost. */
  private lost = new AbortController();
  private wake = new AbortController();

  constructor(
    private readonly options: ListenOptions,
    private readonly notifications: Notifications,
    private readonly takeLease: TakeLease,
    private readonly log: Log,
  ) {
    this.activity = `Listening to ${options.channel}`;
    this.reconnectDelay = options.reconnectDelay;
  }

  async connect(signal: AbortSignal): Promise<'standby' | undefined> {
    const { channel } = this.options;
    const lease = await this.takeLease();
    this.lease = lease;
    if (!lease) return 'standby';
    const lost = new AbortController();
    this.lost = lost;
    this.subscription = await this.notifications.subscribe(channel, (payload) => {
      // A busy channel would otherwise keep a stop from ever reaching the end of what is pending.
      if (!signal.aborted && !lost.signal.aborted && !lease.signal.aborted) this.receive(payload);
    });
    void this.subscription.lost.then((error) => lost.abort(error));
    this.log.info(`Listening to the channel ${channel}`);
    this.hasMissed = true;
    return undefined;
  }

  async read(signal: AbortSignal): Promise<Incoming | undefined> {
    const payload = this.pending.shift();
    if (payload !== undefined) return this.incomingOf(payload);
    const endings = [signal, this.lost.signal, ...(this.lease ? [this.lease.signal] : [])];
    const ended = endings.find(({ aborted }) => aborted);
    if (ended) throw asError(ended.reason);

    if (this.hasMissed && !this.mustWaitToCatchUp) {
      this.hasMissed = false;
      return this.options.catchUp ? this.incomingOf(null) : undefined;
    }
    if (this.mustWaitToCatchUp) {
      this.mustWaitToCatchUp = false;
      await withJoinedSignal(endings, (either) => sleep(this.reconnectDelay, either));
    } else {
      this.wake = new AbortController();
      await withJoinedSignal([...endings, this.wake.signal], (either) => sleep(Infinity, either));
    }
    return undefined;
  }

  /**
   * Pending notifications are finished even during a stop, since no other replica has them and PostgreSQL never resends
   * them.
   */
  hasUnfinishedWork(): boolean {
    return this.pending.length > 0;
  }

  async close(): Promise<void> {
    const { subscription, lease } = this;
    this.subscription = this.lease = undefined;
    await subscription?.end();
    await lease?.release();
  }

  private receive(payload: string): void {
    const { channel, maxPending } = this.options;
    if (this.pending.length < maxPending) this.pending.push(payload);
    else {
      if (!this.hasMissed) this.log.warn(`Dropping notifications of ${channel}: ${maxPending} are waiting`);
      this.hasMissed = true;
    }
    this.wake.abort();
  }

  /** A null body makes the message that tells the route to catch up. */
  private incomingOf(body: string | null): Incoming {
    return {
      exchange: new Exchange({ body, variables: { catchUp: body === null } }),
      acknowledge: (failure) => {
        if (!failure || !this.options.catchUp || !isOutage(failure)) return;
        this.hasMissed = true;
        // Catching up again at once would only fail again.
        if (body === null) this.mustWaitToCatchUp = true;
      },
    };
  }
}
