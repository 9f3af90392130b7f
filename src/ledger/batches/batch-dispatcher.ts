import type { LeaseTimer } from '../../durable/lease-timer.js';
import type { Claim, WorkSource } from '../../durable/work-source.js';
import type { Route } from '../../engine/runtime/route.js';
import { hasSdk } from '../../environment/spans.js';
import { Exchange } from '../../message/exchange.js';
import { noteLanguage, VOCABULARIES } from '../../message/vocabulary.js';
import { column, lookUp } from '../../storage/sql.js';
import { ATTEMPT_PROPERTY } from '../attempt.js';
import type { BatchPolicy, ChannelPolicy } from '../channel-policy.js';
import { AttemptCounts } from '../dispatch/attempt-counts.js';
import { Breaker } from '../dispatch/breaker.js';
import type { DispatchTools } from '../dispatch/dispatcher.js';
import { NO_BODY, whyNotSend } from '../dispatch/not-sent.js';
import { waitAfter, type Outcome } from '../dispatch/outcome.js';
import { SUSPECT_AFTER_DEATHS } from '../dispatch/quarantine.js';
import { runAttempt } from '../dispatch/run-attempt.js';
import { SendRecorder } from '../dispatch/send-recorder.js';
import { untilSettled } from '../dispatch/settlements.js';
import { variablesOf } from '../dispatch/variables.js';
import { claimBatch, type BatchClaim } from '../sql/claim-batch.js';
import { lockChannel } from '../sql/lock-channel.js';
import { renewBatches } from '../sql/renew-batches.js';
import { attemptOfBatch } from './batch-attempt.js';
import { setBatchVariables } from './batch-exchange.js';
import { NOTHING_SENT, type BatchSends, type BatchSettlements } from './batch-settlements.js';
import { inBatchSpans, type BatchOutcomes } from './batch-spans.js';
import type { Batch } from './batch.js';
import {
  accepted,
  refused,
  refusedInPart,
  retried,
  stopped,
  type BatchEnding,
  type Rejections,
} from './endings.js';
import { Gatherer } from './gatherer.js';

/**
 * A dummy id that makes the claim loop call `claim`. This dispatcher finds its own work, so it treats any id only as a
 * signal to poll.
 */
const POLL_ID = '0';
/**
 * A batched channel is swept at least this often. The dispatcher polls for a batch that is due before the next sweep.
 */
export const BATCH_SWEEP_MS = 1_000;
const POLL_MS = 100;
/**
 * Gathering reads all the waiting operations. After a pass that forms no batch, the dispatcher idles for up to this
 * many times as long as the pass took.
 */
const IDLE_FACTOR = 5;

interface BatchTools extends DispatchTools {
  entity: string;
  batches: BatchSettlements;
}

interface BatchRun {
  outcome: Outcome;
  rejections: Rejections;
  sends: BatchSends;
  /**
   * Whether the route began to write a file. An idempotency key lets a destination drop a repeated request, but not a
   * repeated file.
   */
  hasWritten: boolean;
}

/** One batched channel's deliveries: gather, claim, run the channel's route once for the batch, settle. */
export class BatchDispatcher implements WorkSource<Batch> {
  private readonly gatherer: Gatherer;
  private readonly breaker: Breaker;
  private readonly counts = new AttemptCounts();
  /** The batch of this channel that occupies the replica's quarantine. */
  private suspect: Batch | undefined;
  private idleUntil = 0;

  constructor(
    private readonly policy: ChannelPolicy,
    private readonly batching: BatchPolicy,
    private readonly route: Route,
    private readonly tools: BatchTools,
  ) {
    this.gatherer = new Gatherer(policy.name, tools);
    this.breaker = new Breaker(tools.database, policy, tools.events);
    tools.events.attempts.set(policy.name, this.counts);
  }

  due(): Promise<string[]> {
    return Promise.resolve([POLL_ID]);
  }

  /** Takes one batch at a time, so that none waits under its lease while the next is made. */
  async claim(ids: string[]): Promise<Claim<Batch>> {
    const found = await this.claimNext();
    // One id is deferred, so that the loop calls `claim` again. The dummy id is preferred, because deferring a job's id
    // keeps that job in the fetcher's hands.
    const deferred = ids.includes(POLL_ID) ? [POLL_ID] : ids.slice(-1);
    if (typeof found !== 'number') return { claimed: [found], deferred, waitMs: 0 };
    return {
      claimed: [],
      deferred: found < BATCH_SWEEP_MS ? deferred : [],
      waitMs: Math.min(Math.ceil(found), POLL_MS),
    };
  }

  /** For a route test, which has no workers and retries nothing. With `isWaitOver`, a batch need not be full. */
  async claimUntried(isWaitOver: boolean): Promise<Batch | undefined> {
    const take = async (): Promise<Batch | undefined> =>
      batchOf(await this.lease({ onlyUntried: true, spacingMs: undefined }));
    const waiting = await take();
    if (waiting) return waiting;
    await this.gatherer.gather({ ...this.batching, waitMs: isWaitOver ? 0 : Infinity });
    return take();
  }

  async renew(batches: Batch[]): Promise<Batch[]> {
    const { database, leaseMs } = this.tools;
    const lost = await lookUp(
      database,
      renewBatches({ ids: column(batches, 'id'), attempts: column(batches, 'n'), leaseMs }),
    );
    return batches.filter(({ id, n }) => lost.some((each) => each.id === id && each.n === n));
  }

  async perform(batch: Batch, leaseTimer: LeaseTimer, freeSlot: () => void): Promise<void> {
    const attempt = (): Promise<BatchOutcomes> => this.attempt(batch, leaseTimer, freeSlot);
    await (hasSdk() ? inBatchSpans(this.policy.name, batch, this.tools.database, attempt) : attempt());
  }

  private async attempt(batch: Batch, leaseTimer: LeaseTimer, freeSlot: () => void): Promise<BatchOutcomes> {
    try {
      const start = performance.now();
      const run = this.obstacleTo(batch) ?? (await this.send(batch, leaseTimer, freeSlot));
      const hasRun = typeof run !== 'string';
      const desenlace = hasRun ? run.outcome.desenlace : 'no_se_sabe';
      this.counts.add(desenlace, (performance.now() - start) / 1000);
      const ending = hasRun ? this.endingOf(batch, run) : stopped(batch.members, run);
      await this.settle(batch, ending, hasRun ? run.sends : NOTHING_SENT, leaseTimer);
      return { desenlace, memberOutcomes: ending.memberOutcomes };
    } finally {
      if (this.suspect === batch) this.leaveQuarantine();
    }
  }

  /** Returns a batch under a new lease, or else the milliseconds until there may be one. */
  private async claimNext(): Promise<Batch | number> {
    const claim = await this.lease();
    if (!claim || claim.isBlocked) return Infinity;
    if (claim.isFull) return POLL_MS;
    if (claim.waitMs > 0) return claim.waitMs;
    const due = batchOf(claim) ?? (claim.hasSuspect ? await this.claimSuspect() : undefined);
    if (due) {
      // The breaker's next probe gets a fresh batch if one is ready, so that one batch which always fails cannot keep a
      // working channel's breaker open.
      if (due.isProbe && !claim.hasUntried) await this.gather().catch(() => undefined);
      return due;
    }
    // A batch is formed only when it can start, so that it includes everything that has arrived by then.
    const waitMs = await this.gather();
    return waitMs > 0 ? waitMs : (batchOf(await this.lease()) ?? POLL_MS);
  }

  private async gather(): Promise<number> {
    const start = performance.now();
    if (start < this.idleUntil) return Math.min(this.idleUntil - start, POLL_MS);
    const waitMs = await this.gatherer.gather(this.batching);
    const end = performance.now();
    this.idleUntil = end + Math.min(IDLE_FACTOR * (end - start), waitMs, BATCH_SWEEP_MS);
    return waitMs;
  }

  private async lease(
    terms: Partial<Parameters<typeof claimBatch>[0]> = {},
  ): Promise<BatchClaim | undefined> {
    const { name: channel, concurrency, spacingMs, breaker } = this.policy;
    const { database, kinds, leaseMs } = this.tools;
    const limits = {
      concurrency,
      spacingMs,
      cooldownMs: breaker.cooldownMs,
      suspectAt: SUSPECT_AFTER_DEATHS,
    };
    const [, [claim]] = await database.pipelined<[never, BatchClaim]>(
      lockChannel({ channel }),
      claimBatch({ channel, kinds, leaseMs, ...limits, onlyUntried: false, ...terms }),
    );
    return claim;
  }

  /** If the quarantine is occupied, the next sweep asks again. */
  private async claimSuspect(): Promise<Batch | undefined> {
    if (!this.tools.quarantine.enter()) return undefined;
    this.suspect = await this.lease({ suspectAt: undefined }).then(batchOf, () => undefined);
    if (!this.suspect) this.leaveQuarantine();
    return this.suspect;
  }

  private leaveQuarantine(): void {
    this.suspect = undefined;
    this.tools.quarantine.leave();
  }

  private obstacleTo({ members, n, gastados, caidas }: Batch): string | undefined {
    // A worker may die before it records that the batch was overtaken, so this is checked until one attempt has ended.
    const overtakenBy = n <= caidas + 1 ? (members[0]?.overtakenBy ?? null) : null;
    return whyNotSend({ caidas, overtakenBy, gastados }, this.policy.retry, "its batch's worker");
  }

  private async send(batch: Batch, leaseTimer: LeaseTimer, freeSlot: () => void): Promise<BatchRun> {
    const { key, n, members, body } = batch;
    if (body === null)
      return { outcome: NO_BODY, rejections: new Map(), sends: NOTHING_SENT, hasWritten: false };
    const { language, database } = this.tools;
    const exchange = new Exchange({ body });
    noteLanguage(exchange, language);
    const memberVariables = members.map((member) => variablesOf({ ...member, n }, VOCABULARIES[language]));
    const rejections = setBatchVariables(exchange, key, n, memberVariables);
    const recorder = new SendRecorder();
    exchange.noteSent = recorder.note;
    const progress = { isSaved: false };
    const attempt = attemptOfBatch(batch, this.policy.name, database, () => (progress.isSaved = true));
    exchange.properties.set(ATTEMPT_PROPERTY, attempt);
    const outcome = await runAttempt(this.route, exchange, {
      timeoutMs: this.policy.timeoutMs,
      leaseTimer,
      freeSlot,
    });
    // An attempt that lost its lease, as when its worker froze or is stopping, says nothing about the channel's health.
    if (leaseTimer.isHeld)
      await this.breaker.record({ ...batch, orden: key }, outcome).catch(() => undefined);
    const kept = recorder.kept();
    const sends = { sent: recorder.text(), sends: kept.sends.length > 0 ? JSON.stringify(kept) : null };
    const hasWritten = progress.isSaved || kept.sends.some(({ kind }) => kind === 'file');
    return { outcome, rejections, sends, hasWritten };
  }

  private endingOf(
    { key, members, gastados, isInDoubt }: Batch,
    { outcome, rejections, sends, hasWritten }: BatchRun,
  ): BatchEnding {
    const { desenlace, respuesta, retryAfterMs } = outcome;
    if (desenlace === 'aceptada') return accepted(members, respuesta, rejections);
    if (desenlace === 'rechazada') {
      // A refusal from the destination proves that it has not acted on this key. That proof is missing if a file was
      // begun, or if an earlier attempt had an unknown outcome and this one was refused by the route before it sent
      // anything. Smaller batches could then repeat what arrived, so a person decides.
      const mayHaveArrived = hasWritten || (isInDoubt && sends.sent === null);
      return mayHaveArrived && members.length > 1
        ? refusedInPart(members, key, respuesta)
        : refused(members, respuesta, rejections);
    }
    const { retry } = this.policy;
    if (gastados >= retry.attempts) return stopped(members, respuesta);
    return retried(members, respuesta, waitAfter(gastados, retry, retryAfterMs));
  }

  private async settle(
    batch: Batch,
    ending: BatchEnding,
    sends: BatchSends,
    leaseTimer: LeaseTimer,
  ): Promise<void> {
    const { batches, events, offer } = this.tools;
    const canal = this.policy.name;
    await untilSettled(leaseTimer, () => batches.settle({ ...batch, canal }, ending, sends));
    if (ending.parts.length > 0) offer(POLL_ID);
    if (ending.state !== 'pendiente') return;
    events.retrying(
      { canal, correlacion: batch.key, motivo: ending.memberOutcomes[0]?.respuesta },
      batch.n,
      ending.waitMs,
    );
  }
}

function batchOf(claim: BatchClaim | undefined): Batch | undefined {
  return claim?.batch ? { ...claim.batch, body: claim.body } : undefined;
}
