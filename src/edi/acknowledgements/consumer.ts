import { Poller } from '../../components/triggers/poller.js';
import { untilEither } from '../../components/triggers/until-either.js';
import type { Lease } from '../../durable/lease.js';
import type { BuildContext } from '../../engine/definitions.js';
import { asError } from '../../engine/errors.js';
import type { Service } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import type { Settings } from '../../engine/settings.js';
import type { Ledgers } from '../../ledger/ledgers.js';
import type { Database } from '../../storage/database.js';
import type { Partner } from '../partner.js';
import { FollowUp } from './follow-up.js';
import { Mailbox, type Keep, type MailboxOptions } from './mailbox.js';
import { keepReceipts } from './store.js';

export interface EdiTools {
  database: Database;
  ledgers: Ledgers;
  lease: Lease;
  settings: Settings;
}

class Readers {
  readonly partners = new Set<Partner>();
}

/** Polls the partner's answers, on one replica at a time. */
export async function acknowledgementConsumer(
  partner: Partner,
  options: MailboxOptions & { delay?: number | undefined },
  route: Route,
  context: BuildContext,
  { database, ledgers, lease, settings }: EdiTools,
): Promise<Service> {
  const { partners } = context.shared(Readers);
  if (partners.has(partner)) throw new Error(`Another route already starts from edi:${partner.name}.`);
  partners.add(partner);
  const followUp = new FollowUp(partner, route, await ledgers.of(context), database);
  await context.use(partner);
  const mailbox = new Mailbox(partner, options, context.log);
  const ackWithin = partner.ackWithin ?? settings.values.OVERDUE_MS;
  let failure: Error | undefined;

  const keep: Keep = async (receipts) => {
    const news = await keepReceipts(database, partner.name, receipts);
    if (news.length > 0) await followUp.settle();
    return news;
  };

  async function poll(signal: AbortSignal): Promise<void> {
    // What is already stored is followed up even while the server is away.
    failure = await mailbox.collect(keep, signal).then(() => undefined, asError);
    signal.throwIfAborted();
    await followUp.settle();
    await followUp.announce(signal);
    if (ackWithin !== 'never') await followUp.tellOfMissing(ackWithin);
  }

  return new Poller({
    subject: `the acknowledgements of ${partner.name}`,
    log: context.log,
    initialDelay: 0,
    delay: options.delay ?? settings.values.SWEEP_MS,
    async poll(turn) {
      await lease.run(`edi:${partner.name}`, ({ signal }) => untilEither([turn.signal, signal], poll));
      // A turn that went to another replica is no sign that the server is back.
      if (failure) throw failure;
    },
  });
}
