// How a worker finds, claims and renews a channel's operations. `settlements.ts` records how their attempts ended.
import type { Claim } from '../../durable/work-source.js';
import type { Queryable } from '../../storage/queryable.js';
import { column, lookUp } from '../../storage/sql.js';
import type { ChannelPolicy } from '../channel-policy.js';
import type { Sequencer } from '../sequence.js';
import { claimNextInLine } from '../sql/claim-next-in-line.js';
import { claimOperations, type ClaimedRow, type Delivery } from '../sql/claim-operations.js';
import { findDue } from '../sql/find-due.js';
import { lockChannel } from '../sql/lock-channel.js';
import { renewLeases } from '../sql/renew-leases.js';

/** How often a worker asks again while other replicas fill the channel's concurrency. */
const RECHECK_MS = 25;
const LONGEST_WAIT_MS = 1_000;

export interface ClaimTools {
  database: Queryable;
  sequencer: Sequencer;
  leaseMs: number;
  /** The kinds that this replica's route for the channel takes. Undefined for any. */
  kinds: string[] | undefined;
}

export class Claims {
  private readonly slotless = new WeakSet<Delivery>();

  constructor(
    private readonly policy: ChannelPolicy,
    private readonly tools: ClaimTools,
  ) {}

  async due(limit: number): Promise<string[]> {
    const { database, kinds } = this.tools;
    return column(await lookUp(database, findDue({ channel: this.policy.name, kinds, limit })), 'id');
  }

  /** An operation that has lost `suspectAt` workers in a row is not taken, and is given among the `suspects`. */
  async claim(
    ids: string[],
    slots: number,
    suspectAt?: number,
  ): Promise<Claim<Delivery> & { suspects: string[] }> {
    const { name: channel, concurrency, spacingMs } = this.policy;
    const { database, kinds, leaseMs } = this.tools;
    const isShared = concurrency !== undefined || spacingMs !== undefined;
    if (!isShared) {
      const due = await lookUp(database, claimNextInLine({ channel, kinds, ids, slots, leaseMs }));
      const claimed = due.filter(({ isTaken }) => isTaken);
      const deferred = due.filter(({ isTaken }) => !isTaken).map(({ id }) => id);
      // What was left comes first in the next claim. If that one takes nothing either, the full statement judges them.
      if (claimed.length > 0 || deferred.length === 0) return { claimed, deferred, suspects: [], waitMs: 0 };
    }
    const results = await database.pipelined<ClaimedRow[]>(
      ...(isShared ? [lockChannel({ channel })] : []),
      claimOperations({ channel, kinds, ids, slots, leaseMs, concurrency, spacingMs, suspectAt }),
    );
    const rows = results.at(-1) ?? [];
    const claimed = rows.filter(({ isTaken }) => isTaken);
    const left = rows.filter(({ hasTurn, isTaken }) => hasTurn && !isTaken);
    const limited = left.filter(({ isSuspect }) => !isSuspect);
    const suspects = left.filter(({ isSuspect }) => isSuspect);
    const repaired = await this.repairLanes(rows.filter(({ hasTurn }) => !hasTurn));

    const isFull = claimed.length === 0 && limited.length > 0 && !spacingMs;
    const waitMs = Math.max(Math.ceil(rows[0]?.waitMs ?? 0), isFull ? RECHECK_MS : 1);
    return {
      claimed,
      deferred: [...column(limited, 'id'), ...repaired],
      suspects: column(suspects, 'id'),
      waitMs: claimed.length === slots ? 0 : Math.min(waitMs, LONGEST_WAIT_MS),
    };
  }

  async renew(deliveries: Delivery[]): Promise<Delivery[]> {
    const lost = await lookUp(
      this.tools.database,
      renewLeases({
        ids: column(deliveries, 'id'),
        attempts: column(deliveries, 'n'),
        slotless: deliveries.map((delivery) => this.slotless.has(delivery)),
        leaseMs: this.tools.leaseMs,
      }),
    );
    const lostAttempts = new Set(lost.map(({ id, n }) => `${id} ${n}`));
    return deliveries.filter(({ id, n }) => lostAttempts.has(`${id} ${n}`));
  }

  /** Stops counting the attempt against a `concurrency` that all replicas share. If this fails, a renewal does it. */
  freeSlot(delivery: Delivery): void {
    this.slotless.add(delivery);
    if (this.policy.concurrency !== undefined) this.renew([delivery]).catch(() => undefined);
  }

  /**
   * Repairs the lanes of operations that were due out of turn, and returns the ids to try again. The claim cannot do
   * this itself: parking needs the order's lock, or a release could be missed. If this fails, the sweep offers them
   * again.
   */
  private async repairLanes(rows: ClaimedRow[]): Promise<string[]> {
    if (rows.length === 0) return [];
    return this.tools.sequencer.repairLanes(rows).then(
      () => column(rows, 'id'),
      () => [],
    );
  }
}
