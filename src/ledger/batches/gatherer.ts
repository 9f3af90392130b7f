import { column, lookUp } from '../../storage/sql.js';
import type { BatchPolicy } from '../channel-policy.js';
import type { ClaimTools } from '../dispatch/claims.js';
import { findBatchCandidates, type BatchCandidate } from '../sql/find-batch-candidates.js';
import { findReopenedBatches } from '../sql/find-reopened-batches.js';
import { formBatch } from '../sql/form-batch.js';
import { measureWaiting } from '../sql/measure-waiting.js';
import { resequence } from '../sql/resequence.js';
import { resumeBatch } from '../sql/resume-batch.js';
import { keyOf } from './batch.js';
import { chooseMembers } from './choose-members.js';

/** How soon to try again when a chosen operation changed before the batch could be formed. */
const RECHECK_MS = 25;

/** Forms one channel's batches. It has no state: every call reads from the database what is waiting, and since when. */
export class Gatherer {
  constructor(
    private readonly channel: string,
    private readonly tools: ClaimTools & { entity: string },
  ) {}

  /** Gives 0 if a batch has become due, and otherwise how long until one may. */
  async gather(policy: BatchPolicy): Promise<number> {
    if (await this.resume()) return 0;
    const { database, kinds } = this.tools;
    const [waiting] = await lookUp(database, measureWaiting({ channel: this.channel, size: policy.size }));
    if (!waiting || waiting.waitedMs === null) return Infinity;
    const leavesInMs = Math.max(policy.waitMs - waiting.waitedMs, 0);
    if (leavesInMs > 0 && waiting.count < policy.size && !waiting.hasRefused) return leavesInMs;

    const query = findBatchCandidates({ channel: this.channel, kinds, size: policy.size });
    let candidates = await lookUp(database, query);
    if (await this.repairLanes(candidates)) candidates = await lookUp(database, query);
    const { chosen, isFull } = chooseMembers(candidates, policy);
    if (chosen.length === 0) return Infinity;
    if (leavesInMs > 0 && !isFull) return leavesInMs;
    return (await this.form(chosen)) ? 0 : RECHECK_MS;
  }

  private async resume(): Promise<boolean> {
    const { channel } = this;
    const { database, sequencer } = this.tools;
    for (const { id, orders } of await lookUp(database, findReopenedBatches({ channel }))) {
      const [[resumed]] = await sequencer.change({ orders }, resumeBatch({ id, channel }));
      if (resumed?.estado === 'pendiente') return true;
    }
    return false;
  }

  /** Returns false if no lane needed it. */
  private async repairLanes(candidates: BatchCandidate[]): Promise<boolean> {
    const members = candidates.filter(({ needsReview }) => needsReview).map(({ member }) => member);
    if (members.length === 0) return false;
    await this.tools.sequencer.repairLanes(members);
    return true;
  }

  private async form(chosen: BatchCandidate[]): Promise<boolean> {
    const { channel } = this;
    const members = column(chosen, 'member');
    const orders = column(members, 'orden');
    const channels = orders.map(() => channel);
    const inDoubt = chosen.find(({ isInDoubtAlone }) => isInDoubtAlone);
    const [, formed] = await this.tools.sequencer.change(
      { orders, onlyChannels: channels },
      // The turn is worked out again first, because plain SQL may have written these lanes.
      resequence({ orders, channels }),
      formBatch({
        channel,
        key: inDoubt?.member.idempotencia ?? keyOf(members, this.tools.entity),
        members: JSON.stringify(members),
        ids: column(members, 'id'),
        versions: column(chosen, 'version'),
        spent: inDoubt?.gastados ?? 0,
        deaths: inDoubt?.caidas ?? 0,
        isInDoubt: inDoubt !== undefined,
      }),
    );
    return formed.length > 0;
  }
}
