import { posix } from 'node:path';
import { Writable } from 'node:stream';
import type { FileInfo } from 'ssh2-sftp-client';
import { codeOf, messageOf, RouteError } from '../../message/errors.js';
import { FileError, FileTooLarge, kindOf, NoSuchFile, unlessMissing } from './file-store.js';
import type { FileEntry, FileStore, WriteOptions } from './file-store.js';
import { CHUNK_BYTES, makeFolders, piecesOf } from './server-stores.js';
import type { SftpWork } from './sftp-connection.js';
import type { SftpOptions, SftpSession } from './sftp-login.js';
import { SftpPool, type SftpOperation } from './sftp-pool.js';
import { lstat, mkdir, writeChunks } from './sftp-requests.js';

/** The statuses "no such file" and, from later versions of the protocol, "no such path". */
const MISSING: unknown[] = [2, 10];
/** A read waits a round trip for each chunk. The client passes this on to ssh2's stream, though its types omit it. */
const READ_OPTIONS = { flags: 'r', highWaterMark: CHUNK_BYTES } as const;
/** The start of a line of `ls -l`, from which the client reads an entry's kind. The protocol only recommends it. */
const LS_LINE = /^[-a-z][-rwxsStTl]{9}/;
const KINDS: Record<string, FileEntry['kind']> = { '-': 'file', d: 'folder' };

/** What the client calls for each piece that a transfer has moved. */
type Step = (total: number, bytes: number) => void;

/** The server's words, without the name of the client's method before them and the paths after them. */
function reasonOf(error: unknown): string {
  return messageOf(error).replace(/^(?:_?[a-z]\w*(?:: |->))+| (?:From|Remote|Local): .*$/gs, '');
}

/** An SFTP server, over a pool of connections that open on first use and again after they fail. */
export class SftpStore implements FileStore {
  private readonly pool: SftpPool;

  constructor(private readonly options: SftpOptions) {
    this.pool = new SftpPool(options);
  }

  async list(folder: string, signal?: AbortSignal): Promise<FileEntry[]> {
    const listed = await this.perform(`list ${folder}`, signal, ({ client }) => client.list(folder));
    const entries: FileEntry[] = [];
    for (const { name, type, size, modifyTime, longname } of listed as (FileInfo & { longname: string })[]) {
      // The names are the server's text, and callers join them to paths.
      if (/^\.{0,2}$|[/\0]/.test(name)) continue;
      const entry = LS_LINE.test(longname)
        ? { name, kind: KINDS[type] ?? 'other', size, modifiedMs: modifyTime }
        : await this.stat(posix.join(folder, name), signal);
      if (entry) entries.push(entry);
    }
    return entries;
  }

  read(path: string, maxBytes: number, signal?: AbortSignal): Promise<Buffer> {
    return this.perform(`read ${path}`, signal, async ({ client }, progressed) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const collector = new Writable({
        write(chunk: Buffer, _encoding, done): void {
          progressed();
          chunks.push(chunk);
          size += chunk.length;
          done(size > maxBytes || signal?.aborted ? new Error('The reading was stopped.') : null);
        },
      });
      await client.get(path, collector, { readStreamOptions: READ_OPTIONS }).catch((error: unknown) => {
        if (size <= maxBytes) throw error;
      });
      if (size > maxBytes) throw new FileTooLarge(path, maxBytes);
      return Buffer.concat(chunks);
    });
  }

  write(
    path: string,
    bytes: Buffer | AsyncIterable<Buffer>,
    { append = false }: WriteOptions = {},
    signal?: AbortSignal,
  ): Promise<void> {
    return this.perform(`write ${path}`, signal, ({ channel }, progressed) =>
      writeChunks(channel, path, Buffer.isBuffer(bytes) ? piecesOf(bytes) : bytes, append, () => {
        progressed();
        signal?.throwIfAborted();
      }),
    );
  }

  /** Copies a file of any size to the local disk. After a failure, the caller removes what is at `localPath`. */
  download(path: string, localPath: string, signal?: AbortSignal): Promise<void> {
    return this.transfer(`read ${path}`, signal, async ({ client, channel }, step) => {
      // The client's errors from a download have no status, so a missing file is found out first.
      await lstat(channel, path);
      await client.fastGet(path, localPath, { step });
    });
  }

  /** Writes a local file of any size over whatever is at `path`. */
  upload(localPath: string, path: string, signal?: AbortSignal): Promise<void> {
    return this.transfer(`write ${path}`, signal, async ({ client }, step) => {
      await client.fastPut(localPath, path, { step });
    });
  }

  async rename(from: string, to: string, signal?: AbortSignal): Promise<void> {
    await this.perform(`rename ${from} to ${to}`, signal, ({ client }) => client.rename(from, to));
  }

  async replace(from: string, to: string, signal?: AbortSignal): Promise<void> {
    const replaced = await this.perform(`rename ${from} to ${to}`, signal, ({ client }) =>
      client.posixRename(from, to).then(
        () => true,
        (error: unknown) => {
          // With no code, the server was never asked: it lacks OpenSSH's extension.
          if (codeOf(error) === undefined) return false;
          throw error;
        },
      ),
    );
    if (replaced) return;
    await this.remove(to, signal).catch(unlessMissing);
    await this.rename(from, to, signal);
  }

  async remove(path: string, signal?: AbortSignal): Promise<void> {
    await this.perform(`remove ${path}`, signal, ({ client }) => client.delete(path));
  }

  stat(path: string, signal?: AbortSignal): Promise<FileEntry | undefined> {
    return this.perform(`look at ${path}`, signal, async ({ channel }) => {
      const stats = await lstat(channel, path);
      return {
        name: posix.basename(path),
        kind: kindOf(stats),
        size: stats.size,
        modifiedMs: stats.mtime * 1000,
      };
    }).catch(unlessMissing);
  }

  async exists(path: string, signal?: AbortSignal): Promise<boolean> {
    return (await this.stat(path, signal)) !== undefined;
  }

  makeFolder(path: string, signal?: AbortSignal): Promise<void> {
    return makeFolders(this, path, signal, (folder) =>
      this.perform(`make the folder ${folder}`, signal, ({ channel }) => mkdir(channel, folder)),
    );
  }

  close(): Promise<void> {
    this.pool.close();
    return Promise.resolve();
  }

  /**
   * Aborts the transfer if the file shrinks. The client reads up to the size that it saw first, and would otherwise ask
   * for the missing bytes for ever.
   */
  private async transfer(
    action: string,
    signal: AbortSignal | undefined,
    work: (session: SftpSession, step: Step) => Promise<void>,
  ): Promise<void> {
    const shrinking = new AbortController();
    await this.run({
      action,
      signal: AbortSignal.any(signal ? [signal, shrinking.signal] : [shrinking.signal]),
      isTransfer: true,
      work: (session, progressed) => {
        const step: Step = (_total, bytes) => {
          if (bytes > 0) return progressed();
          shrinking.abort(
            new FileError(`Cannot ${action} on ${this.options.host}: the file shrank meanwhile.`),
          );
        };
        return work(session, step);
      },
    });
  }

  private perform<T>(action: string, signal: AbortSignal | undefined, work: SftpWork<T>): Promise<T> {
    return this.run({ action, signal, work });
  }

  private run<T>(operation: SftpOperation<T>): Promise<T> {
    return this.pool.run({
      ...operation,
      work: (session, progressed) =>
        operation.work(session, progressed).catch((error: unknown) => {
          throw this.toFileError(operation, error);
        }),
    });
  }

  private toFileError({ action, isTransfer }: SftpOperation<unknown>, error: unknown): RouteError {
    if (error instanceof RouteError) return error;
    const where = `${action} on ${this.options.host}`;
    const status = codeOf(error);
    if (MISSING.includes(status)) return new NoSuchFile(where);
    // Only an answer has a numeric status, so without one the request may not have arrived. The client drops the
    // status of a transfer's error, but a lost connection has by then failed the transfer with an error of its own.
    const blame = typeof status === 'number' || isTransfer ? undefined : 'unavailable';
    return new FileError(`Cannot ${where}: ${reasonOf(error)}`, { blame });
  }
}
