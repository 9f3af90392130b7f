import { causesOf, isError, RouteError, type RouteErrorDetails } from '../../message/errors.js';

export interface FileEntry {
  name: string;
  /** A symbolic link is `other`: following it could lead out of the folder. */
  kind: 'file' | 'folder' | 'other';
  size: number;
  modifiedMs: number;
}

export type NamedEntry = Pick<FileEntry, 'name' | 'kind'>;

export interface WriteOptions {
  append?: boolean;
}

/**
 * A place where files are kept. Paths use `/`, and are taken as they come: callers check users' names.
 * An operation whose signal is already aborted starts nothing.
 */
export interface FileStore {
  list(folder: string, signal?: AbortSignal): Promise<FileEntry[]>;
  /** `list` without sizes and times, in a store where those cost a call for each file. */
  listNames?(folder: string, signal?: AbortSignal): Promise<NamedEntry[]>;
  /** Fails, blaming the file as `invalid`, when it has more than `maxBytes`. */
  read(path: string, maxBytes: number, signal?: AbortSignal): Promise<Buffer>;
  /** The file's folder must exist. */
  write(
    path: string,
    bytes: Buffer | AsyncIterable<Buffer>,
    options?: WriteOptions,
    signal?: AbortSignal,
  ): Promise<void>;
  /** Only a server's store has these two. They copy a file of any size from it to the local disk, and back. */
  download?(path: string, localPath: string, signal?: AbortSignal): Promise<void>;
  upload?(localPath: string, path: string, signal?: AbortSignal): Promise<void>;
  /**
   * Only the local store has these two. An unflushed append survives a crash of the process, and `flush` makes it
   * survive one of the machine.
   */
  appendUnflushed?(path: string, bytes: Buffer, makesFolder: boolean): void;
  flush?(path: string): Promise<void>;
  /** Only the local store has it. */
  setModified?(path: string, time: Date, signal?: AbortSignal): Promise<void>;
  /** Fails when `to` exists, except on the few SFTP servers that overwrite. */
  rename(from: string, to: string, signal?: AbortSignal): Promise<void>;
  /** Renames over whatever is at `to`, in one step where the store can. */
  replace(from: string, to: string, signal?: AbortSignal): Promise<void>;
  remove(path: string, signal?: AbortSignal): Promise<void>;
  /** Undefined when nothing is there. */
  stat(path: string, signal?: AbortSignal): Promise<FileEntry | undefined>;
  exists(path: string, signal?: AbortSignal): Promise<boolean>;
  /** Makes the missing parents too. A folder that is already there is no error. */
  makeFolder(path: string, signal?: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

export class FileError extends RouteError {
  constructor(message: string, details?: RouteErrorDetails) {
    super('org.apache.camel.component.file.GenericFileOperationFailedException', message, details);
  }
}

export class NoSuchFile extends FileError {
  /** `action` completes "Cannot …", as in `read /in/a.txt`. */
  constructor(action: string) {
    super(`Cannot ${action}: there is no such file or folder.`);
  }
}

export class FileTooLarge extends FileError {
  constructor(path: string, maxBytes: number) {
    super(`The file ${path} is over the limit of ${maxBytes} bytes.`, { blame: 'invalid' });
  }
}

/** Whether the store answered that the path is not there, as opposed to failing or not answering. */
export function isNoSuchFile(error: unknown): boolean {
  return isError(error) && causesOf(error).some((cause) => cause instanceof NoSuchFile);
}

/** For `catch`: gives undefined for a missing file, and throws anything else. */
export function unlessMissing(error: unknown): undefined {
  if (isNoSuchFile(error)) return undefined;
  throw error;
}

interface StatsLike {
  isFile(): boolean;
  isDirectory(): boolean;
}

export function kindOf(stats: StatsLike): FileEntry['kind'] {
  if (stats.isFile()) return 'file';
  return stats.isDirectory() ? 'folder' : 'other';
}
