import { identityOf, type FoundFile } from './file-names.js';
import type { FileOptions } from './file-options.js';

/** Keeps, of each poll's files, those that their writers have finished. It compares polls, and never waits. */
export function readLock(options: FileOptions): (files: FoundFile[]) => FoundFile[] {
  if (options.readLock === 'none') return (files) => files;
  const { readLockCheckInterval, readLockMinAge, readLockMinLength } = options;
  let unchangedSince = new Map<string, number>();

  return (files) => {
    const now = performance.now();
    const earlier = unchangedSince;
    unchangedSince = new Map();
    return files.filter((file) => {
      const key = identityOf(file);
      const since = earlier.get(key);
      unchangedSince.set(key, since ?? now);
      if (since === undefined || file.size < readLockMinLength) return false;
      // The writer's clock may be ahead of ours, so the time that we have watched also counts as age.
      const age = Math.max(now - since, Date.now() - file.modifiedMs);
      return now - since >= readLockCheckInterval && age >= readLockMinAge;
    });
  };
}
