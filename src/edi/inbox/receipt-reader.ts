// Reads a stored file, interchange by interchange. Reading it again changes nothing, since each interchange that has
// been dealt with has its row, and an acknowledgement is stored once. That is what makes it safe to die anywhere here.
import type { PoolClient } from 'pg';
import { quoted, unreadable } from '../../formats/x12/errors.js';
import type { Group } from '../../formats/x12/model.js';
import type { EnvelopeFault } from '../../formats/x12/parts.js';
import { Source } from '../../formats/x12/source.js';
import { recordable } from '../../ledger/dispatch/outcome.js';
import type { LedgerEvent } from '../../ledger/events.js';
import { messageOf, RouteError } from '../../message/errors.js';
import type { Database } from '../../storage/database.js';
import { scanIn } from '../../storage/sql.js';
import { pairOf } from '../acknowledgements/replies.js';
import { isBetween, isExactlyBetween, type InterchangeIds } from '../interchange-ids.js';
import { idOf, type Partner } from '../partner.js';
import type { UnreadReceipt } from '../sql/find-unread-receipts.js';
import { lockReceipt } from '../sql/lock-receipt.js';
import { markRead } from '../sql/mark-read.js';
import {
  recogniseInterchange,
  type InterchangeIdentity,
  type Precedents,
} from '../sql/recognise-interchange.js';
import { recordInterchange } from '../sql/record-interchange.js';
import { skipUnchangedDocuments } from '../sql/skip-unchanged-documents.js';
import type { Content } from './content.js';
import { headerFault, stampOf, strangerFault } from './envelope-rules.js';
import { InterchangeIntake, type Accepted } from './interchange-intake.js';
import { judge, noteOf } from './judge.js';
import { Pace } from './pace.js';
import { owe, ta1For } from './responses.js';
import { PartCursor, surveysOf, type Survey } from './survey.js';

const INTERCHANGES_PER_COMMIT = 200;

/** A partner whose files come to this folder. */
export interface Addressee {
  partner: Partner;
  /** Whether a route takes sets from it. If none does, its documents are left on the server, unanswered. */
  takesDocuments: boolean;
}

export interface ReaderContext {
  database: Database;
  /** The partner whose folder it is, and then any others that have the same folder. */
  addressees: [Addressee, ...Addressee[]];
  /** Every pair of ids that the first has had. */
  pairs: InterchangeIds[];
  emit(event: LedgerEvent): void;
  signal: AbortSignal;
}

const idsOf = ({ pair: [sender, receiver] }: Partner): InterchangeIds => ({ sender, receiver });

/** The same for every copy of an interchange, in any database, and fit for a header or a file's name. */
function keyOf({ sender, receiver, usage, control }: InterchangeIdentity, revision: number): string {
  const number = usage + String(control).padStart(9, '0') + (revision > 1 ? `r${revision}` : '');
  return [sender, receiver, number].map((part) => part.replace(/[^\w.]/g, '_')).join('-');
}

export class ReceiptReader {
  private fault: string | undefined;
  private hasContent = false;
  /** Those of the open transaction. They are reported once it has committed. */
  private events: LedgerEvent[] = [];
  private readonly pace: Pace;
  private readonly own: Addressee;

  constructor(
    private readonly context: ReaderContext,
    private readonly receipt: UnreadReceipt,
  ) {
    this.pace = new Pace(context.signal);
    [this.own] = context.addressees;
  }

  /** Gives the reason why some of the file was not understood, if some was not. */
  async read({ pieces }: Content): Promise<string | undefined> {
    const { id } = this.receipt;
    const source = await this.unlessUnreadable(() => new Source(pieces));
    const reading = source && {
      surveys: surveysOf(source, this.pace),
      cursor: new PartCursor(source, this.pace),
    };
    for (let isDone = false; !isDone;) {
      isDone = await this.commit(async (client) => {
        for (let count = 0; count < INTERCHANGES_PER_COMMIT; count++) {
          const survey = await this.unlessUnreadable(async () => (await reading?.surveys.next())?.value);
          if (survey && reading) await this.take(client, survey, reading.cursor);
          else {
            if (!this.hasContent) this.fault ??= 'It holds no set and no TA1.';
            const fault = this.fault === undefined ? null : recordable(this.fault);
            await scanIn(client, markRead({ id, fault }));
            return true;
          }
        }
        return false;
      });
    }
    return this.fault;
  }

  private async unlessUnreadable<T>(read: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof RouteError) || error.blame !== 'malformed') throw error;
      this.fault ??= messageOf(error);
      return undefined;
    }
  }

  private async commit<T>(work: (client: PoolClient) => Promise<T>): Promise<T> {
    const result = await this.context.database.transaction(async (client) => {
      await scanIn(client, lockReceipt({ id: this.receipt.id, mailbox: this.own.partner.mailbox }));
      this.pace.client = client;
      return work(client).finally(() => (this.pace.client = undefined));
    });
    for (const event of this.events.splice(0)) this.context.emit(event);
    return result;
  }

  private addresseeOf({ header }: Survey): Addressee | undefined {
    const { addressees, pairs } = this.context;
    return (
      addressees.find(({ partner }) => isExactlyBetween(header, idsOf(partner))) ??
      addressees.find(({ partner }) => isBetween(header, idsOf(partner))) ??
      (pairs.some((pair) => isBetween(header, pair)) ? this.own : undefined)
    );
  }

  private async take(client: PoolClient, survey: Survey, cursor: PartCursor): Promise<void> {
    const { header, document, hasAcknowledgements } = survey;
    const hasDocuments = document !== undefined;
    this.hasContent ||= hasDocuments || hasAcknowledgements;
    const addressee = this.addresseeOf(survey);
    const { partner, takesDocuments } = addressee ?? this.own;

    // A file stays on the server while some of it is neither taken nor answered, or may still be on its way.
    const isAnswered = takesDocuments && hasDocuments && !survey.isCutShort;
    if (survey.fault && !isAnswered) this.fault ??= messageOf(unreadable(survey.fault.reason));
    if (hasDocuments && !takesDocuments) {
      const uri = `edi:${partner.name}?sets=${document}`;
      this.fault ??= `It holds a set ${quoted(document)}, and only acknowledgements are read until a route starts from ${uri}.`;
    }

    // Of the interchanges that hold no document, only those that are owed a TA1 are recorded. A lone TA1 never is.
    const isOwedTa1 = survey.groups > 0 && (header.ackRequested || survey.fault !== undefined);
    const isRecorded = takesDocuments && (hasDocuments || (isOwedTa1 && addressee !== undefined));
    const ownFault = addressee ? headerFault(header) : strangerFault(header, idsOf(partner));
    const fault = survey.fault ?? (hasDocuments ? ownFault : undefined);
    const accepted = isRecorded ? await this.record(client, survey, partner, fault) : undefined;
    if (survey.fault || (!accepted && !hasAcknowledgements)) return;

    const { agreement, name: bean } = this.own.partner;
    const pairFor = (group?: Group): InterchangeIds => pairOf(agreement, this.context.pairs, header, group);
    const intake = new InterchangeIntake(
      { client, bean, receipt: this.receipt.id, pairOf: pairFor },
      survey,
      accepted,
    );
    await intake.take(cursor.partsOf(survey));
    this.fault ??= intake.fault;
    if (accepted?.isAdmittedAgain) await scanIn(client, skipUnchangedDocuments({ interchange: accepted.id }));
    for (const [state, tally] of Object.entries(intake.tallies)) {
      const motivo = `${tally.count} of ${intake.sets} sets in ${this.nameOf(survey, partner)}. The first is the ${tally.example}`;
      this.events.push({
        tipo: state === 'rechazado' ? 'edi_rechazado' : 'edi_detenido',
        motivo: recordable(motivo),
      });
    }
  }

  /** Records the interchange, with its TA1 if it is owed one. It gives the interchange if its sets are to be taken now. */
  private async record(
    client: PoolClient,
    survey: Survey,
    partner: Partner,
    fault: EnvelopeFault | undefined,
  ): Promise<(Accepted & { isAdmittedAgain: boolean }) | undefined> {
    const { header, position, fingerprint } = survey;
    const identity: InterchangeIdentity = {
      receipt: this.receipt.id,
      position,
      sender: recordable(idOf(header.sender).toUpperCase()),
      receiver: recordable(idOf(header.receiver).toUpperCase()),
      usage: recordable(header.usage),
      control: Number.isNaN(header.control) ? null : header.control,
      fingerprint,
    };
    const [precedents] = (await scanIn(
      client,
      recogniseInterchange({ ...identity, note: noteOf(fault) }),
    )) as [Precedents];
    const { own } = precedents;
    if (own && own.state !== 'admitido') return undefined;

    const hasDocuments = survey.document !== undefined;
    const judgement = judge({
      ...precedents,
      fault,
      hasDocuments,
      mayReuseNumber: partner.reusesControlNumbers,
    });
    const { state, revision, note } = judgement;
    const reason = judgement.reason === null ? null : recordable(judgement.reason);
    const stamp = { ...stampOf(header), version: recordable(header.version) };
    const recorded = recordInterchange({ ...identity, ...judgement, ...stamp, reason, bean: partner.name });
    const [{ id }] = (await scanIn(client, recorded)) as [{ id: string }];

    // An admitted interchange that is rejected again for the same cause has had its TA1.
    const isOwedTa1 = state === 'rechazado' ? own?.note !== note : header.ackRequested;
    if (isOwedTa1 && state !== 'repetido' && state !== 'conflicto')
      await owe(client, partner.name, id, ta1For(header, fault?.code ?? 0));
    const name = this.nameOf(survey, partner);
    if (state === 'conflicto') this.events.push({ tipo: 'conflicto_edi', id, motivo: name });
    if (state === 'rechazado')
      this.events.push({ tipo: 'edi_rechazado', id, motivo: `all of ${name}: ${reason}` });
    if (state !== 'aceptado') return undefined;
    return { id, partner, key: keyOf(identity, revision), isAdmittedAgain: own !== null && revision > 1 };
  }

  private nameOf({ header }: Survey, { name }: Partner): string {
    const number = Number.isNaN(header.control) ? 'an interchange' : `interchange ${header.control}`;
    return recordable(`${number} from ${name}, in ${this.receipt.name}`);
  }
}
