// One look at a partner's folder, and all that follows from it. Each step finds its work in the database, so a crash
// between any two only delays the rest.
import type { PollActivity } from '../../components/triggers/poll-schedule.js';
import type { Incoming } from '../../engine/runtime/consumer.js';
import type { Log } from '../../environment/log.js';
import type { SettingValues } from '../../environment/settings.js';
import type { LedgerEvent } from '../../ledger/events.js';
import type { Ledger } from '../../ledger/ledger.js';
import { asError } from '../../message/errors.js';
import type { Database } from '../../storage/database.js';
import { scan } from '../../storage/sql.js';
import { FollowUp } from '../acknowledgements/follow-up.js';
import type { Partner } from '../partner.js';
import { markRoutelessDocuments } from '../sql/mark-routeless-documents.js';
import type { PartnerHistory } from './history.js';
import { Inbox } from './inbox.js';
import { Mailbox, type MailboxOptions, type TakeFiles } from './mailbox.js';
import type { ReaderContext } from './receipt-reader.js';
import { Responder } from './responder.js';
import type { Turns } from './turns.js';

export interface FolderPollParts {
  addressees: ReaderContext['addressees'];
  options: MailboxOptions;
  /** The kinds of set that routes take. */
  sets: string[];
  /** False while the route of acknowledgements has yet to start. What it is to hear then waits for it. */
  mayAnnounce: () => boolean;
  isFolderShared: boolean;
  turns: Turns;
  database: Database;
  ledgers: Ledger[];
  log: Log;
  settings: SettingValues;
  emit: (event: LedgerEvent) => void;
}

export class FolderPoll {
  private readonly partner: Partner;
  private readonly mailbox: Mailbox;
  private readonly responder: Responder;
  /** A partner may get files from the channels of several ledgers, and answers them all in one folder. */
  private readonly followUps: FollowUp[];
  private failure: Error | undefined;

  constructor(private readonly parts: FolderPollParts) {
    const { addressees, options, ledgers, log, settings } = parts;
    const [{ partner }] = addressees;
    this.partner = partner;
    this.mailbox = new Mailbox(partner, options, log);
    this.responder = new Responder(partner, { ...parts, retryDelayMs: settings.RETRY_DELAY_MS });
    this.followUps = ledgers.map((ledger) => new FollowUp(partner, ledger));
  }

  /** Its messages are the new acknowledgements. */
  async *poll(signal: AbortSignal): AsyncGenerator<Incoming, PollActivity> {
    const { turns } = this.parts;
    const history = await turns.history();
    const activity = yield* turns.take(history, '', signal, (held) => this.cycle(history, held));
    // The last failure is thrown again even if another replica did this poll, since that does not show that the server
    // is back.
    if (this.failure) throw this.failure;
    return activity ?? 'idle';
  }

  private async *cycle(
    { names, pairs }: PartnerHistory,
    signal: AbortSignal,
  ): AsyncGenerator<Incoming, PollActivity> {
    const { log, settings, mayAnnounce } = this.parts;
    const inbox = new Inbox({ ...this.parts, pairs, signal }, names);
    let hasMoreAnswers = false;
    // What is already stored is answered even if no file can be fetched, and followed up even while the server is away.
    const uncollected = await this.collect(inbox, names, signal).then(() => inbox.failure, asError);
    try {
      hasMoreAnswers = await this.responder.sendDue(names, signal);
      this.failure = uncollected;
    } catch (error) {
      this.failure = uncollected ?? asError(error);
    }
    inbox.reportFaults(log);
    signal.throwIfAborted();

    await this.reportRouteless(names);
    const ackWithin = this.partner.ackWithin ?? settings.OVERDUE_MS;
    for (const followUp of this.followUps) {
      await followUp.settle();
      if (mayAnnounce()) yield* followUp.announce(names, signal);
      if (ackWithin !== 'never') await followUp.reportMissing(names, ackWithin);
    }
    return hasMoreAnswers ? 'busy' : 'idle';
  }

  private async collect(inbox: Inbox, names: string[], signal: AbortSignal): Promise<void> {
    await inbox.readStored();
    const take: TakeFiles = async (files) => {
      const taken = await inbox.take(files);
      for (const followUp of this.followUps) await followUp.settle();
      return taken;
    };
    // Partners time their answers. If these waited for the whole folder, a backlog of files would hold them all up.
    await this.mailbox.collect(take, () => this.responder.sendDue(names, signal), signal);
  }

  private async reportRouteless(beanNames: string[]): Promise<void> {
    const { database, sets, emit } = this.parts;
    const { name } = this.partner;
    for (const { set, count } of await scan(database, markRoutelessDocuments({ beanNames, sets }))) {
      const motivo = `${count} of kind ${set} from ${name}: no route starts from edi:${name}?sets=${set}`;
      emit({ tipo: 'edi_detenido', motivo });
    }
  }
}
