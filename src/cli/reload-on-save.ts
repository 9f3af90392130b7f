import { setTimeout as pause } from 'node:timers/promises';
import type { Router } from '../engine/router.js';

const LOOK_MS = 200;

/**
 * Looks at the files that the routes were loaded from, and no others. Unlike `fs.watch`, that works the same for a
 * save by rename, a new folder and a container's mount. Resolves once `stop` has aborted and no reload is under way.
 */
export async function reloadOnSave(router: Router, stop: AbortSignal): Promise<void> {
  let before = '';
  while (await pause(LOOK_MS, true, { signal: stop }).catch(() => false)) {
    const changes = await router.changes();
    // Two looks must agree, so that a save of several steps or files is loaded whole.
    if (changes !== '' && changes === before) await router.reload();
    before = changes;
  }
}
