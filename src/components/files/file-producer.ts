import { posix } from 'node:path';
import { types } from 'node:util';
import type { BuildContext } from '../../engine/definitions.js';
import { wholeNumber } from '../../engine/steps/support/waiting.js';
import { KeyedLock } from '../../environment/keyed-lock.js';
import { readSpeltEscapes } from '../../environment/spelt-escapes.js';
import { mistake } from '../../message/coded.js';
import { illegalArgument } from '../../message/errors.js';
import type { Exchange, Processor } from '../../message/exchange.js';
import { FileBody } from '../../message/file-body.js';
import type { Outgoing } from '../../message/outgoing.js';
import { StreamedBody, StreamedText } from '../../message/streamed-body.js';
import { charsetNamed } from '../../message/text.js';
import { toText } from '../../message/values.js';
import { Appends, type AppendTarget } from './appends.js';
import { chunksOf, contentOf } from './charsets.js';
import {
  compileDestination,
  compileDoneFile,
  compileName,
  confineToFolder,
  describeFile,
} from './file-names.js';
import { moveWithoutOverwriting, type Name, type NamedFile, type FileLocation } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { FileError, isNoSuchFile } from './file-store.js';

/** Writes one message's content to a path. It may be called again, once the folder has been made. */
type Writer = (path: string) => Promise<void>;

/** Shared by every file endpoint, so that this process writes to a path from one message at a time. */
class PathLocks extends KeyedLock {}

function check({ fileExist, moveExisting, tempFileName, tempPrefix }: FileOptions): void {
  if (fileExist === 'Append' && (tempFileName || tempPrefix)) {
    throw mistake(
      'conflicting-options',
      'fileExist=Append writes in place. Remove "tempFileName" and "tempPrefix".',
      'fileExist=Append escribe en el mismo archivo. Quita "tempFileName" y "tempPrefix".',
    );
  }
  if ((fileExist === 'Move') !== Boolean(moveExisting)) {
    throw mistake(
      'missing-option',
      'fileExist=Move and "moveExisting" go together. Give both or neither.',
      'fileExist=Move y "moveExisting" van juntos. Indica ambos o ninguno.',
    );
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
      return confineToFolder(flatten ? name.replace(/^.*[\\/]/s, '') : name);
    } finally {
      headers.set('CamelFileName', header);
    }
  };
}

async function compileTemporaryPath(
  { tempFileName, tempPrefix }: FileOptions,
  location: FileLocation,
  context: BuildContext,
): Promise<(file: NamedFile, exchange: Exchange) => string | undefined> {
  const source = tempFileName ?? (tempPrefix && `${tempPrefix}\${file:onlyname}`);
  if (!source) return () => undefined;
  // Leading `../` parts in the route file may leave the folder, as in `move`. The rest may not.
  const [, lead = '', rest = ''] = /^((?:\.\.\/)*)(.*)$/s.exec(source) ?? [];
  const nameOf = await compileName(rest, context);
  return ({ path }, exchange) => {
    const name = nameOf(describeFile(exchange.copy(), location, { path, name: posix.basename(path) }));
    const temporary = posix.join(posix.dirname(path), lead, confineToFolder(name));
    if (temporary === path) throw illegalArgument(`The temporary name of ${path} is the same as its own.`);
    return temporary;
  };
}

export async function fileProducer(
  options: FileOptions,
  location: FileLocation,
  context: BuildContext,
): Promise<Processor> {
  check(options);
  const { store } = location;
  const { fileExist, moveExisting, doneFileName, autoCreate, allowNullBody } = options;
  const locks = context.shared(PathLocks);
  const charset = options.charset ? charsetNamed(options.charset) : undefined;
  const ending = options.appendChars && readSpeltEscapes(options.appendChars);
  const nameOf = await compileFileName(options, context);
  const temporaryOf = await compileTemporaryPath(options, location, context);
  const earlierOf = moveExisting ? await compileDestination(moveExisting, location, context) : undefined;
  const doneFileOf = doneFileName ? compileDoneFile(doneFileName) : undefined;
  const overwrites = fileExist === 'Override' || fileExist === 'TryRename';
  const append = fileExist === 'Append';

  /** Looks for the folder only after a failure, which saves a round trip on every other write. */
  async function inFolder(
    path: string,
    signal: AbortSignal | undefined,
    work: () => Promise<void>,
  ): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!autoCreate || !isNoSuchFile(error)) throw error;
      await store.makeFolder(posix.dirname(path), signal);
      await work();
    }
  }

  function bytesOf(body: unknown, path: string): Buffer {
    if (body === null && !allowNullBody) throw new FileError(`Cannot write null body to file: ${path}`);
    const bytes = contentOf(body, charset, path);
    return ending && body !== null ? Buffer.concat([bytes, contentOf(ending, charset, path)]) : bytes;
  }

  function streamWriter(body: FileBody | StreamedText, target: string, { signal }: Exchange): Writer {
    async function* chunks(): AsyncGenerator<Buffer> {
      yield* chunksOf(body, charset, target);
      if (ending) yield contentOf(ending, charset, target);
    }
    const isPlainCopy = (): boolean =>
      body instanceof FileBody && !charset && !ending && !append && body.isAtItsPath;
    return async (path) => {
      // An upload is faster, but opens the file by its path. If the file was moved or changed meanwhile, it is written
      // again from the descriptor.
      if (store.upload && isPlainCopy()) {
        await store.upload((body as FileBody).file.path, path, signal);
        if (isPlainCopy()) return;
      }
      await store.write(path, chunks(), { append }, signal);
    };
  }

  function writerOf(exchange: Exchange, target: string): Writer {
    const { content } = exchange;
    if (content instanceof FileBody || content instanceof StreamedText)
      return streamWriter(content, target, exchange);
    const bytes = bytesOf(exchange.body, target);
    return (path) => store.write(path, bytes, { append }, exchange.signal);
  }

  /** The time is set before any rename, so that no reader sees the file with another. */
  function keepingTime(write: Writer, { headers, signal }: Exchange): Writer {
    const header =
      options.keepLastModified && store.setModified ? headers.get('CamelFileLastModified') : null;
    if (header === null) return write;
    const time = types.isDate(header) ? header : new Date(wholeNumber(header) ?? 0);
    return async (path) => {
      await write(path);
      await store.setModified?.(path, time, signal);
    };
  }

  function appendTarget(path: string): AppendTarget {
    return {
      store,
      path,
      appendUnflushed: store.appendUnflushed && ((bytes) => store.appendUnflushed?.(path, bytes, autoCreate)),
      flush: (bytes) =>
        store.flush?.(path) ??
        locks.run(path, () => inFolder(path, undefined, () => store.write(path, bytes, { append }))),
    };
  }

  async function publish(file: NamedFile, write: Writer, exchange: Exchange): Promise<void> {
    const { path } = file;
    const { signal } = exchange;
    const temporary = temporaryOf(file, exchange);
    if (!overwrites && !append && (await store.exists(path, signal))) {
      if (fileExist === 'Ignore') return;
      // Routes written for Camel match on these words.
      if (!earlierOf) throw new FileError(`File already exist: ${path}. Cannot write new file.`);
      await moveWithoutOverwriting(store, path, earlierOf(file, exchange));
    }
    if (temporary === undefined) return inFolder(path, signal, () => write(path));
    await locks.run(temporary, async () => {
      await inFolder(temporary, signal, () => write(temporary));
      await inFolder(path, signal, () => store[overwrites ? 'replace' : 'rename'](temporary, path, signal));
    });
  }

  function noteWrite(exchange: Exchange, name: string, path: string): Outgoing {
    const to = location.host === undefined ? location.folder : `${location.host}:${location.folder}`;
    const { content } = exchange;
    const isStreamed = content instanceof FileBody || content instanceof StreamedText;
    const written = isStreamed ? { isPartial: true } : { body: bytesOf(exchange.body, path) };
    const outgoing: Outgoing = { kind: 'file', to, what: name, ...written };
    exchange.noteSent?.(undefined, undefined, outgoing);
    return outgoing;
  }

  return async (exchange) => {
    const name = nameOf(exchange);
    const path = posix.join(location.folder, name);
    const outgoing = exchange.noteSent && noteWrite(exchange, name, path);
    if (exchange.dryRun) return exchange.headers.set('CamelFileNameProduced', path);
    const { splitScope, signal, content } = exchange;
    const appends = splitScope?.isOpen ? splitScope.use(Appends) : undefined;
    // A done file says that everything before it has been written.
    const mayWait = append && !doneFileOf && !options.keepLastModified && !(content instanceof StreamedBody);
    if (mayWait && appends?.accepts(exchange)) {
      signal?.throwIfAborted();
      const bytes = bytesOf(content, path);
      // The line must not land in the middle of a longer write to the file.
      for (let turn = locks.pending(path); turn; turn = locks.pending(path)) await turn;
      await appends.add(appendTarget(path), bytes, exchange);
    } else {
      const write = keepingTime(writerOf(exchange, path), exchange);
      await appends?.flushBeforeWrite(store, path);
      await locks.run(path, () => publish({ path, name }, write, exchange));
    }
    if (doneFileOf) {
      const donePath = doneFileOf(path);
      await inFolder(donePath, signal, () => store.write(donePath, Buffer.alloc(0), { append }, signal));
    }
    exchange.headers.set('CamelFileNameProduced', path);
    if (outgoing) outgoing.reply = {};
  };
}
