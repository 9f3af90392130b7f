// How routes name files, and how those names are kept inside their folder.
import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import type { BuildContext } from '../../engine/definitions.js';
import { mistake } from '../../message/coded.js';
import { illegalArgument } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import { isNoSuchFile, type FileEntry, type FileStore } from './file-store.js';

const MAX_NAME_BYTES = 255;
const MAX_EXTENSION = 32;

/** An endpoint's folder. */
export interface FileLocation {
  store: FileStore;
  folder: string;
  /** The server, unless the folder is on this machine. */
  host?: string;
  /** For a server: the local folder that takes the copy of a file too large for memory. */
  spoolFolder?: string;
}

export interface NamedFile {
  path: string;
  /** From the endpoint's folder, as first found or asked for. */
  name: string;
}

export type FoundFile = NamedFile & Pick<FileEntry, 'size' | 'modifiedMs'>;

/** Differs once the file has been written to. */
export function versionOf({ size, modifiedMs }: Pick<FileEntry, 'size' | 'modifiedMs'>): string {
  return `${size} ${modifiedMs}`;
}

/** Differs for another file, and for this one once it has been written to. */
export function identityOf(file: FoundFile): string {
  return `${versionOf(file)} ${file.path}`;
}

/** Sets the headers that Simple's `file:` functions read. */
export function describeFile(
  exchange: Exchange,
  location: FileLocation,
  file: NamedFile | FoundFile,
): Exchange {
  const { headers } = exchange;
  headers.set('CamelFileName', file.name);
  headers.set('CamelFileNameOnly', posix.basename(file.name));
  headers.set('CamelFileNameConsumed', file.name);
  headers.set('CamelFileRelativePath', file.name);
  headers.set('CamelFilePath', file.path);
  headers.set('CamelFileParent', posix.dirname(file.path));
  headers.set('CamelFileAbsolute', posix.isAbsolute(file.path));
  headers.set('CamelFileAbsolutePath', location.host ? file.path : posix.resolve(file.path));
  if (location.host) headers.set('CamelFileHost', location.host);
  if ('size' in file) {
    headers.set('CamelFileLength', file.size);
    headers.set('CamelFileLastModified', Math.floor(file.modifiedMs));
  }
  return exchange;
}

function refusal(name: string, reason: string): Error {
  return illegalArgument(`The file name ${JSON.stringify(name.slice(0, 200))} ${reason}.`, {
    blame: 'invalid',
  });
}

/**
 * Normalises a name, and throws if it leads out of the endpoint's folder. A leading `/` means that folder, as in Camel.
 */
export function confineToFolder(name: string): string {
  const tidy = posix.normalize(name.replaceAll('\\', '/').replace(/^\/+/, ''));
  if (/^\.\.(\/|$)/.test(tidy)) throw refusal(name, "leads out of the endpoint's folder");
  if (tidy === '.' || tidy.endsWith('/')) throw refusal(name, 'names a folder, not a file');
  if (/\p{Cc}/u.test(tidy)) throw refusal(name, 'has a control character');
  return tidy;
}

export function isDynamic(source: string): boolean {
  return /\$(simple)?\{/.test(source);
}

export type Name = (exchange: Exchange) => string;

export async function compileName(source: string, context: BuildContext): Promise<Name> {
  if (!isDynamic(source)) return () => source;
  const expression = await context.simple(source);
  return (exchange) => toText(expression(exchange));
}

/** Gives the path that a file is to be moved to. */
export type Destination = (file: NamedFile, exchange: Exchange) => string;

function stepsUp(path: string): number {
  return path.split('/').filter((segment) => segment === '..').length;
}

/**
 * Compiles `move`, `preMove` and the like. The route file may use `..` to leave the folder, but a value from the
 * message may not.
 */
export async function compileDestination(
  source: string,
  location: FileLocation,
  context: BuildContext,
): Promise<Destination> {
  const isAbsolute = posix.isAbsolute(source);
  if (!isDynamic(source)) {
    return ({ path }) => posix.join(isAbsolute ? '' : posix.dirname(path), source, posix.basename(path));
  }
  const nameOf = await compileName(source, context);
  const isWholePath = /^\$(simple)?\{file:(parent|path|absolute\.path)\}/.test(source);
  const allowedSteps = stepsUp(source) + (isWholePath ? stepsUp(location.folder) : 0);
  return (file, exchange) => {
    const name = nameOf(describeFile(exchange.copy(), location, file));
    if (stepsUp(name) > allowedSteps) throw refusal(name, 'leads out of its folder');
    return posix.join(isAbsolute || isWholePath ? '' : location.folder, name);
  };
}

/** Gives the path of the file that says another is whole. */
export function compileDoneFile(source: string): (path: string) => string {
  const token = /\$(?:simple)?\{file:name(\.noext)?\}/g;
  if (isDynamic(source.replace(token, ''))) {
    throw mistake(
      'invalid-option',
      '"doneFileName" may hold only ${file:name} and ${file:name.noext}.',
      '"doneFileName" solo puede contener ${file:name} y ${file:name.noext}.',
    );
  }
  return (path) => {
    const { dir, base, name } = posix.parse(path);
    return posix.join(
      dir,
      source.replace(token, (_token, noExtension?: string) => (noExtension ? name : base)),
    );
  };
}

/** Adds an ending to a name, which is cut short between characters if both would not fit in a name's 255 bytes. */
export function withEnding(name: string, ending: string): string {
  const room = new Uint8Array(Math.max(MAX_NAME_BYTES - Buffer.byteLength(ending), 0));
  return name.slice(0, new TextEncoder().encodeInto(name, room).read) + ending;
}

function withTimestamp(path: string): string {
  const { dir, base, name, ext } = posix.parse(path);
  const stamp = `.${new Date().toISOString().replace(/[-:.]/g, '')}-${randomBytes(2).toString('hex')}`;
  return posix.join(
    dir,
    ext.length > MAX_EXTENSION ? withEnding(base, stamp) : withEnding(name, stamp + ext),
  );
}

/** Makes the folder, and gives the path, with a timestamp added if that name is taken. */
export async function freePath(store: FileStore, wanted: string): Promise<string> {
  await store.makeFolder(posix.dirname(wanted));
  return (await store.exists(wanted)) ? withTimestamp(wanted) : wanted;
}

/** Moves a file. An earlier file of the wanted name is kept, and this one's name gets a timestamp. */
export async function moveWithoutOverwriting(store: FileStore, from: string, wanted: string): Promise<void> {
  if (wanted === from) return;
  const path = await freePath(store, wanted);
  try {
    await store.rename(from, path);
  } catch (error) {
    // Another replica may have taken the name meanwhile.
    if (isNoSuchFile(error) || !(await store.exists(path))) throw error;
    await store.rename(from, withTimestamp(wanted));
  }
}
