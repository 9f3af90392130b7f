// Render once, upload under a temporary name, record it as staged, rename. Only the one staged file can ever
// take the final name, and a rename uses it up: that is why the partner gets the file once.
import type { PoolClient } from 'pg';
import { FileError, isNoSuchFile, unlessMissing } from '../components/files/file-store.js';
import { messageOf } from '../engine/errors.js';
import type { Log } from '../engine/ports.js';
import type { Database } from '../storage/database.js';
import { abandonedTemporaries, markDelivered, markStaged, openFile, stagedName } from './outbox.js';
import type { OutgoingFile, Sending } from './outbox.js';
import type { Partner } from './partner.js';

/** One attempt's share in getting one file to a partner. */
export class Delivery {
  private readonly partner: Partner;

  constructor(
    private readonly sending: Sending,
    private readonly database: Database,
    private readonly log: Log,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.partner = sending.partner;
  }

  async run(noteName?: (name: string) => void): Promise<OutgoingFile> {
    const { abandoned, file } = await this.checkpoint(async (client) => {
      this.signal?.throwIfAborted();
      return {
        abandoned: await abandonedTemporaries(client, this.sending),
        file: await openFile(client, this.sending),
      };
    });
    noteName?.(file.name);
    if (file.delivered) return file;

    // First, so that a late worker of an earlier round cannot rename its file in after this one.
    await this.discard(abandoned);
    if (file.staged === null && this.partner.upload === 'direct') await this.write(file.name, file);
    else await this.publish(file, file.staged ?? (await this.stage(file)));
    await this.checkpoint((client) => markDelivered(client, file));
    return file;
  }

  private checkpoint<T>(work: (client: PoolClient) => Promise<T>): Promise<T> {
    return this.sending.owner?.attempt.checkpoint(work) ?? this.database.transaction(work);
  }

  private async stage(file: OutgoingFile): Promise<string> {
    const temporary = file.temporaries.at(-1) as string;
    try {
      await this.write(temporary, file);
      await this.checkpoint((client) => markStaged(client, file, temporary));
      return temporary;
    } catch (error) {
      await this.withdraw(file, temporary).catch(() => undefined);
      throw error;
    }
  }

  /**
   * A checkpoint that threw may still have committed, and a staged file that goes missing counts as delivered.
   * So an attempt removes its upload only once another's is staged; until then the next attempt will.
   */
  private async withdraw(file: OutgoingFile, temporary: string): Promise<void> {
    if (this.sending.owner) {
      const staged = await this.database.transaction((client) => stagedName(client, file));
      if (staged === null || staged === temporary) return;
    }
    await this.partner.files.remove(this.partner.pathOf(temporary));
  }

  /** The folder is never made: in a new, empty one, every staged file would seem to have been renamed. */
  private async write(name: string, file: OutgoingFile): Promise<void> {
    const { files, folder } = this.partner;
    await files.write(this.partner.pathOf(name), file.bytes, {}, this.signal).catch((cause: unknown) => {
      if (!isNoSuchFile(cause)) throw cause;
      const remedy = 'Check its "url" and "folder", or have the folder made.';
      throw new FileError(`The partner "${this.partner.name}" has no folder ${folder}. ${remedy}`, { cause });
    });
  }

  private async publish(file: OutgoingFile, staged: string): Promise<void> {
    await this.discard(file.temporaries.filter((name) => name !== staged));
    const { files, folder } = this.partner;
    const [from, to] = [this.partner.pathOf(staged), this.partner.pathOf(file.name)];
    try {
      await files.rename(from, to, this.signal);
    } catch (error) {
      if (!isNoSuchFile(error)) return this.finishHalfRename(file, staged, error);
      // The final name proves nothing, since the partner may have collected it. The staged one's absence does,
      // provided that the folder itself is there.
      const entries = await files.list(folder, this.signal);
      if (entries.some(({ name }) => name === staged)) throw error;
      const fields = { partner: this.partner.name, file: file.name };
      if (file.staged !== null) return this.log.info('An earlier attempt had renamed the X12 file', fields);
      this.log.warn('An X12 upload was gone before its rename, and counts as delivered', fields);
    }
  }

  /** OpenSSH renames by linking and then unlinking, so a server that died between them has both names. */
  private async finishHalfRename(file: OutgoingFile, staged: string, cause: unknown): Promise<void> {
    const { files } = this.partner;
    const path = this.partner.pathOf(file.name);
    const isRefusal = cause instanceof FileError && cause.blame === undefined;
    if (!isRefusal) throw cause;
    const there = await files.read(path, file.bytes.length, this.signal).catch(() => undefined);
    if (there?.equals(file.bytes)) return this.discard([staged]);
    const remedy =
      'Move any other file of that name away; if the server forbids renaming, set "upload: direct".';
    throw new FileError(`${cause.message}. ${remedy}`, { cause });
  }

  /** A server that forbids removing must not hold up deliveries; one that is away fails the next step. */
  private async discard(names: string[]): Promise<void> {
    for (const name of names) {
      try {
        await this.partner.files.remove(this.partner.pathOf(name), this.signal).catch(unlessMissing);
      } catch (error) {
        if (!(error instanceof FileError) || error.blame === 'unavailable') throw error;
        this.log.warn('A leftover X12 upload stays', {
          partner: this.partner.name,
          reason: messageOf(error),
        });
      }
    }
  }
}
