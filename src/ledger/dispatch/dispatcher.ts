import type { PoolClient } from 'pg';
import type { Batcher } from '../../durable/batcher.js';
import type { LeaseTimer } from '../../durable/lease-timer.js';
import type { Claim, WorkSource } from '../../durable/work-source.js';
import type { Route } from '../../engine/runtime/route.js';
import { hasSdk } from '../../environment/spans.js';
import { Exchange } from '../../message/exchange.js';
import { noteLanguage, VOCABULARIES, type LedgerLanguage } from '../../message/vocabulary.js';
import { ATTEMPT_PROPERTY, type Attempt } from '../attempt.js';
import type { ChannelPolicy } from '../channel-policy.js';
import type { LedgerEvents } from '../events.js';
import type { Delivery } from '../sql/claim-operations.js';
import { AttemptCounts } from './attempt-counts.js';
import { inAttemptSpan } from './attempt-span.js';
import { Breaker } from './breaker.js';
import { checkpoints, type Checkpoint } from './checkpoints.js';
import { Claims, type ClaimTools } from './claims.js';
import { NO_BODY, whyNotSend } from './not-sent.js';
import { waitAfter, type Outcome } from './outcome.js';
import { SUSPECT_AFTER_DEATHS, type Quarantine } from './quarantine.js';
import { runAttempt } from './run-attempt.js';
import { SendRecorder } from './send-recorder.js';
import { untilSettled, type Settlement } from './settlements.js';
import { pastDeliveryVariables, variablesOf } from './variables.js';

export interface DispatchTools extends ClaimTools {
  language: LedgerLanguage;
  events: LedgerEvents;
  settlements: Batcher<Settlement, boolean>;
  quarantine: Quarantine;
  /** Puts a due operation on the channel's queue. */
  offer: (id: string) => void;
}

type Ending = Pick<Settlement, 'desenlace' | 'respuesta' | 'enviado' | 'envios' | 'waitMs'> & {
  estado: 'aceptada' | 'rechazada' | 'pendiente' | 'conciliacion_pendiente';
};

/** One channel's deliveries: claim, run the channel's route, settle. */
export class Dispatcher implements WorkSource<Delivery> {
  private readonly claims: Claims;
  private readonly breaker: Breaker;
  private readonly counts = new AttemptCounts();
  private readonly checkpoints: Batcher<Checkpoint, unknown>;
  /** The delivery of this channel that occupies the replica's quarantine. */
  private suspect: Delivery | undefined;

  constructor(
    private readonly policy: ChannelPolicy,
    private readonly route: Route,
    private readonly tools: DispatchTools,
  ) {
    this.claims = new Claims(policy, tools);
    this.breaker = new Breaker(tools.database, policy, tools.events);
    this.checkpoints = checkpoints(tools.database);
    tools.events.attempts.set(policy.name, this.counts);
  }

  async due(limit: number): Promise<string[]> {
    const due = await this.claims.due(limit);
    return due.length > 0 ? due : this.breaker.probe();
  }

  async claim(ids: string[], limit: number): Promise<Claim<Delivery>> {
    const { suspects, ...claim } = await this.claims.claim(ids, limit, SUSPECT_AFTER_DEATHS);
    const { quarantine, offer } = this.tools;
    for (const id of suspects) {
      if (claim.claimed.length < limit && quarantine.enter())
        claim.claimed.push(...(await this.claimSuspect(id)));
      else quarantine.wait(id, () => offer(id));
    }
    return claim;
  }

  renew(deliveries: Delivery[]): Promise<Delivery[]> {
    return this.claims.renew(deliveries);
  }

  async perform(delivery: Delivery, leaseTimer: LeaseTimer, freeSlot: () => void): Promise<void> {
    const attempt = (): Promise<Outcome['desenlace']> => this.attempt(delivery, leaseTimer, freeSlot);
    await (hasSdk() ? inAttemptSpan(this.policy.name, delivery, attempt) : attempt());
  }

  private async attempt(
    delivery: Delivery,
    leaseTimer: LeaseTimer,
    freeSlot: () => void,
  ): Promise<Outcome['desenlace']> {
    const releaseSlot = (): void => {
      freeSlot();
      this.claims.freeSlot(delivery);
      this.leaveQuarantine(delivery);
    };
    try {
      const start = performance.now();
      const ending = this.endingWithoutSend(delivery) ?? (await this.send(delivery, leaseTimer, releaseSlot));
      this.counts.add(ending.desenlace, (performance.now() - start) / 1000);
      await this.settle(delivery, ending, leaseTimer);
      return ending.desenlace;
    } finally {
      this.leaveQuarantine(delivery);
    }
  }

  /**
   * A failure is swallowed, so that the other operations of the same claim still run. The sweep finds the suspect
   * again.
   */
  private async claimSuspect(id: string): Promise<Delivery[]> {
    const { claimed } = await this.claims.claim([id], 1).catch(() => ({ claimed: [] }));
    [this.suspect] = claimed;
    if (!this.suspect) this.tools.quarantine.leave();
    return claimed;
  }

  private leaveQuarantine(delivery: Delivery): void {
    if (this.suspect !== delivery) return;
    this.suspect = undefined;
    this.tools.quarantine.leave();
  }

  /** How the attempt ends if the route must not run for it. */
  private endingWithoutSend(delivery: Delivery): Ending | undefined {
    const respuesta = whyNotSend(delivery, this.policy.retry, 'its worker');
    if (respuesta !== undefined) return this.endingOf({ desenlace: 'no_se_sabe', respuesta }, Infinity, null);
    return delivery.cuerpo === null ? this.endingOf(NO_BODY, delivery.gastados, null) : undefined;
  }

  private async send(delivery: Delivery, leaseTimer: LeaseTimer, freeSlot: () => void): Promise<Ending> {
    const recorder = new SendRecorder();
    const exchange = this.exchangeFor(delivery);
    exchange.noteSent = recorder.note;
    const outcome = await runAttempt(this.route, exchange, {
      timeoutMs: this.policy.timeoutMs,
      leaseTimer,
      freeSlot,
    });
    // The breaker is updated before the settlement, so that the operations which that releases see its new state. An
    // attempt that lost its lease, as when its worker froze or is stopping, says nothing about the channel's health.
    if (leaseTimer.isHeld) await this.breaker.record(delivery, outcome).catch(() => undefined);
    const ending = this.endingOf(outcome, delivery.gastados, recorder.text());
    ending.envios = JSON.stringify(recorder.kept(pastDeliveryVariables(delivery)));
    return ending;
  }

  private exchangeFor(delivery: Delivery): Exchange {
    const { id, orden, momento, revision, n, ronda } = delivery;
    const { language, database } = this.tools;
    const exchange = new Exchange({
      body: delivery.cuerpo,
      variables: variablesOf(delivery, VOCABULARIES[language]),
    });
    noteLanguage(exchange, language);
    const attempt: Attempt = {
      operation: id,
      tables: database,
      canal: this.policy.name,
      orden,
      momento,
      revision,
      number: n,
      round: ronda,
      checkpoint: <T>(work: (client: PoolClient) => Promise<T>) =>
        this.checkpoints.submit({ id, n, work }) as Promise<T>,
    };
    exchange.properties.set(ATTEMPT_PROPERTY, attempt);
    return exchange;
  }

  private endingOf(
    { desenlace, respuesta, retryAfterMs }: Outcome,
    spent: number,
    enviado: string | null,
  ): Ending {
    const { retry } = this.policy;
    const unknown = spent < retry.attempts ? 'pendiente' : 'conciliacion_pendiente';
    const estado = desenlace === 'no_se_sabe' ? unknown : desenlace;
    const waitMs = estado === 'pendiente' ? waitAfter(spent, retry, retryAfterMs) : 0;
    return { desenlace, respuesta, enviado, estado, waitMs };
  }

  private async settle(delivery: Delivery, ending: Ending, leaseTimer: LeaseTimer): Promise<void> {
    const { id, orden, momento, llave, n, ronda, correlacion } = delivery;
    const { estado, respuesta, waitMs } = ending;
    const canal = this.policy.name;

    const isDecisive = await untilSettled(leaseTimer, () =>
      this.tools.settlements.submit({ id, orden, canal, n, ronda, ...ending }),
    );
    if (!isDecisive || estado === 'aceptada') return;
    const failure = { canal, orden, momento, llave, id, motivo: respuesta, correlacion };
    if (estado === 'pendiente') this.tools.events.retrying(failure, n, waitMs);
    else this.tools.events.emit({ tipo: estado, ...failure });
  }
}
