import { posix } from 'node:path';
import type { BuildContext } from '../../engine/definitions.js';
import { messageOf } from '../../engine/errors.js';
import { Exchange } from '../../engine/exchange.js';
import {
  compileDoneFile,
  compileName,
  describeFile,
  isDynamic,
  type FoundFile,
  type Site,
} from './file-names.js';
import type { FileOptions } from './file-options.js';
import { isNoSuchFile, unlessMissing, type FileEntry } from './file-store.js';
import { wildcardPattern } from './wildcards.js';

type NameTest = (name: string) => boolean;

function byRegex(option: string, source: string | undefined): NameTest | undefined {
  if (!source) return undefined;
  try {
    const pattern = new RegExp(`^(?:${source.replace(/^\(\?i\)/, '')})$`, 'i');
    return (name) => pattern.test(posix.basename(name));
  } catch (error) {
    const advice = 'For a pattern such as *.csv, use "antInclude" or "antExclude"';
    throw new Error(`"${option}" is not a regular expression. ${advice}. ${messageOf(error)}`, {
      cause: error,
    });
  }
}

function byExtension(extensions: string[] | undefined): NameTest | undefined {
  const endings = extensions?.map((extension) => extension.toLowerCase().replace(/^\.?/, '.'));
  return endings && ((name) => endings.some((ending) => name.toLowerCase().endsWith(ending)));
}

function byWildcards(sources: string[] | undefined, caseSensitive: boolean): NameTest | undefined {
  const patterns = sources?.map((source) => wildcardPattern(source, caseSensitive));
  return patterns && ((name) => patterns.some((pattern) => pattern.test(name)));
}

function nameFilter(options: FileOptions): NameTest {
  const wanted = [
    byRegex('include', options.include),
    byExtension(options.includeExt),
    byWildcards(options.antInclude, options.antFilterCaseSensitive),
  ];
  const unwanted = [
    byRegex('exclude', options.exclude),
    byExtension(options.excludeExt),
    byWildcards(options.antExclude, options.antFilterCaseSensitive),
  ];
  return (name) => wanted.every((test) => test?.(name) ?? true) && !unwanted.some((test) => test?.(name));
}

/** The folders that the consumer itself moves files into, which it would otherwise read for ever. */
function ownFolders({ move, preMove, moveFailed }: FileOptions, site: Site): NameTest {
  const tests = [move, preMove, moveFailed].flatMap((source): NameTest[] => {
    if (!source) return [];
    const fixedPart = isDynamic(source) ? source.replace(/[^/]*\$(simple)?\{.*/s, '') : source;
    const folder = posix.join(fixedPart, '.').replace(/\/$/, '');
    if (posix.isAbsolute(folder)) return [(name) => posix.resolve(site.folder, name) === folder];
    return [(name) => name === folder || (!isDynamic(source) && name.endsWith(`/${folder}`))];
  });
  return (name) => tests.some((test) => test(name));
}

/** Gives the files that are there to be taken, in the order of their names. */
export type FileFinder = (signal: AbortSignal | undefined) => Promise<FoundFile[]>;

export async function fileFinder(
  options: FileOptions,
  site: Site,
  context: BuildContext,
): Promise<FileFinder> {
  const { store, folder } = site;
  const { recursive, minDepth, maxDepth, includeHiddenFiles, autoCreate, fileName, doneFileName } = options;
  const isWanted = nameFilter(options);
  const isOwnFolder = ownFolders(options, site);
  const onlyNameOf = fileName ? await compileName(fileName, context) : undefined;
  const doneFileOf = doneFileName ? compileDoneFile(doneFileName) : undefined;
  const passes = options.filterFile ? await context.predicate({ simple: options.filterFile }) : undefined;
  let hasWarned = false;

  async function listTop(signal: AbortSignal | undefined): Promise<FileEntry[]> {
    try {
      return await store.list(folder, signal);
    } catch (error) {
      if (!autoCreate || !isNoSuchFile(error)) throw error;
      await store.makeFolder(folder, signal);
      return [];
    }
  }

  function warnOfSkipping(path: string): void {
    if (!hasWarned)
      context.log.warn(
        `Skipping ${path} and its like: links, special files and names not in UTF-8 are not read`,
      );
    hasWarned = true;
  }

  async function* walk(
    parent: string,
    depth: number,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<FoundFile> {
    const entries =
      depth === 1
        ? await listTop(signal)
        : await store.list(posix.join(folder, parent), signal).catch(unlessMissing);
    for (const { name: ownName, kind, size, modifiedMs } of entries ?? []) {
      const name = posix.join(parent, ownName);
      const path = posix.join(folder, name);
      if (ownName.startsWith('.') && (kind === 'folder' || !includeHiddenFiles)) continue;
      if (kind === 'file' && depth >= minDepth) yield { name, path, size, modifiedMs };
      if (kind === 'other' && isWanted(name)) warnOfSkipping(path);
      if (kind === 'folder' && recursive && depth < maxDepth && !isOwnFolder(name)) {
        yield* walk(name, depth + 1, signal);
      }
    }
  }

  return async (signal) => {
    const onlyName = onlyNameOf?.(new Exchange());
    const all: FoundFile[] = [];
    for await (const file of walk('', 1, signal)) all.push(file);
    const wanted = all.filter(({ name }) => isWanted(name) && (onlyName ?? name) === name);
    const found: FoundFile[] = [];
    for (const file of wanted) {
      if (passes && !passes(describeFile(new Exchange(), site, file))) continue;
      const doneFile = doneFileOf?.(file.path);
      if (doneFile === undefined || (doneFile !== file.path && (await store.exists(doneFile, signal)))) {
        found.push(file);
      }
    }
    return found.sort((a, b) => (a.name < b.name ? -1 : 1));
  };
}
