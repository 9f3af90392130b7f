import { posix } from 'node:path';
import type { BuildContext } from '../../engine/definitions.js';
import { illegalArgument } from '../../engine/errors.js';
import type { Exchange, Processor } from '../../engine/exchange.js';
import { toText } from '../../engine/values.js';
import { charsetNamed, contentOf } from './charsets.js';
import { compileDestination, compileDoneFile, compileName, confined, describeFile } from './file-names.js';
import { moveKeeping, type Name, type NamedFile, type Site } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { FileError, isNoSuchFile } from './file-store.js';

const ESCAPES: Record<string, string> = { '\\n': '\n', '\\r': '\r', '\\t': '\t' };

/** Makes this process's writers of one path take turns. */
class PathTurns {
  private readonly last = new Map<string, Promise<void>>();

  async take(path: string, work: () => Promise<void>): Promise<void> {
    const turn = this.last.get(path)?.then(work, work) ?? work();
    this.last.set(path, turn);
    try {
      await turn;
    } finally {
      if (this.last.get(path) === turn) this.last.delete(path);
    }
  }
}

function check({ fileExist, moveExisting, tempFileName, tempPrefix }: FileOptions): void {
  if (fileExist === 'Append' && (tempFileName || tempPrefix)) {
    throw new Error('fileExist=Append writes in place. Remove "tempFileName" and "tempPrefix".');
  }
  if ((fileExist === 'Move') !== Boolean(moveExisting)) {
    throw new Error('fileExist=Move and "moveExisting" go together. Give both or neither.');
  }
}

/** `CamelOverruleFileName` stands in for `CamelFileName` once, inside `fileName` too. */
async function compileFileName({ fileName, flatten }: FileOptions, context: BuildContext): Promise<Name> {
  const written = fileName ? await compileName(fileName, context) : undefined;
  return (exchange) => {
    const { headers } = exchange;
    const header = headers.get('CamelFileName');
    const asked = headers.get('CamelOverruleFileName') ?? header;
    headers.delete('CamelOverruleFileName');
    headers.set('CamelFileName', asked);
    try {
      const name = written?.(exchange) ?? (toText(asked) || exchange.id);
      return confined(flatten ? name.replace(/^.*[\\/]/s, '') : name);
    } finally {
      headers.set('CamelFileName', header);
    }
  };
}

async function compileTemporaryPath(
  { tempFileName, tempPrefix }: FileOptions,
  site: Site,
  context: BuildContext,
): Promise<(file: NamedFile, exchange: Exchange) => string | undefined> {
  const source = tempFileName ?? (tempPrefix && `${tempPrefix}\${file:onlyname}`);
  if (!source) return () => undefined;
  // As the author wrote it, it may lead out of the folder, as `move` may.
  const [, lead = '', rest = ''] = /^((?:\.\.\/)*)(.*)$/s.exec(source) ?? [];
  const nameOf = await compileName(rest, context);
  return ({ path }, exchange) => {
    const name = nameOf(describeFile(exchange.copy(), site, { path, name: posix.basename(path) }));
    const temporary = posix.join(posix.dirname(path), lead, confined(name));
    if (temporary === path) throw illegalArgument(`The temporary name of ${path} is the same as its own.`);
    return temporary;
  };
}

export async function fileProducer(
  options: FileOptions,
  site: Site,
  context: BuildContext,
): Promise<Processor> {
  check(options);
  const { store } = site;
  const { fileExist, moveExisting, doneFileName, autoCreate, allowNullBody } = options;
  const turns = context.shared(PathTurns);
  const charset = options.charset ? charsetNamed(options.charset) : undefined;
  const ending = options.appendChars?.replace(/\\[nrt]/g, (escape) => ESCAPES[escape] ?? escape);
  const nameOf = await compileFileName(options, context);
  const temporaryOf = await compileTemporaryPath(options, site, context);
  const earlierOf = moveExisting ? await compileDestination(moveExisting, site, context) : undefined;
  const doneFileOf = doneFileName ? compileDoneFile(doneFileName) : undefined;
  const overwrites = fileExist === 'Override' || fileExist === 'TryRename';
  const append = fileExist === 'Append';

  /** Looks for the folder only after a failure, which saves a round trip on every other write. */
  async function inFolder(path: string, { signal }: Exchange, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!autoCreate || !isNoSuchFile(error)) throw error;
      await store.makeFolder(posix.dirname(path), signal);
      await work();
    }
  }

  function write(path: string, bytes: Buffer, exchange: Exchange): Promise<void> {
    return inFolder(path, exchange, () => store.write(path, bytes, { append }, exchange.signal));
  }

  async function publish(file: NamedFile, bytes: Buffer, exchange: Exchange): Promise<void> {
    const { path } = file;
    const { signal } = exchange;
    const temporary = temporaryOf(file, exchange);
    if (!overwrites && !append && (await store.exists(path, signal))) {
      if (fileExist === 'Ignore') return;
      // Routes written for Camel match on these words.
      if (!earlierOf) throw new FileError(`File already exist: ${path}. Cannot write new file.`);
      await moveKeeping(store, path, earlierOf(file, exchange));
    }
    if (temporary === undefined) return write(path, bytes, exchange);
    await turns.take(temporary, async () => {
      await write(temporary, bytes, exchange);
      await inFolder(path, exchange, () => store[overwrites ? 'replace' : 'rename'](temporary, path, signal));
    });
  }

  return async (exchange) => {
    const name = nameOf(exchange);
    const path = posix.join(site.folder, name);
    const { body } = exchange;
    if (body === null && !allowNullBody) throw new FileError(`Cannot write null body to file: ${path}`);
    let bytes = contentOf(body, charset, path);
    if (ending && body !== null) bytes = Buffer.concat([bytes, contentOf(ending, charset, path)]);
    await turns.take(path, () => publish({ path, name }, bytes, exchange));
    if (doneFileOf) await write(doneFileOf(path), Buffer.alloc(0), exchange);
    exchange.headers.set('CamelFileNameProduced', path);
  };
}
