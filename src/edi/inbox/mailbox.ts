// The folder where a partner leaves its files. A server cannot say when a file there is finished. So a small one is
// taken as soon as it appears or changes, if it ends as X12 should, and any is taken when it has stayed the same for
// `quietTime`. Only then is it removed or moved.
import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { withEnding } from '../../components/files/file-names.js';
import { isNoSuchFile, type FileEntry, type FileError } from '../../components/files/file-store.js';
import {
  DEFAULT_WARN_AFTER_MS,
  SkippedFiles,
  mayBeMisread,
  NAME_NOT_UTF8,
  NOT_A_FILE,
} from '../../components/files/skipped-files.js';
import type { Log } from '../../environment/log.js';
import { MAX_X12_BYTES } from '../../formats/x12/model.js';
import { inGroupsOf } from '../../message/values.js';
import { isRefusal, unlessRefused } from '../transport/partner-folder.js';
import type { Partner } from '../partner.js';
import { PIECE_BYTES } from './content.js';
import { fetchFile } from './fetch.js';
import type { NamedFile } from './receipts.js';
import { endsWhole } from './survey.js';

export interface MailboxOptions {
  quietTime: number;
  move?: string | undefined;
  noop: boolean;
}

export interface Taken {
  /** These need not stay on the server. */
  understood: NamedFile[];
  /** These are stored, but their reading failed, so they are to be offered again. */
  unread: NamedFile[];
}

/** Commits the files and reads them. */
export type TakeFiles = (files: NamedFile[]) => Promise<Taken>;

interface SeenFile {
  entry: FileEntry;
  since: number;
  state: 'new' | 'read' | 'done';
  /** Its size and time just before it was last fetched. */
  stamp?: string;
}

const UNFINISHED_NAME = /\.(tmp|part|filepart)$/i;
const PAGE_FILES = 64;
const REQUESTS_AT_ONCE = 8;

/** Groups the files so that many small ones share a commit, and large ones are not in memory together. */
function pagesOf(seenFiles: SeenFile[]): SeenFile[][] {
  const pages: SeenFile[][] = [];
  let bytes = 0;
  for (const seen of seenFiles) {
    const page = pages.at(-1);
    bytes += seen.entry.size;
    if (page && page.length < PAGE_FILES && bytes <= MAX_X12_BYTES) page.push(seen);
    else {
      pages.push([seen]);
      bytes = seen.entry.size;
    }
  }
  return pages;
}

/**
 * No further batch starts after a failure, so a server that is away is not asked for every file. The failure is thrown
 * once its own batch has ended, so that the caller can close all that was opened.
 */
async function forEachInBatches<T>(items: T[], work: (item: T) => Promise<void>): Promise<void> {
  for (const some of inGroupsOf(items, REQUESTS_AT_ONCE)) {
    const batch = some.map(work);
    await Promise.allSettled(batch);
    await Promise.all(batch);
  }
}

export class Mailbox {
  /** This only saves reading a file again. After a restart, the database still knows which files it has. */
  private seenFiles = new Map<string, SeenFile>();
  private hasReportedRefusal = false;
  private readonly left: SkippedFiles;

  constructor(
    private readonly partner: Partner,
    private readonly options: MailboxOptions,
    private readonly log: Log,
  ) {
    this.left = new SkippedFiles(log, Math.max(DEFAULT_WARN_AFTER_MS, 2 * options.quietTime));
  }

  /** A full folder takes long, so `betweenPages` lets the caller do what must not wait for all of it. */
  async collect(take: TakeFiles, betweenPages: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
    // The time is taken before the listing, so that a long poll does not make a file seem to have been quiet.
    const quietSince = performance.now() - this.options.quietTime;
    const isQuiet = ({ since }: SeenFile): boolean => since <= quietSince;
    const due = (await this.listFiles(signal))
      .filter((seen) => seen.state !== 'done')
      .sort(
        ({ entry: a }, { entry: b }) =>
          a.modifiedMs - b.modifiedMs || a.name.localeCompare(b.name, 'en', { numeric: true }),
      );
    // A large file is not fetched while it may be growing. Those after it wait too, so that none overtakes it.
    const growing = due.findIndex((seen) => seen.entry.size > PIECE_BYTES && !isQuiet(seen));
    const ready = due
      .slice(0, growing < 0 ? undefined : growing)
      .filter((seen) => seen.state === 'new' || isQuiet(seen));
    for (const [index, page] of pagesOf(ready).entries()) {
      if (index > 0) await betweenPages();
      await this.takePage(page, isQuiet, take, signal);
    }
  }

  private async listFiles(signal: AbortSignal): Promise<SeenFile[]> {
    const entries = await this.partner.files.list(this.partner.ackFolder, signal);
    const since = performance.now();
    this.left.keepOnly(new Set(entries.map(({ name }) => this.pathOf(name))));
    const seenFiles = entries
      .filter((entry) => this.isToRead(entry))
      .map((entry): SeenFile => {
        const known = this.seenFiles.get(entry.name);
        const isSame = known?.entry.size === entry.size && known.entry.modifiedMs === entry.modifiedMs;
        if (known && !isSame) {
          this.left.reportIfLasting(
            this.pathOf(entry.name),
            'changing',
            'it is still changing. It is cleared once it stops',
          );
        }
        return isSame ? known : { entry, since, state: 'new' };
      });
    this.seenFiles = new Map(seenFiles.map((seen) => [seen.entry.name, seen]));
    return seenFiles;
  }

  private isToRead({ kind, name }: FileEntry): boolean {
    if (kind === 'folder' || name.startsWith('.')) return false;
    const path = this.pathOf(name);
    if (kind === 'other') this.left.report(path, 'kind', NOT_A_FILE);
    else if (!UNFINISHED_NAME.test(name)) return true;
    else
      this.left.reportIfLasting(
        path,
        'unfinished',
        'it still has the name of an upload. Ask the partner to rename it',
      );
    return false;
  }

  private pathOf(name: string): string {
    return posix.join(this.partner.ackFolder, name);
  }

  private async takePage(
    page: SeenFile[],
    isQuiet: (seen: SeenFile) => boolean,
    take: TakeFiles,
    signal: AbortSignal,
  ): Promise<void> {
    const fetched = new Map<SeenFile, NamedFile>();
    const isFinal = (seen: SeenFile): boolean => isQuiet(seen) && fetched.get(seen)?.hasChanged === false;
    let taken: Taken = { understood: [], unread: [] };
    try {
      await forEachInBatches(page, async (seen) => {
        const { name, size } = seen.entry;
        if (isQuiet(seen) && !this.options.noop) seen.stamp = await this.stampOf(name, signal);
        const file = await fetchFile(this.partner, this.pathOf(name), size, signal);
        if (file) fetched.set(seen, { ...file, name });
        else if (mayBeMisread(name)) this.left.report(this.pathOf(name), 'name', NAME_NOT_UTF8);
      });
      const toTake = page.flatMap((seen) => {
        const file = fetched.get(seen);
        return file && (isFinal(seen) || (file.fault === undefined && endsWhole(file.content))) ? [file] : [];
      });
      if (toTake.length > 0) taken = await take(toTake);
    } finally {
      for (const { content } of fetched.values()) content.close();
    }

    await forEachInBatches([...fetched], async ([seen, file]) => {
      const wasFinal = isFinal(seen);
      if (wasFinal && taken.understood.includes(file)) await this.clear(seen, signal);
      // Mending a file's permissions does not change its listing, so a refused one is tried again.
      const isToRetry = file.isRefused || taken.unread.includes(file);
      if (wasFinal && isToRetry) seen.since = performance.now();
      seen.state = wasFinal && !isToRetry ? 'done' : 'read';
    });
  }

  /** A listing may round a file's time, so a stamp is only ever compared with another. */
  private async stampOf(name: string, signal: AbortSignal): Promise<string> {
    const entry = await this.partner.files.stat(this.pathOf(name), signal).catch(unlessRefused);
    return JSON.stringify([entry?.size, entry?.modifiedMs]);
  }

  private async clear({ entry: { name }, stamp }: SeenFile, signal: AbortSignal): Promise<void> {
    const { move, noop } = this.options;
    if (noop) return;
    const { files, ackFolder } = this.partner;
    const path = this.pathOf(name);
    // Reading may have taken minutes. What the partner has written since is not stored, so the file counts as new.
    if ((await this.stampOf(name, signal)) !== stamp) return void this.seenFiles.delete(name);
    try {
      if (move === undefined) await files.remove(path, signal);
      else await this.moveTo(posix.join(ackFolder, move), path, signal);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!isNoSuchFile(error)) return this.reportRefusal(error);
    }
    // A later file of this name is a new file, even if it has the same size and time.
    this.seenFiles.delete(name);
    this.left.forget(path);
  }

  private async moveTo(folder: string, path: string, signal: AbortSignal): Promise<void> {
    const { files } = this.partner;
    await files.makeFolder(folder, signal);
    const target = posix.join(folder, posix.basename(path));
    const isTaken = await files.exists(target, signal);
    const spare = posix.join(folder, withEnding(posix.basename(path), `.${randomUUID()}`));
    await files.rename(path, isTaken ? spare : target, signal);
  }

  private reportRefusal({ message }: FileError): void {
    if (this.hasReportedRefusal) return;
    this.hasReportedRefusal = true;
    this.log.warn(
      `The partner's files stay on the server once read. If it forbids clearing them, set "noop"`,
      {
        partner: this.partner.name,
        reason: message,
      },
    );
  }
}
