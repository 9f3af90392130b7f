// `to: edi:PARTNER`
import type { BuildContext } from '../engine/definitions.js';
import type { DraftOverrides } from '../formats/x12/envelope.js';
import { attemptOf } from '../ledger/attempt.js';
import type { Exchange, Processor } from '../message/exchange.js';
import { jsonValueOf, stringifyJson } from '../message/json.js';
import type { DryRun, Outgoing } from '../message/outgoing.js';
import { toText } from '../message/values.js';
import { ledgerVariable } from '../message/vocabulary.js';
import type { Database } from '../storage/database.js';
import { FileDelivery } from './outbox/file-delivery.js';
import type { DeliveryRequest } from './outbox/outbox.js';
import { attemptOwner } from './outbox/owner.js';
import { fingerprintOf, Slots, type Send } from './outbox/slots.js';
import { Partner } from './partner.js';
import type { OutgoingFile } from './sql/parts/file.js';
import { fileDraftsOf, type FileDraft } from './x12/drafts.js';
import { setsPayload } from './x12/payloads.js';

export interface ProducerOptions extends DraftOverrides {
  key?: string | undefined;
  last: boolean;
}

type SentFile = Pick<OutgoingFile, 'name' | 'control'>;

/** How many steps of each route send to each partner. A retry that finds another number knows the route has changed. */
class StepCounts {
  readonly byRouteAndPartner = new Map<string, number>();
}

export async function ediProducer(
  partner: Partner,
  { key, set, functionalId, last }: ProducerOptions,
  context: BuildContext,
  database: Database,
): Promise<Processor> {
  const partners = [...(await context.beansOf(Partner)).values()];
  const counts = context.shared(StepCounts).byRouteAndPartner;
  const counted = stringifyJson([context.routeId, partner.name]);
  counts.set(counted, (counts.get(counted) ?? 0) + 1);
  let steps: number | undefined;
  context.afterLoad(() => void (steps = counts.get(counted)));
  // The parts of a split may run in any order, so each counts its own sends.
  const keyOf =
    key === undefined
      ? (exchange: Exchange): unknown => exchange.properties.get('CamelSplitIndex')
      : await context.simple(key);

  function recordSend(exchange: Exchange, file: Pick<OutgoingFile, 'name' | 'bytes'>): Outgoing {
    const outgoing: Outgoing = { kind: 'x12', to: partner.name, what: file.name, body: file.bytes };
    exchange.noteSent?.(file.name, undefined, outgoing);
    return outgoing;
  }

  /**
   * For a dry run, which must not use up a control number. It returns the name and number that the recorded attempt
   * had, in case the route goes on to use them.
   */
  function simulateSend(exchange: Exchange, draft: FileDraft, dryRun: DryRun): SentFile {
    const { bytes } = setsPayload(partner, draft).render(partner.firstControl);
    const outgoing = recordSend(exchange, { name: '', bytes });
    const { name = '', control = partner.firstControl } = dryRun.replyTo(outgoing)?.headers ?? {};
    return { name: toText(name), control: Number(control) };
  }

  async function deliver(exchange: Exchange, request: DeliveryRequest): Promise<SentFile> {
    let outgoing = undefined as Outgoing | undefined;
    const delivery = new FileDelivery(request, database, context.log, exchange.signal);
    const file = await delivery.run((opened) => {
      // A file that is uploaded anew under the same name is still one send.
      if (outgoing?.what !== opened.name) outgoing = recordSend(exchange, opened);
    });
    if (outgoing) outgoing.reply = { headers: { name: file.name, control: file.control } };
    return file;
  }

  function send(exchange: Exchange, draft: FileDraft, isLast: boolean): Promise<SentFile> {
    const payload = setsPayload(partner, draft);
    const attempt = attemptOf(exchange);
    if (!attempt) {
      const orden = toText(exchange.variables.get('orden') ?? ledgerVariable(exchange, 'orden'));
      return deliver(exchange, { partner, payload, orden });
    }
    const sent: Send = {
      partner,
      partners,
      set: payload.set,
      key: toText(keyOf(exchange)),
      fingerprint: fingerprintOf(draft),
      steps,
      isLast,
    };
    return Slots.of(attempt, database).use(
      sent,
      () => stringifyJson(draft),
      (slot) =>
        deliver(exchange, {
          partner,
          payload,
          orden: attempt.orden,
          owner: attemptOwner(attempt, slot, sent),
        }),
    );
  }

  return async (exchange) => {
    const { dryRun, body, variables } = exchange;
    const members = attemptOf(exchange)?.members;
    const drafts = await fileDraftsOf(jsonValueOf(body), partner, { set, functionalId }, members);
    for (const draft of drafts) {
      const isLast = last && draft === drafts.at(-1);
      const file = dryRun ? simulateSend(exchange, draft, dryRun) : await send(exchange, draft, isLast);
      variables.set('archivo', file.name).set('control', file.control);
    }
  };
}
