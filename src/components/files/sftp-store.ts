import { posix } from 'node:path';
import type { FileEntryWithStats, SFTPWrapper, Stats } from 'ssh2';
import { asError, codeOf, messageOf } from '../../engine/errors.js';
import { FileError, FileTooLarge, isNoSuchFile, kindOf, NoSuchFile, unlessMissing } from './file-store.js';
import type { FileEntry, FileStore, WriteOptions } from './file-store.js';
import { SftpConnection, type SftpOptions } from './sftp-connection.js';

/** The statuses "no such file" and, from later versions of the protocol, "no such path". */
const MISSING: unknown[] = [2, 10];
const CHUNK_BYTES = 256 * 1024;

type Done<T> = (error?: Error | null, value?: T) => void;

function reply<T = undefined>(request: (done: Done<T>) => void): Promise<T> {
  return new Promise((resolve, reject) => {
    request((error, value) => (error ? reject(error) : resolve(value as T)));
  });
}

function entryOf(name: string, stats: Stats): FileEntry {
  return { name, kind: kindOf(stats), size: stats.size, modifiedMs: stats.mtime * 1000 };
}

/** A server may report a failed write only on closing, so that failure counts too. */
async function withHandle<T>(
  sftp: SFTPWrapper,
  path: string,
  mode: 'r' | 'w' | 'a',
  work: (handle: Buffer) => Promise<T>,
): Promise<T> {
  const handle = await reply<Buffer>((done) => sftp.open(path, mode, done));
  const close = (): Promise<undefined> => reply((done) => sftp.close(handle, done));
  const result = await work(handle).catch(async (error: unknown) => {
    await close().catch(() => undefined);
    throw error;
  });
  await close();
  return result;
}

/** An SFTP server, over one connection that opens on first use and again after it fails. */
export class SftpStore implements FileStore {
  private connection: SftpConnection | undefined;

  constructor(private readonly options: SftpOptions) {}

  list(folder: string, signal?: AbortSignal): Promise<FileEntry[]> {
    return this.perform(`list ${folder}`, signal, async (sftp) => {
      const entries = await reply<FileEntryWithStats[]>((done) => sftp.readdir(folder, done));
      // The names are the server's text, and callers join them to paths.
      const plain = entries.filter(({ filename }) => !/^\.{0,2}$|[/\0]/.test(filename));
      return plain.map(({ filename, attrs }) => entryOf(filename, attrs));
    });
  }

  read(path: string, maxBytes: number, signal?: AbortSignal): Promise<Buffer> {
    return this.perform(`read ${path}`, signal, (sftp) =>
      withHandle(sftp, path, 'r', async (handle) => {
        const chunks: Buffer[] = [];
        for (let position = 0; position <= maxBytes;) {
          signal?.throwIfAborted();
          const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, maxBytes + 1 - position));
          const count = await reply<number>((done) =>
            sftp.read(handle, chunk, 0, chunk.length, position, done),
          );
          if (count === 0) return Buffer.concat(chunks);
          chunks.push(chunk.subarray(0, count));
          position += count;
        }
        throw new FileTooLarge(path, maxBytes);
      }),
    );
  }

  write(path: string, bytes: Buffer, { append }: WriteOptions = {}, signal?: AbortSignal): Promise<void> {
    return this.perform(`write ${path}`, signal, (sftp) =>
      withHandle(sftp, path, append ? 'a' : 'w', async (handle) => {
        // Not every server honours the append flag; those that don't go by the position.
        const start = append ? (await reply<Stats>((done) => sftp.fstat(handle, done))).size : 0;
        for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
          signal?.throwIfAborted();
          const chunk = bytes.subarray(offset, offset + CHUNK_BYTES);
          await reply((done) => sftp.write(handle, chunk, 0, chunk.length, start + offset, done));
        }
      }),
    );
  }

  rename(from: string, to: string, signal?: AbortSignal): Promise<void> {
    return this.perform(`rename ${from} to ${to}`, signal, (sftp) =>
      reply((done) => sftp.rename(from, to, done)),
    );
  }

  async replace(from: string, to: string, signal?: AbortSignal): Promise<void> {
    const replaced = await this.perform(`rename ${from} to ${to}`, signal, (sftp) =>
      reply((done) => sftp.ext_openssh_rename(from, to, done)).then(
        () => true,
        (error: unknown) => {
          // With no status, the server was never asked: it lacks OpenSSH's extension.
          if (codeOf(error) === undefined) return false;
          throw error;
        },
      ),
    );
    if (replaced) return;
    await this.remove(to, signal).catch(unlessMissing);
    await this.rename(from, to, signal);
  }

  remove(path: string, signal?: AbortSignal): Promise<void> {
    return this.perform(`remove ${path}`, signal, (sftp) => reply((done) => sftp.unlink(path, done)));
  }

  stat(path: string, signal?: AbortSignal): Promise<FileEntry | undefined> {
    return this.perform(`look at ${path}`, signal, async (sftp) =>
      entryOf(posix.basename(path), await reply<Stats>((done) => sftp.lstat(path, done))),
    ).catch(unlessMissing);
  }

  async exists(path: string, signal?: AbortSignal): Promise<boolean> {
    return (await this.stat(path, signal)) !== undefined;
  }

  async makeFolder(path: string, signal?: AbortSignal): Promise<void> {
    if (await this.exists(path, signal)) return;
    const parent = posix.dirname(path);
    if (parent !== path) await this.makeFolder(parent, signal);
    try {
      await this.perform(`make the folder ${path}`, signal, (sftp) =>
        reply((done) => sftp.mkdir(path, done)),
      );
    } catch (error) {
      // Someone else may have made it meanwhile.
      if (isNoSuchFile(error) || !(await this.exists(path, signal))) throw error;
    }
  }

  close(): Promise<void> {
    this.connection?.destroy('the connection was closed on this side.');
    return Promise.resolve();
  }

  /** An abort frees only its own caller. A missed deadline ends the connection, which is stuck for all. */
  private async perform<T>(
    action: string,
    signal: AbortSignal | undefined,
    work: (sftp: SFTPWrapper) => Promise<T>,
  ): Promise<T> {
    signal?.throwIfAborted();
    if (!this.connection || this.connection.failure) this.connection = new SftpConnection(this.options);
    const { connection } = this;
    const { timeoutMs } = this.options;
    const late = (): unknown => connection.destroy(`it took over ${timeoutMs} ms to ${action}.`);

    return new Promise((resolve, reject) => {
      const deadline = setTimeout(late, timeoutMs);
      const abort = (): void => reject(asError(signal?.reason));
      const release = (): void => {
        clearTimeout(deadline);
        unwatch();
        signal?.removeEventListener('abort', abort);
      };
      const unwatch = connection.watch((failure) => {
        release();
        reject(failure);
      });
      signal?.addEventListener('abort', abort);
      void connection.channel
        .then((sftp) => {
          signal?.throwIfAborted();
          return work(sftp);
        })
        .then(resolve, (error: unknown) => reject(this.explained(action, error)))
        .finally(release);
    });
  }

  private explained(action: string, error: unknown): FileError {
    if (error instanceof FileError) return error;
    const where = `${action} on ${this.options.host}`;
    const status = codeOf(error);
    if (MISSING.includes(status)) return new NoSuchFile(where);
    // Only an answer has a status; without one, the connection went away under the request.
    const blame = typeof status === 'number' ? undefined : 'unavailable';
    return new FileError(`Cannot ${where}: ${messageOf(error)}`, { blame });
  }
}
