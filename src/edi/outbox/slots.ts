// Pairs each send of an attempt with the file that an earlier attempt made for it. Content alone cannot do that,
// since a mapping may write something new each time; nor can order alone, since the route may have changed.
import { createHash } from 'node:crypto';
import type { Attempt } from '../../ledger/attempt.js';
import { KeyedLock } from '../../environment/keyed-lock.js';
import { RouteError } from '../../message/errors.js';
import { stringifyJson } from '../../message/json.js';
import type { Database } from '../../storage/database.js';
import { scanIn } from '../../storage/sql.js';
import { earlierFiles, isMeantFor } from './earlier-files.js';
import type { Partner } from '../partner.js';
import type { EarlierFile } from '../sql/find-earlier-files.js';
import { markHeld } from '../sql/mark-held.js';

/** Identifies one of an attempt's sends. With the operation and the round, it is the key of a row of `edi_envio`. */
export interface Slot {
  bean: string;
  name: string;
}

/** One pass of a message through an `edi:` step. */
export interface Send {
  partner: Partner;
  /** Every partner of the routes. */
  partners: Partner[];
  set: string;
  key: string;
  fingerprint: string;
  /** How many steps of the route send to this partner. Undefined for a dynamic URI. */
  steps: number | undefined;
  isLast: boolean;
}

type Deliver<T> = (slot: Slot) => Promise<T>;

/** A send that was paired with a file on partial evidence. A send with a better claim takes the file from it. */
interface Guess {
  send: Send;
  deliver: Deliver<unknown>;
  /**
   * What the pairing rests on. `content`: the content is the same, but the key differs. `order`: the content differs,
   * and the file was the next unclaimed one. `doubtful`: the content differs, and the route has changed too.
   */
  basis: 'content' | 'order' | 'doubtful';
  /** The slot that it got once it had lost the file. */
  replacement?: Slot;
}

const DATE_AND_TIME = /\b20\d\d-?[01]\d-?[0-3]\d(T[\d:.]+|","\d{4,8}\b|\d{4,6})?|\b\d\d:\d\d(:[\d.]+)?/g;

/** Leaves out dates and times, since a mapping may write the time of sending. */
export function fingerprintOf(content: unknown): string {
  return createHash('sha256').update(stringifyJson(content).replace(DATE_AND_TIME, '')).digest('hex');
}

/** Slots are named as release 0.1.0 named them, so that each release finds the other's files. */
function slotPrefixOf({ partner, set, key }: Send): string {
  return stringifyJson([partner.name, set, key]);
}

function setAndKeyOf({ slot }: EarlierFile): string[] {
  return (JSON.parse(slot.slice(0, slot.lastIndexOf('#'))) as string[]).slice(1);
}

function hasRouteChanged(file: EarlierFile, { steps }: Send): boolean {
  return file.steps !== null && steps !== undefined && file.steps !== steps;
}

export class Slots {
  private static readonly byAttempt = new WeakMap<Attempt, Slots>();
  private loading: Promise<void> | undefined;
  /** The earlier files, under their set and key, and under their fingerprint. */
  private readonly index = new Map<string, EarlierFile[]>();
  private readonly taken = new Set<EarlierFile>();
  private readonly guesses = new Map<EarlierFile, Guess>();
  private readonly deliveries = new KeyedLock();
  private readonly names = new Set<string>();
  private readonly counts = new Map<string, number>();
  private readonly failures: { kind: string; content: string; slot: Slot }[] = [];

  private constructor(
    private readonly attempt: Attempt,
    private readonly database: Database,
  ) {}

  static of(attempt: Attempt, database: Database): Slots {
    const slots = Slots.byAttempt.get(attempt) ?? new Slots(attempt, database);
    Slots.byAttempt.set(attempt, slots);
    return slots;
  }

  /** A send that failed and comes again within the attempt, as a redelivery does, gets its slot back. */
  async use<T>(send: Send, content: () => string, deliver: Deliver<T>): Promise<T> {
    await (this.loading ??= this.load());
    const kind = slotPrefixOf(send);
    const slot = this.reclaim(kind, content) ?? (await this.choose(send, deliver));
    try {
      return await this.deliverSerially(slot, deliver);
    } catch (error) {
      this.failures.push({ kind, content: content(), slot });
      throw error;
    }
  }

  /**
   * The fencing number keeps other attempts from writing a file. This keeps two sends of the same attempt from staging
   * it at once.
   */
  private deliverSerially<T>(slot: Slot, deliver: Deliver<T>): Promise<T> {
    return this.deliveries.run(slot.name, () => deliver(slot));
  }

  private async load(): Promise<void> {
    const files = await earlierFiles(this.database, this.attempt).catch((error: unknown) => {
      this.loading = undefined;
      throw error;
    });
    for (const file of files) {
      this.names.add(file.slot);
      for (const entry of [stringifyJson(setAndKeyOf(file)), file.fingerprint ?? '']) {
        const listed = this.index.get(entry) ?? [];
        listed.push(file);
        this.index.set(entry, listed);
      }
    }
  }

  private reclaim(kind: string, content: () => string): Slot | undefined {
    const index = this.failures.findIndex((failed) => failed.kind === kind && failed.content === content());
    return index < 0 ? undefined : this.failures.splice(index, 1)[0]?.slot;
  }

  /**
   * Chooses the send's slot, from the strongest evidence to the weakest: an earlier file with the same set, key and
   * content; one with the same content under another key; the next unclaimed one of the same set and key. If the route
   * has changed and an unclaimed file may have arrived, a person is asked. Otherwise the send gets a new slot.
   *
   * A file is marked as taken before the first `await`, so concurrent sends never take the same one.
   */
  private async choose(send: Send, deliver: Deliver<unknown>): Promise<Slot> {
    const { partner, partners } = send;
    const isOurs = (file: EarlierFile): boolean => isMeantFor(file, partner, partners) === 'yes';
    const isFree = (file: EarlierFile): boolean => !this.taken.has(file);
    const ofKind = this.index.get(stringifyJson([send.set, send.key])) ?? [];
    const same = ofKind.filter((file) => file.fingerprint === send.fingerprint && isOurs(file));
    const own = same.find(isFree) ?? same.find((file) => this.guesses.has(file));
    if (own) return this.take(own);

    const rekeyed = this.index
      .get(send.fingerprint)
      ?.find(
        (file) =>
          (isFree(file) || (this.guesses.get(file)?.basis ?? 'content') !== 'content') && isOurs(file),
      );
    if (rekeyed) return this.take(rekeyed, { send, deliver, basis: 'content' });

    const next = ofKind.find((file) => isFree(file) && isOurs(file) && !hasRouteChanged(file, send));
    if (next) return this.take(next, { send, deliver, basis: 'order' });

    // What is left may be this send's file or another's, which matters only if the partner may have it.
    const candidates = ofKind.filter(
      (file) =>
        file.mayHaveArrived && !file.wasRetriedByPerson && isMeantFor(file, partner, partners) !== 'no',
    );
    // If steps were only added, the send that made this file is still to come, and will take the file back if this
    // guess is wrong.
    const likely = candidates.find(
      (file) => isFree(file) && isOurs(file) && (file.steps ?? 0) < (send.steps ?? 0),
    );
    if (likely) return this.take(likely, { send, deliver, basis: 'doubtful' });
    const doubtful = candidates.filter(
      (file) => isFree(file) || this.guesses.get(file)?.basis === 'doubtful',
    );
    return doubtful.length > 0 ? this.askPerson(send, doubtful) : this.newSlot(send);
  }

  /** If another send had this file on a wrong guess, its own set has not been sent. It is sent now, under another slot. */
  private async take(file: EarlierFile, guess?: Guess): Promise<Slot> {
    const wrong = this.guesses.get(file);
    this.taken.add(file);
    if (guess) this.guesses.set(file, guess);
    else this.guesses.delete(file);
    if (wrong) {
      try {
        wrong.replacement ??= await this.choose(wrong.send, wrong.deliver);
        await this.deliverSerially(wrong.replacement, wrong.deliver);
      } catch (error) {
        // The guess is restored, so that a redelivery of this send tries the displaced one again.
        this.guesses.set(file, wrong);
        throw error;
      }
    }
    return { bean: file.bean, name: file.slot };
  }

  private newSlot(send: Send): Slot {
    const kind = slotPrefixOf(send);
    let count = (this.counts.get(kind) ?? 0) + 1;
    while (this.names.has(`${kind}#${count}`)) count++;
    this.counts.set(kind, count);
    return { bean: send.partner.name, name: `${kind}#${count}` };
  }

  private async askPerson({ partner, set }: Send, files: EarlierFile[]): Promise<never> {
    await this.attempt.checkpoint((client) => scanIn(client, markHeld({ ids: files.map(({ id }) => id) })));
    throw new RouteError(
      'java.lang.IllegalStateException',
      `The route or its partner changed after ${files.map(({ name }) => name).join(', ')} left, and it cannot be ` +
        `known whether the ${set} now meant for "${partner.name}" is the same document. If it is, skip the ` +
        'operation. If not, retry it: that sends it as a new file.',
      { blame: 'refused' },
    );
  }
}
