// How a file becomes a body.
import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Service } from '../../engine/runtime/service.js';
import { codeOf, messageOf } from '../../message/errors.js';
import { FileBody } from '../../message/file-body.js';
import { charsetNamed, charsetOfBom, type Charset } from '../../message/text.js';
import { checkText } from '../../message/text-stream.js';
import { bodyOf } from './charsets.js';
import { versionOf, type FoundFile, type FileLocation } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { FileError, FileTooLarge, NoSuchFile, unlessMissing } from './file-store.js';

/** A file up to this size is read into memory before its route starts. A larger one stays on disk. */
const MAX_IN_MEMORY = 64 * 1024 ** 2;

const SPOOL_FILE = /^arriero-[\da-f-]{36}\.spool$/;
const MEDIA_TYPES: Record<string, string> = {
  '.csv': 'text/csv',
  '.tsv': 'text/csv',
  '.json': 'application/json',
};

export interface FileContent {
  content: Buffer | FileBody;
  /** Call it when the route has ended with the file. */
  release: () => void;
}

export class FileChanged extends FileError {
  constructor(path: string) {
    const message = `The file ${path} changed while it was being read. Have its writer rename it into place, or set readLock=changed`;
    super(message, { blame: 'unavailable' });
  }
}

export class FileReader implements Service {
  private readonly charset: Charset | undefined;

  constructor(
    private readonly options: FileOptions,
    private readonly location: FileLocation,
  ) {
    this.charset = options.charset ? charsetNamed(options.charset) : undefined;
  }

  /**
   * Removes the downloads that a crash cut short. One that another process still has under way is unlinked too, which
   * is harmless, since that process holds it open.
   */
  async start(): Promise<void> {
    const { spoolFolder } = this.location;
    if (spoolFolder === undefined) return;
    // The folder is made by the first large download, so it is usually missing.
    for (const name of await readdir(spoolFolder).catch(() => [])) {
      if (SPOOL_FILE.test(name)) await rm(join(spoolFolder, name), { force: true });
    }
  }

  /** Undefined if the file has gone. */
  read(file: FoundFile): Promise<FileContent | undefined> {
    return (file.size > MAX_IN_MEMORY ? this.openLarge(file) : this.readWhole(file)).catch(unlessMissing);
  }

  private async readWhole({ path, size }: FoundFile): Promise<FileContent> {
    const { maxFileSize = Infinity } = this.options;
    if (size > maxFileSize) throw new FileTooLarge(path, maxFileSize);
    const bytes = await this.location.store
      .read(path, Math.min(maxFileSize, MAX_IN_MEMORY))
      .catch((error: unknown) => {
        // It has outgrown memory since it was listed, and a later poll will take it as a large file.
        throw error instanceof FileTooLarge && maxFileSize > MAX_IN_MEMORY ? new FileChanged(path) : error;
      });
    return { content: bodyOf(bytes, this.charset, path), release: () => undefined };
  }

  private async openLarge(file: FoundFile): Promise<FileContent> {
    const { path } = file;
    const { maxFileSize } = this.options;
    if (maxFileSize !== undefined && file.size > maxFileSize) throw new FileTooLarge(path, maxFileSize);
    const { spoolFolder } = this.location;
    const descriptor = spoolFolder === undefined ? this.open(path) : await this.download(file, spoolFolder);
    const content = this.bodyFrom(descriptor, file);
    const release = content.retain();
    try {
      // As with a small file, the route never starts on one that contradicts its declared charset.
      if (this.charset) await checkText(content);
      return { content, release };
    } catch (error) {
      release();
      throw error;
    }
  }

  private open(path: string): number {
    try {
      return openSync(path, 'r');
    } catch (error) {
      if (codeOf(error) === 'ENOENT') throw new NoSuchFile(`read ${path}`);
      throw new FileError(`Cannot read ${path}: ${messageOf(error)}`, { cause: error });
    }
  }

  /** The copy is unlinked as soon as it is complete, so the system frees it when it is closed or the process dies. */
  private async download(file: FoundFile, folder: string): Promise<number> {
    const { store } = this.location;
    const copy = join(folder, `arriero-${randomUUID()}.spool`);
    let descriptor: number | undefined;
    try {
      await mkdir(folder, { recursive: true });
      descriptor = openSync(copy, 'wx+', 0o600);
      await store.download?.(file.path, copy);
      const now = await store.stat(file.path);
      if (now && versionOf(now) !== versionOf(file)) throw new FileChanged(file.path);
      return descriptor;
    } catch (error) {
      if (descriptor !== undefined) closeSync(descriptor);
      if (error instanceof NoSuchFile) throw error;
      // A full disk on this side is no fault of the file's, which must not go to `moveFailed` for it.
      const message = `Cannot copy ${file.path} to ${folder}, its "localWorkDirectory": ${messageOf(error)}`;
      throw new FileError(message, { blame: 'unavailable' });
    } finally {
      if (descriptor !== undefined) await rm(copy, { force: true });
    }
  }

  private bodyFrom(descriptor: number, { path, size }: FoundFile): FileBody {
    try {
      if (fstatSync(descriptor).size !== size) throw new FileChanged(path);
      const start = Buffer.alloc(4);
      readSync(descriptor, start, 0, start.length, 0);
      return new FileBody(descriptor, {
        path,
        charset: charsetOfBom(start) ?? this.charset,
        mediaType: MEDIA_TYPES[posix.extname(path).toLowerCase()],
        wholeLimit: this.options.maxFileSize ?? MAX_IN_MEMORY,
        asBody: (bytes) => bodyOf(bytes, this.charset, path),
      });
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }
}
