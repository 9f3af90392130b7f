import pLimit from 'p-limit';
import { testPattern } from '../budget/patterns.js';
import { RouteError } from '../message/errors.js';
import type { Queryable } from '../storage/queryable.js';
import { lookUp, scan } from '../storage/sql.js';
import type { ChannelPolicy } from './channel-policy.js';
import { kindOf, wholeMatch, type Rules } from './rules.js';
import { findNewerRules } from './sql/find-newer-rules.js';
import { registerReplica, type Registration, type RuleSet } from './sql/register-replica.js';
import { renewReplica } from './sql/renew-replica.js';

/**
 * The part of a channel's policy that decides what is owed and when. A new `timeout` or `rate` therefore makes no new
 * rules.
 */
function ruleSetOf({ prerequisites, lastKind, orderPattern }: Rules, channels: ChannelPolicy[]): RuleSet {
  const terms = channels.map(({ name, moments, awaitAck, strictOrder }) => [
    name,
    { kinds: moments, awaitAck, strictOrder },
  ]);
  return {
    prerequisites: prerequisites && JSON.stringify(Object.fromEntries(prerequisites)),
    lastKind,
    orderPattern,
    channels: JSON.stringify(Object.fromEntries(terms)),
  };
}

/**
 * This process's row in the table `replica`, which tells the others what rules it runs with and which channels it
 * delivers.
 */
export class Replica {
  private registration: Registration | undefined;
  private readonly delivering = new Set<string>();
  /** JSON: the wait of each channel that it batches. */
  private waits = '{}';
  /** Each renewal writes the whole row. Sent side by side, an older one could commit last and undo a newer one. */
  private readonly oneAtATime = pLimit(1);
  /** When its row was last written, and when it may again believe the others' rows, by `performance.now()`. */
  private renewedAt = -Infinity;
  private doubtsUntil = -Infinity;

  constructor(
    private readonly database: Queryable,
    private readonly leaseMs: number,
  ) {}

  /** The id that its moments are stored under. */
  get rulesId(): number {
    return this.registered().rules;
  }

  /**
   * Whether a replica whose row has expired can be taken to have stopped. An outage of the database expires every row.
   * So after a gap in its own renewals, this replica gives the others one lease in which to renew theirs.
   */
  get canTellWhoStopped(): boolean {
    return !this.isRenewalLate && performance.now() > this.doubtsUntil;
  }

  /** Renewals are a third of a lease apart, so half of one means that a renewal has failed or is held up. */
  private get isRenewalLate(): boolean {
    return performance.now() - this.renewedAt > this.leaseMs / 2;
  }

  async register(rules: Rules, channels: ChannelPolicy[]): Promise<void> {
    const { database, leaseMs } = this;
    const waits = channels.flatMap(({ name, batch }) => (batch ? [[name, batch.waitMs] as const] : []));
    this.waits = JSON.stringify(Object.fromEntries(waits));
    [this.registration] = await scan(database, registerReplica({ ...ruleSetOf(rules, channels), leaseMs }));
    this.renewedAt = performance.now();
  }

  async startDelivering(channel: string): Promise<void> {
    this.delivering.add(channel);
    await this.renew();
  }

  /** If this fails or is never called, the replica counts as stopped when its lease ends. */
  async leave(): Promise<void> {
    if (this.registration) await this.renew(0);
  }

  async renew(forMs = this.leaseMs): Promise<void> {
    await this.oneAtATime(() =>
      lookUp(
        this.database,
        renewReplica({ ...this.registered(), delivering: [...this.delivering], waits: this.waits, forMs }),
      ),
    );
    if (this.isRenewalLate) this.doubtsUntil = performance.now() + this.leaseMs;
    this.renewedAt = performance.now();
  }

  /**
   * Called for a message that this replica's rules refuse. If a newer replica would accept it, as during a deploy, this
   * throws a retryable error, because a sender would give up on a 422.
   */
  async deferToNewer(orden: string, momento: string): Promise<void> {
    const newer = await scan(this.database, findNewerRules({ ...this.registered(), kind: kindOf(momento) }));
    if (!newer.some(({ patron }) => patron === null || testPattern(wholeMatch(patron), orden))) return;
    throw new RouteError(
      'java.lang.IllegalStateException',
      'Only a newer replica has the rules for this message. Send it again.',
      { blame: 'unavailable', retryAfterMs: 1_000 },
    );
  }

  private registered(): Registration {
    if (!this.registration) throw new Error('The ledger is not started.');
    return this.registration;
  }
}
