// How routes name files, and how those names are kept inside their folder.
import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import type { BuildContext } from '../../engine/definitions.js';
import { illegalArgument } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { toText } from '../../engine/values.js';
import { isNoSuchFile, type FileEntry, type FileStore } from './file-store.js';

/** An endpoint's folder. */
export interface Site {
  store: FileStore;
  folder: string;
  /** The server, unless the folder is on this machine. */
  host?: string;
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
export function describeFile(exchange: Exchange, site: Site, file: NamedFile | FoundFile): Exchange {
  const { headers } = exchange;
  headers.set('CamelFileName', file.name);
  headers.set('CamelFileNameOnly', posix.basename(file.name));
  headers.set('CamelFileNameConsumed', file.name);
  headers.set('CamelFileRelativePath', file.name);
  headers.set('CamelFilePath', file.path);
  headers.set('CamelFileParent', posix.dirname(file.path));
  headers.set('CamelFileAbsolute', posix.isAbsolute(file.path));
  headers.set('CamelFileAbsolutePath', site.host ? file.path : posix.resolve(file.path));
  if (site.host) headers.set('CamelFileHost', site.host);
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

/** The name, tidied. A leading `/` means the folder itself, as in Camel. */
export function confined(name: string): string {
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

/** For `move` and its kin. The route's author may leave the folder; a value from the message may not. */
export async function compileDestination(
  source: string,
  site: Site,
  context: BuildContext,
): Promise<Destination> {
  const isAbsolute = posix.isAbsolute(source);
  if (!isDynamic(source)) {
    return ({ path }) => posix.join(isAbsolute ? '' : posix.dirname(path), source, posix.basename(path));
  }
  const nameOf = await compileName(source, context);
  const isWholePath = /^\$(simple)?\{file:(parent|path|absolute\.path)\}/.test(source);
  const allowedSteps = stepsUp(source) + (isWholePath ? stepsUp(site.folder) : 0);
  return (file, exchange) => {
    const name = nameOf(describeFile(exchange.copy(), site, file));
    if (stepsUp(name) > allowedSteps) throw refusal(name, 'leads out of its folder');
    return posix.join(isAbsolute || isWholePath ? '' : site.folder, name);
  };
}

/** Gives the path of the file that says another is whole. */
export function compileDoneFile(source: string): (path: string) => string {
  const token = /\$(?:simple)?\{file:name(\.noext)?\}/g;
  if (isDynamic(source.replace(token, ''))) {
    throw new Error('"doneFileName" may hold only ${file:name} and ${file:name.noext}.');
  }
  return (path) => {
    const { dir, base, name } = posix.parse(path);
    return posix.join(
      dir,
      source.replace(token, (_token, noExtension?: string) => (noExtension ? name : base)),
    );
  };
}

/** Moves a file and gives its new path. An earlier file there is kept, and this one's name gets a stamp. */
export async function moveKeeping(store: FileStore, from: string, wanted: string): Promise<string> {
  if (wanted === from) return from;
  const { dir, name, ext } = posix.parse(wanted);
  await store.makeFolder(dir || '.');
  if (!(await store.exists(wanted))) {
    try {
      await store.rename(from, wanted);
      return wanted;
    } catch (error) {
      // Another replica may have taken the name meanwhile.
      if (isNoSuchFile(error) || !(await store.exists(wanted))) throw error;
    }
  }
  const stamp = `${new Date().toISOString().replace(/[-:.]/g, '')}-${randomBytes(2).toString('hex')}`;
  // Cut short so that the stamp fits within the 255 bytes that a name may have.
  const stamped = posix.join(dir, `${Buffer.from(name).toString('utf8', 0, 200)}.${stamp}${ext}`);
  await store.rename(from, stamped);
  return stamped;
}
