import { IdempotentRepository } from '../../engine/beans/idempotent-repository.js';
import type { BuildContext, Receiver } from '../../engine/definitions.js';
import { asError, messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { placeOfFailure } from '../../engine/pipeline.js';
import type { Log } from '../../engine/ports.js';
import { RouteHost, type Route } from '../../engine/route.js';
import { markBatch, runEmpty } from '../triggers/batches.js';
import type { Finding } from '../triggers/poll-schedule.js';
import { endOfWait, lookUntilFound } from '../triggers/receivers.js';
import { bodyOf, charsetNamed, type Charset } from './charsets.js';
import { disposal, type Disposal } from './file-disposal.js';
import { fileFinder, type FileFinder } from './file-finder.js';
import { compileDoneFile, compileName, describeFile, identityOf } from './file-names.js';
import type { FoundFile, Site } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { fileOrder } from './file-order.js';
import { FileTooLarge, unlessMissing } from './file-store.js';
import { isFolderMark } from './folder-identity.js';
import { readLock } from './read-lock.js';

/** How many finished files an idempotent consumer remembers. */
export const REMEMBERED_FILES = 100_000;

export interface FileMemory {
  has(key: string): Promise<boolean>;
  add(key: string): Promise<void>;
}

interface Parts {
  log: Log;
  routeId: string;
  find: FileFinder;
  unlocked(files: FoundFile[]): FoundFile[];
  sorted(files: FoundFile[]): FoundFile[];
  disposal: Disposal;
  charset: Charset | undefined;
  /** What is remembered of a finished file, if anything. */
  keyOf: ((file: FoundFile) => string) | undefined;
  repository: IdempotentRepository | undefined;
  doneFileOf: ((path: string) => string) | undefined;
}

/** What a consumer knows about a file that it has tried and that is still there. */
interface Trouble {
  /** The failure last logged. */
  reported?: string;
  /** The route has ended but this step failed: it alone is repeated. */
  disposeOf?: (() => Promise<void>) | undefined;
}

interface Taken {
  exchange: Exchange;
  end(failure: Error | undefined): Promise<void>;
}

class FileConsumer {
  /** What every replica has finished, when they take turns. */
  private memory: FileMemory | undefined;
  private readonly finished = new Set<string>();
  /** The files that a receiver gave to exchanges that have not ended. */
  private readonly lent = new Set<string>();
  private troubles = new Map<string, Trouble>();

  constructor(
    private readonly options: FileOptions,
    private readonly site: Site,
    private readonly parts: Parts,
  ) {}

  /** An `idempotentRepository` is the user's own choice of memory, and stays the only one. */
  rememberIn(memory: FileMemory): void {
    if (!this.parts.repository) this.memory = memory;
  }

  async poll(route: Route, stopping: AbortSignal): Promise<Finding> {
    const { maxMessagesPerPoll, sendEmptyMessageWhenIdle } = this.options;
    const { found, batch } = await this.look(stopping);
    if (maxMessagesPerPoll > 0) batch.splice(maxMessagesPerPoll);
    if (batch.length === 0 && sendEmptyMessageWhenIdle) await runEmpty(route);

    let outcome: Finding = 'idle';
    for (const [index, file] of batch.entries()) {
      if (stopping.aborted) return outcome;
      const taken = await this.take(file);
      if (!taken) continue;
      markBatch(taken.exchange, index, batch.length);
      const failure = await route.run(taken.exchange).then(() => undefined, asError);
      await taken.end(failure);
      if (!failure) outcome = 'busy';
    }
    await this.removeDoneFiles(batch, found);
    return outcome;
  }

  /** Lends one file to an exchange, whose end decides what becomes of it. */
  async lend(asking: Exchange): Promise<Exchange | undefined> {
    const { found, batch } = await this.look(asking.signal);
    for (const file of batch) {
      if (this.lent.has(file.path)) continue;
      this.lent.add(file.path);
      const taken = await this.take(file);
      if (!taken) {
        this.lent.delete(file.path);
        continue;
      }
      asking.completions.push(async (failure) => {
        await taken.end(failure);
        this.lent.delete(file.path);
        await this.removeDoneFiles([file], found);
      });
      return taken.exchange;
    }
    return undefined;
  }

  private async look(signal: AbortSignal | undefined): Promise<{ found: FoundFile[]; batch: FoundFile[] }> {
    const { parts, finished } = this;
    const found = (await parts.find(signal)).filter(({ path }) => !isFolderMark(path));
    const { troubles } = this;
    this.troubles = new Map(
      found.map(identityOf).map((identity) => [identity, troubles.get(identity) ?? {}]),
    );
    const waiting = found.filter((file) => !parts.keyOf || !finished.has(parts.keyOf(file)));
    return { found, batch: parts.sorted(parts.unlocked(waiting)) };
  }

  /** Claims and reads a file. Neither this nor `end` rejects: what goes wrong is logged. */
  private async take(found: FoundFile): Promise<Taken | undefined> {
    const trouble = this.troubles.get(identityOf(found)) ?? {};
    try {
      if (!trouble.disposeOf) return await this.open(found, trouble);
      await this.dispose(found, trouble);
    } catch (error) {
      this.report(found, error, trouble);
    }
    return undefined;
  }

  private async open(found: FoundFile, trouble: Trouble): Promise<Taken | undefined> {
    const { disposal, keyOf, charset, repository } = this.parts;
    const { maxFileSize } = this.options;
    const key = keyOf?.(found);
    if (key !== undefined && this.finished.has(key)) return undefined;
    const exchange = describeFile(new Exchange(), this.site, found);
    if (key !== undefined && (await (repository?.contains(key, exchange) ?? this.memory?.has(key)))) {
      this.remember(key);
      return undefined;
    }
    const file = await disposal.claim(found, exchange);
    if (!file) return undefined;

    const end: Taken['end'] = (failure) => {
      if (failure) {
        this.report(found, failure, trouble);
        exchange.properties.set('CamelExceptionCaught', failure);
      }
      trouble.disposeOf = async () => {
        if (failure) return disposal.fail(file, exchange, failure, found.path);
        await disposal.finish(file, exchange);
        if (key === undefined) return;
        if (await repository?.add(key, exchange)) await repository?.confirm(key, exchange);
        await this.memory?.add(key);
        this.remember(key);
      };
      return this.dispose(found, trouble);
    };
    try {
      if (file.size > maxFileSize) throw new FileTooLarge(file.path, maxFileSize);
      const bytes = await this.site.store.read(file.path, maxFileSize).catch(unlessMissing);
      if (!bytes) return undefined;
      describeFile(exchange, this.site, file).body = bodyOf(bytes, charset, file.path);
      return { exchange, end };
    } catch (error) {
      await end(asError(error));
      return undefined;
    }
  }

  private async dispose(file: FoundFile, trouble: Trouble): Promise<void> {
    try {
      await trouble.disposeOf?.();
      trouble.disposeOf = undefined;
    } catch (error) {
      this.report(file, error, trouble);
    }
  }

  private remember(key: string): void {
    const [oldest = key] = this.finished.add(key);
    if (this.finished.size > REMEMBERED_FILES) this.finished.delete(oldest);
  }

  /** A file that stays fails on every poll, and is logged only when the reason is new. */
  private report(file: FoundFile, error: unknown, trouble: Trouble): void {
    const reason = messageOf(error);
    if (reason === trouble.reported) return;
    trouble.reported = reason;
    const at = placeOfFailure(asError(error));
    this.parts.log.error(`Route ${this.parts.routeId} failed: ${reason}`, { file: file.path, at });
  }

  /** Several files may share a done file, which goes when the last of them has. */
  private async removeDoneFiles(batch: FoundFile[], found: FoundFile[]): Promise<void> {
    const { doneFileOf } = this.parts;
    const { store } = this.site;
    if (!doneFileOf || batch.length === 0) return;
    const spent = new Set(batch.map(({ path }) => doneFileOf(path)));
    for (const { path } of found) {
      if (spent.has(doneFileOf(path)) && (await store.exists(path))) spent.delete(doneFileOf(path));
    }
    for (const doneFile of spent) await store.remove(doneFile).catch(unlessMissing);
  }
}

async function compileKey(
  { idempotent, idempotentKey, idempotentRepository, noop }: FileOptions,
  site: Site,
  { leavesFiles }: Disposal,
  context: BuildContext,
): Promise<Parts['keyOf']> {
  if (idempotent === false) return undefined;
  if (idempotentKey) {
    const keyOf = await compileName(idempotentKey, context);
    return (file) => keyOf(describeFile(new Exchange(), site, file));
  }
  if (idempotent ?? (noop || idempotentRepository)) return ({ path }) => path;
  return leavesFiles ? identityOf : undefined;
}

export async function consumerOf(
  options: FileOptions,
  site: Site,
  context: BuildContext,
): Promise<FileConsumer> {
  const { charset, doneFileName, sortBy, idempotentRepository } = options;
  const afterwards = await disposal(options, site, context);
  return new FileConsumer(options, site, {
    log: context.log,
    routeId: context.routeId,
    find: await fileFinder(options, site, context),
    unlocked: readLock(options),
    sorted: await fileOrder(sortBy, site, context),
    disposal: afterwards,
    charset: charset ? charsetNamed(charset) : undefined,
    keyOf: await compileKey(options, site, afterwards, context),
    repository: idempotentRepository
      ? await context.bean(idempotentRepository, IdempotentRepository)
      : undefined,
    doneFileOf: doneFileName ? compileDoneFile(doneFileName) : undefined,
  });
}

export async function fileReceiver(
  options: FileOptions,
  site: Site,
  context: BuildContext,
): Promise<Receiver> {
  const consumer = await consumerOf(options, site, context);
  const host = context.shared(RouteHost);
  return (asking, timeoutMs) => {
    const signal = endOfWait(host, asking);
    return lookUntilFound(() => consumer.lend(asking), { timeoutMs, everyMs: options.delay, signal });
  };
}
