import { createReadStream } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, rename, unlink, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { codeOf, messageOf } from '../../engine/errors.js';
import { FileError, FileTooLarge, kindOf, NoSuchFile, unlessMissing } from './file-store.js';
import type { FileEntry, FileStore, WriteOptions } from './file-store.js';

async function attempt<T>(
  action: string,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  try {
    return await work();
  } catch (error) {
    if (error instanceof FileError) throw error;
    if (codeOf(error) === 'ENOENT') throw new NoSuchFile(action);
    throw new FileError(`Cannot ${action}: ${messageOf(error)}`, { cause: error });
  }
}

async function move(from: string, to: string): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
    await copyFile(from, to);
    await unlink(from);
  }
}

/** This machine's disk. */
export class LocalStore implements FileStore {
  async list(folder: string, signal?: AbortSignal): Promise<FileEntry[]> {
    const names = await attempt(`list ${folder}`, signal, () => readdir(folder));
    // A name that is not UTF-8 is read with a replacement character, and cannot be opened by it.
    const unreadable = (name: string): FileEntry | undefined =>
      name.includes('\ufffd') ? { name, kind: 'other', size: 0, modifiedMs: 0 } : undefined;
    const entries = await Promise.all(
      names.map(async (name) => (await this.stat(join(folder, name), signal)) ?? unreadable(name)),
    );
    return entries.filter((entry) => entry !== undefined);
  }

  read(path: string, maxBytes: number, signal?: AbortSignal): Promise<Buffer> {
    return attempt(`read ${path}`, signal, async () => {
      // `end` is inclusive, so the one byte too many is the last that is read.
      const chunks = (await createReadStream(path, { end: maxBytes, signal }).toArray()) as Buffer[];
      const bytes = Buffer.concat(chunks);
      if (bytes.length > maxBytes) throw new FileTooLarge(path, maxBytes);
      return bytes;
    });
  }

  write(path: string, bytes: Buffer, { append }: WriteOptions = {}, signal?: AbortSignal): Promise<void> {
    const options = { flag: append ? 'a' : 'w', flush: true };
    return attempt(`write ${path}`, signal, () => writeFile(path, bytes, options));
  }

  rename(from: string, to: string, signal?: AbortSignal): Promise<void> {
    return attempt(`rename ${from} to ${to}`, signal, async () => {
      if (await this.exists(to)) {
        await lstat(from);
        throw new Error('a file of that name exists.');
      }
      await move(from, to);
    });
  }

  replace(from: string, to: string, signal?: AbortSignal): Promise<void> {
    return attempt(`rename ${from} to ${to}`, signal, () => move(from, to));
  }

  remove(path: string, signal?: AbortSignal): Promise<void> {
    return attempt(`remove ${path}`, signal, () => unlink(path));
  }

  async stat(path: string, signal?: AbortSignal): Promise<FileEntry | undefined> {
    const stats = await attempt(`look at ${path}`, signal, () => lstat(path)).catch(unlessMissing);
    return (
      stats && { name: basename(path), kind: kindOf(stats), size: stats.size, modifiedMs: stats.mtimeMs }
    );
  }

  async exists(path: string, signal?: AbortSignal): Promise<boolean> {
    return (await this.stat(path, signal)) !== undefined;
  }

  async makeFolder(path: string, signal?: AbortSignal): Promise<void> {
    await attempt(`make the folder ${path}`, signal, () => mkdir(path, { recursive: true }));
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
