// Chooses which listed files a poll takes. It looks at no more of them than it needs, so that a poll of a few files
// from a large folder costs little more than reading their names.
import { inGroupsOf } from '../../message/values.js';
import type { FileFinder, ListedFile } from './file-finder.js';
import type { FoundFile } from './file-names.js';
import type { ReadLock } from './read-lock.js';

const LOOKS_AT_ONCE = 64;

export interface Selectors {
  finder: FileFinder;
  lock: ReadLock;
  /** Whether the file is still to be read, and is no other replica's. */
  isWaiting: (file: FoundFile) => boolean;
}

/** Gives, in the order listed, up to `limit` files that can be taken now. */
export async function* readyFiles(
  listed: ListedFile[],
  limit: number,
  { finder, lock, isWaiting }: Selectors,
  signal: AbortSignal | undefined,
): AsyncGenerator<FoundFile> {
  let wanted = limit;
  // `readLock=changed` must see a file in two polls before it is taken. Files beyond the limit are therefore inspected
  // too, so that the next poll has a full batch ready.
  let firstLooks = 2 * limit;
  const rest = listed.values();

  function nextGroup(): ListedFile[] {
    const group: ListedFile[] = [];
    const size = wanted > 0 ? Math.min(wanted, LOOKS_AT_ONCE) : LOOKS_AT_ONCE;
    // An array's iterator has no `return`, so leaving the loop keeps its place.
    for (const file of rest) {
      if (lock.needsFirstLook(file.path) ? firstLooks > 0 : wanted > 0) group.push(file);
      if (group.length === size) break;
    }
    return group;
  }

  for (let group = nextGroup(); group.length > 0; group = nextGroup()) {
    for (const file of await Promise.all(group.map((each) => finder.inspect(each, signal)))) {
      if (!file || !isWaiting(file)) continue;
      if (lock.needsFirstLook(file.path)) firstLooks--;
      if (!lock.isFree(file) || wanted === 0) continue;
      wanted--;
      yield file;
    }
  }
}

/** Gives all the files that pass the filters, with their sizes and times. */
export async function inspectAll(
  listed: ListedFile[],
  finder: FileFinder,
  signal: AbortSignal | undefined,
): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  for (const group of inGroupsOf(listed, LOOKS_AT_ONCE)) {
    const looks = group.map((file) => finder.inspect(file, signal));
    found.push(...(await Promise.all(looks)).filter((file) => file !== undefined));
  }
  return found;
}
