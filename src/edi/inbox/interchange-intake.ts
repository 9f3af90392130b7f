// Takes the contents of one interchange, inside the transaction that records it: its sets, the answers that they are
// owed, and its acknowledgements of our own files. All of that commits, or none does.
import type { PoolClient } from 'pg';
import { isAcknowledgement } from '../../formats/x12/acknowledgements.js';
import { unreadable } from '../../formats/x12/errors.js';
import type { Group } from '../../formats/x12/model.js';
import type { Part } from '../../formats/x12/parts.js';
import { recordable } from '../../ledger/dispatch/outcome.js';
import { messageOf, RouteError } from '../../message/errors.js';
import { scanIn } from '../../storage/sql.js';
import { replyOfSet, replyOfTa1, type Reply } from '../acknowledgements/replies.js';
import { storeReplies } from '../acknowledgements/store.js';
import type { InterchangeIds } from '../interchange-ids.js';
import type { Partner } from '../partner.js';
import { storeDocuments, type DocumentRow } from '../sql/store-documents.js';
import { groupFaults } from './envelope-rules.js';
import { GroupCheck } from './group-check.js';
import { owe } from './responses.js';
import type { Survey } from './survey.js';

/** Rows are written in pages of this many, or of this many characters. */
const PAGE = { rows: 500, characters: 1024 ** 2 };
/** ST01 is indexed, and an index refuses a long value. Any but three digits is rejected, so nothing is lost. */
const LONGEST_SET_ID = 30;

const A_TEST =
  'It is marked as a test in ISA15, and the partner is in production. Retry it to take it all the same.';

type SetPart = Extract<Part, { kind: 'set' }>;

/** An interchange whose sets are to be taken. */
export interface Accepted {
  id: string;
  partner: Partner;
  /** Its sets' keys begin with this. */
  key: string;
}

export interface IntakeContext {
  client: PoolClient;
  /** The bean that reads the file, and the file's row. */
  bean: string;
  receipt: string;
  /** The ids of the file of ours that an acknowledgement in this group answers. */
  pairOf(group?: Group): InterchangeIds;
}

export interface Tally {
  count: number;
  /** The first one, and why. */
  example: string;
}

export class InterchangeIntake {
  /** Why an acknowledgement in it was not understood. Nothing answers one of those, so only a person will know. */
  fault: string | undefined;
  readonly tallies: Partial<Record<'rechazado' | 'detenido', Tally>> = {};
  sets = 0;
  private check: GroupCheck | undefined;
  private groups = 0;
  private groupHasDocuments = false;
  private documents: DocumentRow[] = [];
  private replies: Reply[] = [];
  private characters = 0;

  /** Without `accepted`, only its acknowledgements are taken. */
  constructor(
    private readonly context: IntakeContext,
    private readonly survey: Survey,
    private readonly accepted: Accepted | undefined,
  ) {}

  async take(parts: AsyncIterable<Part>): Promise<void> {
    for await (const part of parts) {
      if (part.kind === 'acknowledgement')
        this.addReply(() => replyOfTa1(part.segment, this.context.pairOf()));
      else if (part.kind === 'group') this.beginGroup(part.group);
      else if (part.kind === 'set') await this.addSet(part, this.check as GroupCheck);
      else if (part.kind === 'group-end') await this.endGroup(part.declared, this.check as GroupCheck);
      const rows = this.documents.length + this.replies.length;
      if (rows >= PAGE.rows || this.characters >= PAGE.characters) await this.flush();
    }
    await this.flush();
  }

  private beginGroup(group: Group): void {
    const faults = this.survey.groupFaults.get(++this.groups) ?? [];
    this.groupHasDocuments = group.functionalId !== 'FA' && faults.length > 0;
    this.check = new GroupCheck(
      group,
      group.functionalId === 'FA' ? faults : [...faults, ...groupFaults(group)],
    );
  }

  private async addSet({ set, faults, size }: SetPart, check: GroupCheck): Promise<void> {
    const position = ++this.sets;
    this.characters += size;
    if (isAcknowledgement(set.id)) {
      const [fault] = [...faults, ...check.faults];
      check.judge(set, faults, undefined);
      return this.addReply(() => {
        if (fault) throw unreadable(fault.reason);
        return replyOfSet(set, this.context.pairOf(check.group));
      });
    }
    if (!this.accepted) return;

    this.groupHasDocuments = true;
    const { partner, key } = this.accepted;
    const rejection = check.judge(set, faults, await partner.readerFor(set.id));
    const isTest = partner.agreement.usage === 'P' && this.survey.header.usage === 'T';
    const reason = rejection ?? (isTest ? A_TEST : undefined);
    // A partner that gets no 997 never hears of a rejection, so a person must.
    const halted = rejection !== undefined && partner.answerWith !== 'none' ? 'rechazado' : 'detenido';
    if (reason !== undefined) {
      this.tallies[halted] ??= { count: 0, example: `${set.id} number ${set.control}: ${reason}` };
      this.tallies[halted].count++;
    }
    const { functionalId, control, version } = check.group;
    this.documents.push({
      posicion: position,
      llave: `${key}-${position}`,
      grupo: recordable(functionalId),
      control_grupo: Number.isNaN(control) ? '' : String(control),
      version: recordable(set.version ?? version),
      conjunto: recordable(set.id.slice(0, LONGEST_SET_ID)),
      control: recordable(set.control),
      segmentos: set.segments.length === 0 && rejection !== undefined ? null : JSON.stringify(set.segments),
      estado: reason === undefined ? 'pendiente' : halted,
      motivo: reason === undefined ? null : recordable(reason),
    });
  }

  /** A group of acknowledgements is never acknowledged. */
  private async endGroup(declared: number, check: GroupCheck): Promise<void> {
    if (!this.accepted || !this.groupHasDocuments) return;
    const { id, partner } = this.accepted;
    if (partner.answerWith === 'none') return;
    const report = check.report(partner.answerWith, this.survey.header.usage, declared);
    await owe(this.context.client, partner.name, id, report);
  }

  /** A faulty acknowledgement does not keep the others from being read. */
  private addReply(read: () => Reply): void {
    try {
      this.replies.push(read());
    } catch (error) {
      if (!(error instanceof RouteError)) throw error;
      this.fault ??= messageOf(error);
    }
  }

  private async flush(): Promise<void> {
    const { client, bean, receipt } = this.context;
    const { documents, replies, accepted } = this;
    [this.documents, this.replies, this.characters] = [[], [], 0];
    if (replies.length > 0) await storeReplies(client, bean, receipt, replies);
    if (!accepted || documents.length === 0) return;
    const rows = JSON.stringify(documents);
    await scanIn(client, storeDocuments({ bean: accepted.partner.name, interchange: accepted.id, rows }));
  }
}
