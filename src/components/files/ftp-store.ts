import { open, type FileHandle } from 'node:fs/promises';
import { posix } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { messageOf, RouteError } from '../../message/errors.js';
import { FileError, FileTooLarge, NoSuchFile } from './file-store.js';
import type { FileEntry, FileStore, NamedEntry, WriteOptions } from './file-store.js';
import { whileConnected, type FtpOptions } from './ftp-login.js';
import { FtpPool, unavailable } from './ftp-pool.js';
import { isRefused, unlessRefused, type FtpSession } from './ftp-session.js';
import { CHUNK_BYTES, makeFolders, piecesOf } from './server-stores.js';

interface Operation {
  /** Completes "Cannot …", as in `read /in/a.txt`. */
  action: string;
  /** The paths whose absence would explain a refusal. */
  needs: string[];
  signal: AbortSignal | undefined;
}

/** An FTP or FTPS server. Each reply must come within the timeout, and a transfer may stand still for no longer. */
export class FtpStore implements FileStore {
  private readonly pool: FtpPool;
  private readonly foldersThatListDotFiles = new Set<string>();

  constructor(private readonly options: FtpOptions) {
    this.pool = new FtpPool(options);
  }

  list(folder: string, signal?: AbortSignal): Promise<FileEntry[]> {
    return this.perform({ action: `list ${folder}`, needs: [folder], signal }, async (session) => {
      const path = session.resolve(folder);
      const entries: FileEntry[] = [];
      for (const entry of await session.list(path)) entries.push(await session.timed(path, entry));
      return entries;
    });
  }

  listNames(folder: string, signal?: AbortSignal): Promise<NamedEntry[]> {
    return this.perform({ action: `list ${folder}`, needs: [folder], signal }, async (session) => {
      const entries = await session.list(session.resolve(folder));
      return session.hasFacts ? entries : entries.map(({ name, kind }) => ({ name, kind }));
    });
  }

  async read(path: string, maxBytes: number, signal?: AbortSignal): Promise<Buffer> {
    const chunks: Buffer[] = [];
    await this.retrieve(path, maxBytes, signal, (chunk) => void chunks.push(chunk));
    return Buffer.concat(chunks);
  }

  /** Copies a file of any size to the local disk. After a failure, the caller removes what is at `localPath`. */
  download(path: string, localPath: string, signal?: AbortSignal): Promise<void> {
    return this.withLocalFile(localPath, 'w', (file) =>
      this.retrieve(path, Infinity, signal, (chunk) => file.appendFile(chunk)),
    );
  }

  write(
    path: string,
    bytes: Buffer | AsyncIterable<Buffer>,
    { append = false }: WriteOptions = {},
    signal?: AbortSignal,
  ): Promise<void> {
    const operation = { action: `write ${path}`, needs: [posix.dirname(path)], signal };
    return this.perform(operation, async (session) => {
      const target = session.resolve(path);
      let expected = append ? ((await session.sizeOf(target)) ?? 0) : 0;
      const failed = (error: unknown): RouteError => this.localFailure(operation.action, error);
      async function* counted(): AsyncIterable<Buffer> {
        await session.dataConnectionIsReady();
        try {
          for await (const chunk of Buffer.isBuffer(bytes) ? piecesOf(bytes) : bytes) {
            expected += chunk.length;
            yield chunk;
          }
        } catch (error) {
          throw failed(error);
        }
      }
      await session.client[append ? 'appendFrom' : 'uploadFrom'](Readable.from(counted()), target);
      // The end of the data connection is the end of the file, so a server takes a cut one for a whole upload.
      const size = await session.sizeOf(target);
      if (size !== undefined && size < expected)
        throw unavailable(this.options, `only ${size} of the ${expected} bytes of ${path} arrived.`);
      if (this.foldersThatListDotFiles.has(posix.dirname(target))) return;
      const failure = await this.failureIfHidden(session, target);
      if (!failure) return;
      await session.client.remove(target).catch(unlessRefused);
      throw failure;
    });
  }

  upload(localPath: string, path: string, signal?: AbortSignal): Promise<void> {
    return this.withLocalFile(localPath, 'r', (file) =>
      this.write(path, file.createReadStream({ highWaterMark: CHUNK_BYTES }), {}, signal),
    );
  }

  /** Most servers rename over a file, so this looks first. One that appears in between is overwritten. */
  rename(from: string, to: string, signal?: AbortSignal): Promise<void> {
    const action = `rename ${from} to ${to}`;
    return this.perform({ action, needs: [from, posix.dirname(to)], signal }, async (session) => {
      const [source, target] = [session.resolve(from), session.resolve(to)];
      const isThere = (await session.find(source, true)) !== undefined;
      if (!isThere) throw new NoSuchFile(this.where(action));
      try {
        if (await session.find(target))
          throw new FileError(`Cannot ${this.where(action)}: that name is taken`);
        await session.client.rename(source, target);
      } catch (error) {
        // After a refusal the caller lists the folder, and the server may have begun to hide dot-files since the write.
        if (!isRefused(error) && !(error instanceof FileError)) throw error;
        const isStillThere = (await session.sizeOf(source)) !== undefined;
        throw (isStillThere && (await this.failureIfHidden(session, source))) || error;
      }
    });
  }

  replace(from: string, to: string, signal?: AbortSignal): Promise<void> {
    const operation = { action: `rename ${from} to ${to}`, needs: [from, posix.dirname(to)], signal };
    return this.perform(operation, async (session) => {
      const [source, target] = [session.resolve(from), session.resolve(to)];
      await session.client.send(`RNFR ${source}`);
      try {
        await session.client.send(`RNTO ${target}`);
      } catch (error) {
        // Servers on Windows do not rename over a file.
        if (!isRefused(error) || !(await session.find(source)) || !(await session.find(target))) throw error;
        await session.client.remove(target);
        await session.client.rename(source, target);
      }
    });
  }

  async remove(path: string, signal?: AbortSignal): Promise<void> {
    await this.perform({ action: `remove ${path}`, needs: [path], signal }, (session) =>
      session.client.remove(session.resolve(path)),
    );
  }

  stat(path: string, signal?: AbortSignal): Promise<FileEntry | undefined> {
    return this.perform({ action: `look at ${path}`, needs: [], signal }, (session) =>
      session.find(session.resolve(path)),
    );
  }

  async exists(path: string, signal?: AbortSignal): Promise<boolean> {
    return (await this.stat(path, signal)) !== undefined;
  }

  makeFolder(path: string, signal?: AbortSignal): Promise<void> {
    return makeFolders(this, path, signal, (folder) =>
      this.perform(
        { action: `make the folder ${folder}`, needs: [posix.dirname(folder)], signal },
        (session) => session.client.send(`MKD ${session.resolve(folder)}`),
      ),
    );
  }

  close(): Promise<void> {
    this.pool.close();
    return Promise.resolve();
  }

  private retrieve(
    path: string,
    maxBytes: number,
    signal: AbortSignal | undefined,
    take: (chunk: Buffer) => void | Promise<void>,
  ): Promise<void> {
    const action = `read ${path}`;
    return this.perform({ action, needs: [path], signal }, async (session) => {
      const source = session.resolve(path);
      const expected = (await session.sizeOf(source)) ?? 0;
      if (expected > maxBytes) throw new FileTooLarge(path, maxBytes);
      let size = 0;
      const accept = async (chunk: Buffer): Promise<void> => {
        size += chunk.length;
        if (size > maxBytes) throw new FileTooLarge(path, maxBytes);
        await take(chunk);
      };
      const sink = new Writable({
        write: (chunk: Buffer, _encoding, done): void => {
          accept(chunk).then(
            () => done(),
            (error: unknown) => done(this.localFailure(action, error)),
          );
        },
      });
      // The library stops listening once the transfer has failed, while a write may still be under way.
      sink.on('error', () => undefined);
      await session.client.downloadTo(sink, source);
      if (size < expected)
        throw unavailable(this.options, `only ${size} of the ${expected} bytes of ${path} arrived.`);
    });
  }

  /**
   * A staged upload that is missing from a listing counts as delivered. No command says whether a server hides
   * dot-files, so it is tested on one that is known to be there. A folder that cannot be listed misleads nobody.
   */
  private async failureIfHidden(session: FtpSession, path: string): Promise<FileError | undefined> {
    const [folder, name] = [posix.dirname(path), posix.basename(path)];
    if (!this.options.needsDotFilesListed || !name.startsWith('.')) return undefined;
    const entries = await session.list(folder).catch(unlessRefused);
    if (!entries) return undefined;
    if (entries.some((entry) => entry.name === name)) return void this.foldersThatListDotFiles.add(folder);
    this.foldersThatListDotFiles.delete(folder);
    return unavailable(
      this.options,
      `it leaves ${name} out of its listing of ${folder}, so an upload could be taken for delivered. ` +
        'Have the server show names that start with a dot, or set "upload: direct".',
    );
  }

  private async withLocalFile(
    path: string,
    flags: string,
    work: (file: FileHandle) => Promise<void>,
  ): Promise<void> {
    const file = await open(path, flags).catch((error: unknown) => {
      throw this.localFailure(`copy ${path}`, error);
    });
    await work(file).finally(() => file.close());
  }

  /** A fault on our side must not look like an outage of the server. */
  private localFailure(action: string, error: unknown): RouteError {
    return error instanceof RouteError
      ? error
      : new FileError(`Cannot ${this.where(action)}: ${messageOf(error)}`);
  }

  private where(action: string): string {
    return `${action} on ${this.options.host}`;
  }

  private async perform<T>(
    { action, needs, signal }: Operation,
    work: (session: FtpSession) => Promise<T>,
  ): Promise<T> {
    // The action has every path in it, and a line break would end the command and start another.
    if (/[\r\n\0]/.test(action)) {
      const reason = 'FTP cannot carry a name with a line break or a NUL. Rename the file.';
      throw new FileError(`Cannot ${this.where(JSON.stringify(action).slice(1, -1))}: ${reason}`, {
        blame: 'invalid',
      });
    }
    const explain = async (session: FtpSession, error: unknown): Promise<never> => {
      if (!isRefused(error)) throw error;
      for (const path of needs) {
        if (await session.isMissing(session.resolve(path))) throw new NoSuchFile(this.where(action));
      }
      throw new FileError(`Cannot ${this.where(action)}: ${messageOf(error).replace(/\.$/, '')}`);
    };
    return this.pool.run(signal, async (session) => {
      try {
        const explained = work(session).catch((error: unknown) => explain(session, error));
        return await whileConnected(session.client, explained);
      } catch (error) {
        if (error instanceof RouteError) throw error;
        // A reply may still be on its way, and would be taken for that of the next command.
        session.client.close();
        throw unavailable(
          this.options,
          `${messageOf(error).replace(/\.$/, '')}, in an attempt to ${action}.`,
        );
      }
    });
  }
}
