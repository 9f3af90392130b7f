// The partner's folder of answers. Nothing tells when a file there is finished, so each is read as soon as it
// shows or changes, and once more when it has stayed the same for a while. Only then is it cleared away or faulted.
import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { FileError, FileTooLarge, isNoSuchFile, type FileEntry } from '../../components/files/file-store.js';
import type { Log } from '../../engine/ports.js';
import { MAX_X12_BYTES } from '../../formats/x12/reader.js';
import type { Partner } from '../partner.js';
import { receiptOf, type Receipt } from './receipt.js';

export interface MailboxOptions {
  quietTime: number;
  move?: string | undefined;
  noop: boolean;
}

/** Commits the receipts, and gives those that were not known. */
export type Keep = (receipts: Receipt[]) => Promise<Receipt[]>;

interface Sighting {
  entry: FileEntry;
  since: number;
  state: 'new' | 'read' | 'done';
}

const UNFINISHED_NAME = /^\.|\.(tmp|part|filepart)$/i;
const PAGE_FILES = 64;
const REQUESTS_AT_ONCE = 8;

function isRefusal(error: unknown): error is FileError {
  return error instanceof FileError && error.blame !== 'unavailable';
}

/** Small files go many to a commit; large ones are not held in memory together. */
function pagesOf(sightings: Sighting[]): Sighting[][] {
  const pages: Sighting[][] = [];
  let bytes = 0;
  for (const sighting of sightings) {
    const page = pages.at(-1);
    bytes += sighting.entry.size;
    if (page && page.length < PAGE_FILES && bytes <= MAX_X12_BYTES) page.push(sighting);
    else {
      pages.push([sighting]);
      bytes = sighting.entry.size;
    }
  }
  return pages;
}

async function inTurns<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let start = 0; start < items.length; start += REQUESTS_AT_ONCE) {
    results.push(...(await Promise.all(items.slice(start, start + REQUESTS_AT_ONCE).map(work))));
  }
  return results;
}

export class Mailbox {
  /** Only saves reading: after a restart, the database knows which files it has. */
  private sightings = new Map<string, Sighting>();
  private hasToldOfRefusal = false;

  constructor(
    private readonly partner: Partner,
    private readonly options: MailboxOptions,
    private readonly log: Log,
  ) {}

  async collect(keep: Keep, signal: AbortSignal): Promise<void> {
    // From before the listing, so that a long poll does not make a file seem to have been quiet.
    const quietSince = performance.now() - this.options.quietTime;
    const isQuiet = ({ since }: Sighting): boolean => since <= quietSince;
    const due = (await this.look(signal))
      .filter((seen) => seen.state === 'new' || (seen.state === 'read' && isQuiet(seen)))
      .sort(
        ({ entry: a }, { entry: b }) =>
          a.modifiedMs - b.modifiedMs || a.name.localeCompare(b.name, 'en', { numeric: true }),
      );
    const faulty: Receipt[] = [];
    try {
      for (const page of pagesOf(due)) faulty.push(...(await this.take(page, isQuiet, keep, signal)));
    } finally {
      this.tellOf(faulty);
    }
  }

  private async look(signal: AbortSignal): Promise<Sighting[]> {
    const entries = await this.partner.files.list(this.partner.ackFolder, signal);
    const since = performance.now();
    const sightings = entries
      .filter(({ kind, name }) => kind === 'file' && !UNFINISHED_NAME.test(name))
      .map((entry): Sighting => {
        const known = this.sightings.get(entry.name);
        const isSame = known?.entry.size === entry.size && known.entry.modifiedMs === entry.modifiedMs;
        return isSame ? known : { entry, since, state: 'new' };
      });
    this.sightings = new Map(sightings.map((sighting) => [sighting.entry.name, sighting]));
    return sightings;
  }

  /** Gives the files whose fault is news. */
  private async take(
    page: Sighting[],
    isQuiet: (sighting: Sighting) => boolean,
    keep: Keep,
    signal: AbortSignal,
  ): Promise<Receipt[]> {
    const read = await inTurns(page, async (sighting) => {
      const found = await this.read(sighting.entry, signal);
      if (!found) return [];
      const hasGrown = !found.isRefused && found.receipt.bytes.length !== sighting.entry.size;
      return [{ ...found, sighting, isFinal: isQuiet(sighting) && !hasGrown }];
    });
    const files = read.flat();
    const worthKeeping = files.filter(({ receipt, isFinal }) => isFinal || receipt.answers.length > 0);
    const news = worthKeeping.length > 0 ? await keep(worthKeeping.map(({ receipt }) => receipt)) : [];

    await inTurns(files, async ({ sighting, receipt, isFinal, isRefused }) => {
      if (isFinal && receipt.fault === undefined) await this.clear(sighting, signal);
      // Mending a file's permissions does not change its listing, so a refused one is tried again.
      if (isFinal && isRefused) sighting.since = performance.now();
      sighting.state = isFinal && !isRefused ? 'done' : 'read';
    });
    return news.filter(({ fault }) => fault !== undefined);
  }

  private async read(
    { name, size }: FileEntry,
    signal: AbortSignal,
  ): Promise<{ receipt: Receipt; isRefused: boolean } | undefined> {
    const path = posix.join(this.partner.ackFolder, name);
    try {
      if (size > MAX_X12_BYTES) throw new FileTooLarge(path, MAX_X12_BYTES);
      const bytes = await this.partner.files.read(path, MAX_X12_BYTES, signal);
      return { receipt: receiptOf(name, bytes, this.partner.agreement), isRefused: false };
    } catch (error) {
      if (isNoSuchFile(error)) return undefined;
      if (!isRefusal(error)) throw error;
      return {
        receipt: { name, bytes: Buffer.alloc(0), answers: [], fault: error.message },
        isRefused: true,
      };
    }
  }

  private async clear({ entry: { name } }: Sighting, signal: AbortSignal): Promise<void> {
    const { move, noop } = this.options;
    if (noop) return;
    const { files, ackFolder } = this.partner;
    const path = posix.join(ackFolder, name);
    try {
      if (move === undefined) await files.remove(path, signal);
      else await this.moveTo(posix.join(ackFolder, move), path, signal);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!isNoSuchFile(error)) return this.tellOfRefusal(error);
    }
    // The next file of this name is another, even with the same size and time.
    this.sightings.delete(name);
  }

  private async moveTo(folder: string, path: string, signal: AbortSignal): Promise<void> {
    const { files } = this.partner;
    await files.makeFolder(folder, signal);
    const target = posix.join(folder, posix.basename(path));
    const isTaken = await files.exists(target, signal);
    await files.rename(path, isTaken ? `${target}.${randomUUID()}` : target, signal);
  }

  private tellOfRefusal({ message }: FileError): void {
    if (this.hasToldOfRefusal) return;
    this.hasToldOfRefusal = true;
    this.log.warn('Acknowledgements stay on the server once read. If it forbids clearing them, set "noop"', {
      partner: this.partner.name,
      reason: message,
    });
  }

  private tellOf(faulty: Receipt[]): void {
    const [first] = faulty;
    if (!first) return;
    this.log.warn(
      'A file among the acknowledgements is not understood, and stays. See the table edi_recibo',
      {
        partner: this.partner.name,
        file: first.name,
        reason: first.fault,
        others: faulty.length > 1 ? faulty.length - 1 : undefined,
      },
    );
  }
}
