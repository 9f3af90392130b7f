import type { BuildContext } from '../../engine/definitions.js';
import { asError, messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import { placeOfFailure } from '../../engine/pipeline.js';
import type { Log } from '../../engine/ports.js';
import type { Route } from '../../engine/route.js';
import { Poller } from '../polling.js';
import { bodyOf, charsetNamed, type Charset } from './charsets.js';
import { disposal, type Disposal } from './file-disposal.js';
import { fileFinder, type FileFinder } from './file-finder.js';
import { compileDoneFile, compileName, describeFile, versionOf } from './file-names.js';
import type { FoundFile, Site } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { fileOrder } from './file-order.js';
import { FileTooLarge, unlessMissing } from './file-store.js';
import { readLock } from './read-lock.js';

/** How many finished files an idempotent consumer remembers. */
export const REMEMBERED_FILES = 100_000;

interface Parts {
  log: Log;
  find: FileFinder;
  unlocked(files: FoundFile[]): FoundFile[];
  sorted(files: FoundFile[]): FoundFile[];
  disposal: Disposal;
  charset: Charset | undefined;
  /** What is remembered of a finished file, if anything. */
  keyOf: ((file: FoundFile) => string) | undefined;
  doneFileOf: ((path: string) => string) | undefined;
}

/** What a consumer knows about a file that it has tried and that is still there. */
interface Trouble {
  /** The failure last logged. */
  reported?: string;
  /** The route has ended but this step failed: it alone is repeated. */
  disposeOf?: (() => Promise<void>) | undefined;
}

function identityOf(file: FoundFile): string {
  return `${versionOf(file)} ${file.path}`;
}

class FileConsumer {
  private readonly finished = new Set<string>();
  private troubles = new Map<string, Trouble>();

  constructor(
    private readonly options: FileOptions,
    private readonly site: Site,
    private readonly route: Route,
    private readonly parts: Parts,
  ) {}

  async poll(stopping: AbortSignal): Promise<void> {
    const { parts, finished, troubles } = this;
    const { maxMessagesPerPoll } = this.options;
    const found = await parts.find(stopping);
    this.troubles = new Map(
      found.map(identityOf).map((identity) => [identity, troubles.get(identity) ?? {}]),
    );
    const waiting = found.filter((file) => !parts.keyOf || !finished.has(parts.keyOf(file)));
    const batch = parts.sorted(parts.unlocked(waiting));
    if (maxMessagesPerPoll > 0) batch.splice(maxMessagesPerPoll);

    for (const [index, file] of batch.entries()) {
      if (stopping.aborted) return;
      const exchange = describeFile(new Exchange(), this.site, file);
      exchange.properties.set('CamelBatchIndex', index);
      exchange.properties.set('CamelBatchSize', batch.length);
      exchange.properties.set('CamelBatchComplete', index === batch.length - 1);
      const trouble = this.troubles.get(identityOf(file)) ?? {};
      try {
        trouble.disposeOf ??= await this.consume(file, exchange, trouble);
        await trouble.disposeOf?.();
        trouble.disposeOf = undefined;
      } catch (error) {
        this.report(file, error, trouble);
      }
    }
    await this.removeDoneFiles(batch, found);
  }

  /** Runs the route on a file, and gives what then has to be done with it. */
  private async consume(
    found: FoundFile,
    exchange: Exchange,
    trouble: Trouble,
  ): Promise<Trouble['disposeOf']> {
    const { disposal, keyOf, charset } = this.parts;
    const { maxFileSize } = this.options;
    const key = keyOf?.(found);
    if (key !== undefined && this.finished.has(key)) return undefined;
    const file = await disposal.claim(found, exchange);
    if (!file) return undefined;
    try {
      if (file.size > maxFileSize) throw new FileTooLarge(file.path, maxFileSize);
      const bytes = await this.site.store.read(file.path, maxFileSize).catch(unlessMissing);
      if (!bytes) return undefined;
      describeFile(exchange, this.site, file).body = bodyOf(bytes, charset, file.path);
      await this.route.run(exchange);
    } catch (error) {
      this.report(found, error, trouble);
      exchange.properties.set('CamelExceptionCaught', asError(error));
      return () => disposal.fail(file, exchange, asError(error), found.path);
    }
    return async () => {
      await disposal.finish(file, exchange);
      if (key !== undefined) this.remember(key);
    };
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
    this.parts.log.error(`Route ${this.route.id} failed: ${reason}`, { file: file.path, at });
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
  { idempotent, idempotentKey, noop }: FileOptions,
  site: Site,
  { leavesFiles }: Disposal,
  context: BuildContext,
): Promise<Parts['keyOf']> {
  if (idempotent === false) return undefined;
  if (idempotentKey) {
    const keyOf = await compileName(idempotentKey, context);
    return (file) => keyOf(describeFile(new Exchange(), site, file));
  }
  if (idempotent ?? noop) return ({ path }) => path;
  return leavesFiles ? identityOf : undefined;
}

export async function fileConsumer(
  options: FileOptions,
  site: Site,
  route: Route,
  context: BuildContext,
): Promise<Poller> {
  const { initialDelay, delay, charset, doneFileName, sortBy } = options;
  const afterwards = await disposal(options, site, context);
  const consumer = new FileConsumer(options, site, route, {
    log: context.log,
    find: await fileFinder(options, site, context),
    unlocked: readLock(options),
    sorted: await fileOrder(sortBy, site, context),
    disposal: afterwards,
    charset: charset ? charsetNamed(charset) : undefined,
    keyOf: await compileKey(options, site, afterwards, context),
    doneFileOf: doneFileName ? compileDoneFile(doneFileName) : undefined,
  });
  const subject = site.host ? `${site.folder} on ${site.host}` : site.folder;
  return new Poller({
    initialDelay,
    delay,
    subject,
    log: context.log,
    poll: (signal) => consumer.poll(signal),
  });
}
