import * as fs from 'node:fs';
import { dirname, join, posix, sep } from 'node:path';
import ssh2, { type Attributes, type FileEntry } from 'ssh2';

interface OpenFile {
  path: string;
  descriptor: number;
  isUpload: boolean;
}

// OpenSSH's client drops a reply over 256 KiB.
const MAX_READ_BYTES = 64 * 1024;
const NAMES_PER_REPLY = 100;

function failure(code: string, message: string): Error {
  return Object.assign(new Error(message), { code });
}

function attributesOf({ mode, uid, gid, size, atimeMs, mtimeMs }: fs.Stats): Attributes {
  return { mode, uid, gid, size, atime: Math.floor(atimeMs / 1000), mtime: Math.floor(mtimeMs / 1000) };
}

function systemFlags(sftpFlags: number): number {
  const { READ, WRITE, APPEND, CREAT, TRUNC, EXCL } = ssh2.utils.sftp.OPEN_MODE;
  const { O_RDONLY, O_WRONLY, O_RDWR, O_APPEND, O_CREAT, O_TRUNC, O_EXCL, O_NOFOLLOW } = fs.constants;
  const when = (asked: number, flag: number): number => (sftpFlags & asked ? flag : 0);
  const access = sftpFlags & WRITE ? when(READ, O_RDWR) || O_WRONLY : O_RDONLY;
  return (
    access |
    O_NOFOLLOW |
    when(APPEND, O_APPEND) |
    when(CREAT, O_CREAT) |
    when(TRUNC, O_TRUNC) |
    when(EXCL, O_EXCL)
  );
}

/** A client's path as an absolute one in which `/` is the folder served, and `..` cannot go higher. */
export function servedPath(path: string): string {
  return posix.resolve('/', path);
}

/**
 * One SFTP session's view of a folder, which it cannot leave.
 * Everything is synchronous, so requests take effect in the order they came and none interleave.
 */
export class SftpFolder {
  private readonly root: string;
  private readonly files = new Map<string, OpenFile>();
  private readonly listings = new Map<string, FileEntry[]>();
  private handles = 0;

  constructor(root: string) {
    this.root = fs.realpathSync(root);
  }

  open(path: string, flags: number): Buffer {
    const descriptor = fs.openSync(this.onDisk(path), systemFlags(flags));
    const isUpload = (flags & ssh2.utils.sftp.OPEN_MODE.WRITE) !== 0;
    return this.keep(this.files, { path: servedPath(path), descriptor, isUpload });
  }

  pathOf(handle: Buffer): string {
    return this.file(handle).path;
  }

  read(handle: Buffer, offset: number, length: number): Buffer {
    const data = Buffer.alloc(Math.min(length, MAX_READ_BYTES));
    return data.subarray(0, fs.readSync(this.file(handle).descriptor, data, 0, data.length, offset));
  }

  write(handle: Buffer, offset: number, data: Buffer): void {
    fs.writeSync(this.file(handle).descriptor, data, 0, data.length, offset);
  }

  /** Gives the path when this ends an upload. */
  close(handle: Buffer): string | undefined {
    if (this.listings.delete(handle.toString())) return undefined;
    const { descriptor, isUpload, path } = this.file(handle);
    this.files.delete(handle.toString());
    fs.closeSync(descriptor);
    return isUpload ? path : undefined;
  }

  closeAll(): void {
    for (const handle of this.files.keys()) this.close(Buffer.from(handle));
  }

  stat(pathOrHandle: string | Buffer): Attributes {
    if (typeof pathOrHandle === 'string') return attributesOf(fs.statSync(this.onDisk(pathOrHandle)));
    return attributesOf(fs.fstatSync(this.file(pathOrHandle).descriptor));
  }

  openListing(path: string): Buffer {
    const folder = this.onDisk(path);
    const entries = fs.readdirSync(folder).flatMap((filename) => {
      const stats = fs.lstatSync(join(folder, filename), { throwIfNoEntry: false });
      if (!stats) return [];
      // Clients take an entry's type from this imitation of `ls -l`.
      const mode = stats.isDirectory() ? 'drwxr-xr-x' : '-rw-r--r--';
      const longname = `${mode} 1 ${stats.uid} ${stats.gid} ${stats.size} ${stats.mtime.toISOString()} ${filename}`;
      return { filename, longname, attrs: attributesOf(stats) };
    });
    return this.keep(this.listings, entries);
  }

  /** Empty once the listing is over. */
  nextNames(handle: Buffer): FileEntry[] {
    return this.listings.get(handle.toString())?.splice(0, NAMES_PER_REPLY) ?? [];
  }

  /** As the protocol's plain rename must, this never replaces a file. */
  rename(from: string, to: string): void {
    const [source, target] = [this.onDisk(from), this.onDisk(to)];
    // A missing source is reported first: that is how a client learns that its rename already happened.
    fs.lstatSync(source);
    if (fs.existsSync(target)) throw failure('EEXIST', 'The target exists');
    fs.renameSync(source, target);
  }

  contentOf(path: string): string {
    return fs.readFileSync(this.onDisk(path), 'utf8');
  }

  remove(path: string): void {
    fs.unlinkSync(this.onDisk(path));
  }

  makeFolder(path: string): void {
    fs.mkdirSync(this.onDisk(path));
  }

  removeFolder(path: string): void {
    if (servedPath(path) === '/') throw failure('EACCES', 'The top folder stays');
    fs.rmdirSync(this.onDisk(path));
  }

  /** Clients cannot make links, but someone at the machine may have left one that leads outside. */
  private onDisk(path: string): string {
    const file = join(this.root, servedPath(path));
    const real = fs.realpathSync.native(fs.existsSync(file) ? file : dirname(file));
    if (!(real + sep).startsWith(this.root + sep)) throw failure('EACCES', 'Outside the folder');
    return file;
  }

  private file(handle: Buffer): OpenFile {
    const file = this.files.get(handle.toString());
    if (!file) throw failure('EBADF', 'No such handle');
    return file;
  }

  private keep<T>(open: Map<string, T>, item: T): Buffer {
    const handle = String(++this.handles);
    open.set(handle, item);
    return Buffer.from(handle);
  }
}
