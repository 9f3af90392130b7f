import type { BuildContext } from '../../engine/definitions.js';
import { blamedIn } from '../../engine/errors.js';
import type { Exchange } from '../../engine/exchange.js';
import { compileDestination, moveKeeping, versionOf } from './file-names.js';
import type { Destination, FoundFile, Site } from './file-names.js';
import type { FileOptions } from './file-options.js';
import { unlessMissing } from './file-store.js';

/** Where a consumer's files go, before and after the route. A file that is gone was taken by another replica. */
export interface Disposal {
  /** Whether a finished file stays where it was found. */
  readonly leavesFiles: boolean;
  /** The file as it is now, and where `preMove` put it. */
  claim(found: FoundFile, exchange: Exchange): Promise<FoundFile | undefined>;
  finish(file: FoundFile, exchange: Exchange): Promise<void>;
  fail(file: FoundFile, exchange: Exchange, failure: Error, foundAt: string): Promise<void>;
}

export async function disposal(options: FileOptions, site: Site, context: BuildContext): Promise<Disposal> {
  const { store } = site;
  const { noop, delete: deletes } = options;
  if ([noop, deletes, options.move].filter(Boolean).length > 1) {
    throw new Error('"move", "delete" and "noop" each say what becomes of a finished file. Keep one.');
  }
  const compile = async (source: string | undefined): Promise<Destination | undefined> =>
    source ? compileDestination(source, site, context) : undefined;
  const usualMove = noop || deletes || site.host ? undefined : '.camel';
  const move = await compile(options.move ?? usualMove);
  const preMove = await compile(options.preMove);
  const moveFailed = await compile(options.moveFailed);

  /** What was written to a file after it was read has not been routed, so the file must stay. */
  async function isAsRead(file: FoundFile): Promise<boolean> {
    const now = await store.stat(file.path);
    return now !== undefined && (preMove !== undefined || versionOf(now) === versionOf(file));
  }

  function moveTo(path: string, file: FoundFile): Promise<string | undefined> {
    return moveKeeping(store, file.path, path).catch(unlessMissing);
  }

  return {
    leavesFiles: !move && !deletes && !preMove,

    async claim(found, exchange) {
      const now = await store.stat(found.path);
      if (now?.kind !== 'file') return undefined;
      if (options.readLock === 'changed' && versionOf(now) !== versionOf(found)) return undefined;
      const path = preMove ? await moveTo(preMove(found, exchange), found) : found.path;
      return path === undefined ? undefined : { ...now, name: found.name, path };
    },

    async finish(file, exchange) {
      if ((!move && !deletes) || !(await isAsRead(file))) return;
      if (move) await moveTo(move(file, exchange), file);
      else await store.remove(file.path).catch(unlessMissing);
    },

    async fail(file, exchange, failure, foundAt) {
      // Nothing is wrong with the file when the database is away, so it waits for the next poll.
      if (blamedIn(failure)?.blame === 'unavailable') await moveTo(foundAt, file);
      else if (moveFailed && (await isAsRead(file))) await moveTo(moveFailed(file, exchange), file);
    },
  };
}
