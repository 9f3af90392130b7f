import { setTimeout as pause } from 'node:timers/promises';
import type { PoolClient } from 'pg';
import type { Batcher } from '../../durable/batcher.js';
import type { Tenure } from '../../durable/tenure.js';
import type { Claim, WorkSource } from '../../durable/work-source.js';
import { asError, RouteError } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import type { Route } from '../../engine/route.js';
import type { Database } from '../../storage/database.js';
import { ATTEMPT_PROPERTY, type Attempt } from '../attempt.js';
import type { ChannelPolicy } from '../channel-policy.js';
import type { LedgerEvents } from '../events.js';
import { keyOf } from '../rules.js';
import type { Sequencer } from '../sequence.js';
import { AttemptCounts } from './attempt-counts.js';
import { Breaker } from './breaker.js';
import { checkpoints, type Checkpoint } from './checkpoints.js';
import { Claims, type Delivery } from './claims.js';
import { outcomeOf, waitAfter, type Outcome } from './outcome.js';
import { Sent } from './sent.js';
import type { Settlement } from './settlements.js';

const SETTLE_RETRY_MS = 250;

interface DispatchTools {
  database: Database;
  sequencer: Sequencer;
  events: LedgerEvents;
  settlements: Batcher<Settlement, boolean>;
  leaseMs: number;
}

/** A correction is a new effect, so each revision has an idempotency key of its own. */
export function keysOf(
  orden: string,
  momento: string,
  revision: number,
): { llave: string; idempotencia: string } {
  const llave = keyOf(orden, momento);
  return { llave, idempotencia: revision > 1 ? `${llave}-r${revision}` : llave };
}

/** One channel's deliveries: claim, run the channel's route, settle. */
export class Dispatcher implements WorkSource<Delivery> {
  private readonly claims: Claims;
  private readonly breaker: Breaker;
  private readonly counts = new AttemptCounts();
  private readonly checkpoints: Batcher<Checkpoint, unknown>;

  constructor(
    private readonly policy: ChannelPolicy,
    private readonly route: Route,
    private readonly tools: DispatchTools,
  ) {
    this.claims = new Claims(tools.database, tools.sequencer, policy, tools.leaseMs);
    this.breaker = new Breaker(tools.database, policy, tools.events);
    this.checkpoints = checkpoints(tools.database);
    tools.events.attempts.set(policy.name, this.counts);
  }

  async due(limit: number): Promise<string[]> {
    const due = await this.claims.due(limit);
    return due.length > 0 ? due : this.breaker.probe();
  }

  claim(ids: string[], limit: number): Promise<Claim<Delivery>> {
    return this.claims.claim(ids, limit);
  }

  renew(deliveries: Delivery[]): Promise<Delivery[]> {
    return this.claims.renew(deliveries);
  }

  async perform(delivery: Delivery, tenure: Tenure): Promise<void> {
    const obstacle = this.obstacleTo(delivery);
    const sent = new Sent();
    const start = performance.now();
    const outcome: Outcome = obstacle
      ? { desenlace: 'no_se_sabe', respuesta: `Not sent: ${obstacle}` }
      : await this.send(delivery, tenure, sent);
    this.counts.add(outcome.desenlace, (performance.now() - start) / 1000);
    // The breaker goes first, so that what the settlement releases finds it in its new state.
    // A worker that was frozen or is stopping has learnt nothing about the channel.
    if (!obstacle && tenure.isHeld) await this.breaker.record(delivery, outcome).catch(() => undefined);
    await this.settle(delivery, outcome, sent.text(), tenure);
  }

  private obstacleTo({ cuerpo, gastados }: Delivery): string | undefined {
    if (cuerpo === null) return 'the table momento has no body for this operation';
    return gastados > this.policy.retry.attempts ? 'the last attempt allowed ended with no word' : undefined;
  }

  private async send(delivery: Delivery, tenure: Tenure, sent: Sent): Promise<Outcome> {
    // The deadline ends the attempt but not the lease, which the settlement still needs.
    const attempt = new AbortController();
    const { signal } = attempt;
    tenure.signal.addEventListener('abort', () => attempt.abort(tenure.signal.reason));
    const { timeoutMs } = this.policy;
    const exchange = this.exchangeFor(delivery, signal);
    exchange.noteSent = sent.note;
    const deadline = setTimeout(() => {
      const message = `No outcome within the channel's timeout of ${timeoutMs} ms`;
      attempt.abort(new RouteError('org.apache.camel.ExchangeTimedOutException', message));
    }, timeoutMs);
    try {
      tenure.signal.throwIfAborted();
      // The attempt ends at its deadline even if a step ignores the signal; no later step then runs.
      await new Promise<void>((resolve, reject) => {
        signal.addEventListener('abort', () => {
          exchange.stopped = true;
          reject(asError(signal.reason));
        });
        this.route.run(exchange).then(resolve, reject);
      });
      return outcomeOf(exchange, undefined);
    } catch (error) {
      return outcomeOf(signal.aborted ? new Exchange() : exchange, asError(error));
    } finally {
      clearTimeout(deadline);
    }
  }

  private exchangeFor(delivery: Delivery, signal: AbortSignal): Exchange {
    const { id, orden, momento, revision, n, ronda, tardio } = delivery;
    const { llave, idempotencia } = keysOf(orden, momento, revision);
    const correlacion = delivery.correlacion ?? llave;
    const exchange = new Exchange({
      body: delivery.cuerpo,
      variables: { orden, momento, llave, revision, idempotencia, correlacion, intento: n, tardio },
    });
    const attempt: Attempt = {
      operation: id,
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
    exchange.signal = signal;
    return exchange;
  }

  private async settle(
    delivery: Delivery,
    outcome: Outcome,
    enviado: string | null,
    tenure: Tenure,
  ): Promise<void> {
    const { id, orden, momento, n, ronda, gastados, correlacion } = delivery;
    const { name: canal, retry } = this.policy;
    const { desenlace, respuesta, retryAfterMs } = outcome;
    const unknown = gastados < retry.attempts ? 'pendiente' : 'conciliacion_pendiente';
    const estado = desenlace === 'no_se_sabe' ? unknown : desenlace;
    const esperaMs = estado === 'pendiente' ? waitAfter(gastados, retry, retryAfterMs) : 0;

    // What the destination said is worth keeping through a short outage: losing it means sending again.
    let decided: boolean | undefined;
    while (decided === undefined) {
      try {
        decided = await this.tools.settlements.submit({
          id,
          orden,
          n,
          ronda,
          desenlace,
          respuesta,
          enviado,
          estado,
          esperaMs,
        });
      } catch (error) {
        if (tenure.signal.aborted || !(error instanceof RouteError)) throw error;
        await pause(SETTLE_RETRY_MS);
      }
    }
    if (!decided || estado === 'aceptada') return;
    const failure = { canal, orden, momento, id, motivo: respuesta, correlacion };
    if (estado === 'pendiente') this.tools.events.retrying(failure, n, esperaMs);
    else this.tools.events.emit({ tipo: estado, ...failure });
  }
}
