// Sends the 997s, 999s and TA1s that a partner is owed, through the outbox, so that each arrives once.
import type { PoolClient } from 'pg';
import { leaseLost } from '../../durable/lease-timer.js';
import type { Log } from '../../environment/log.js';
import type { Report } from '../../formats/x12/responses.js';
import type { RetryPolicy } from '../../ledger/channel-policy.js';
import { recordable, waitAfter } from '../../ledger/dispatch/outcome.js';
import type { LedgerEvent } from '../../ledger/events.js';
import { blamedIn, asError, messageOf } from '../../message/errors.js';
import type { Database } from '../../storage/database.js';
import { scan, scanIn } from '../../storage/sql.js';
import { FileDelivery } from '../outbox/file-delivery.js';
import type { FileOwner } from '../outbox/owner.js';
import type { Partner } from '../partner.js';
import { claimResponse, type ClaimedResponse } from '../sql/claim-response.js';
import { fenceResponse } from '../sql/fence-response.js';
import { linkResponse } from '../sql/link-response.js';
import { resumeResponse } from '../sql/resume-response.js';
import { settleResponse } from '../sql/settle-response.js';
import { responsePayload } from '../x12/payloads.js';

/** After this many, the folder is looked at again, so that a flood of answers does not keep new files waiting. */
const ANSWERS_PER_POLL = 200;
/** Partners time their answers, so one is never put off for long. */
const LONGEST_WAIT_MS = 60_000;

function ownerOf(response: ClaimedResponse, database: Database): FileOwner {
  return {
    round: response.round,
    columns: { round: response.round },
    checkpoint: <T>(work: (client: PoolClient) => Promise<T>): Promise<T> =>
      database.transaction(async (client) => {
        if ((await scanIn(client, fenceResponse(response))).length === 0) throw leaseLost();
        return work(client);
      }),
    resume: async (client) => (await scanIn(client, resumeResponse(response)))[0],
    async adopt(client, file) {
      await scanIn(client, linkResponse({ id: response.id, file: file.id }));
    },
  };
}

export interface ResponderTools {
  database: Database;
  log: Log;
  emit(event: LedgerEvent): void;
  retryDelayMs: number;
  /** Whether another partner's files go to the same folder. Each has its own numbers, so the names must then differ. */
  isFolderShared: boolean;
}

export class Responder {
  private readonly retry: RetryPolicy;
  /**
   * Failures in a row. One may be a dropped connection, so the next answer is still tried. From the second on, the
   * server is taken to be away, and none is tried until `pausedUntil`.
   */
  private failures = 0;
  private pausedUntil = 0;

  constructor(
    private readonly partner: Partner,
    private readonly tools: ResponderTools,
  ) {
    this.retry = { delayMs: tools.retryDelayMs, maxDelayMs: LONGEST_WAIT_MS, attempts: Infinity };
  }

  /** Says whether more may be due. */
  async sendDue(beanNames: string[], signal: AbortSignal): Promise<boolean> {
    for (let count = 0; count < ANSWERS_PER_POLL; count++) {
      if (performance.now() < this.pausedUntil) return false;
      signal.throwIfAborted();
      const [response] = await scan(this.tools.database, claimResponse({ beanNames }));
      if (!response) return false;
      await this.send(response, signal);
    }
    return true;
  }

  private async send(response: ClaimedResponse, signal: AbortSignal): Promise<void> {
    const { partner } = this;
    const { database, log } = this.tools;
    const report = JSON.parse(response.report) as Report;
    try {
      const request = {
        partner,
        payload: responsePayload(partner, report),
        orden: this.tools.isFolderShared ? partner.agreement.receiver.id : '',
        owner: ownerOf(response, database),
      };
      await new FileDelivery(request, database, log, signal).run();
    } catch (error) {
      signal.throwIfAborted();
      return this.noteFailure(response, report, asError(error));
    }
    this.failures = 0;
    await scan(database, settleResponse({ ...response, state: 'enviada', reason: null, waitMs: 0 }));
  }

  private async noteFailure(
    response: ClaimedResponse,
    { kind, control }: Report,
    failure: Error,
  ): Promise<void> {
    const { database, log } = this.tools;
    const reason = recordable(messageOf(failure));
    const isHeld = (blamedIn(failure)?.blame ?? 'unavailable') !== 'unavailable';
    const waitMs = waitAfter(response.attempt, this.retry);
    await scan(
      database,
      settleResponse({ ...response, state: isHeld ? 'detenida' : 'pendiente', reason, waitMs }),
    );
    const subject = `${kind} for number ${String(control)} of ${this.partner.name}`;
    if (isHeld)
      return this.tools.emit({ tipo: 'edi_detenido', id: response.id, motivo: `our ${subject}: ${reason}` });
    if (++this.failures > 1) this.pausedUntil = performance.now() + waitAfter(this.failures - 1, this.retry);
    log.warn(`Our ${subject} could not be sent, and will be tried again`, { reason });
  }
}
