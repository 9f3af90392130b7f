import { temporaryFolder } from '../support/folders.js';
import { startRoutes } from '../support/routes.js';
import type { Kind } from './kind.js';
import plugin from './kinds/functions.mjs';
import { restore } from './restore.js';
import { filesOf, startSurroundings } from './scene.js';
import { RECORDS } from './story.js';

/** Starts today's router on a release's dump of these kinds. `records` has each query with the rows that it gave before. */
export async function openKinds(databaseUrl: string, kinds: Kind[], read: (name: string) => string) {
  const shiftMs = await restore(databaseUrl, read('kinds.sql'));
  const { calls, files } = JSON.parse(read('kinds.json'));
  const { site, settings, sql, sceneWith } = await startSurroundings(
    databaseUrl,
    temporaryFolder(files),
    calls,
  );
  const environment = { ...settings };
  for (const kind of kinds) Object.assign(environment, await kind.restore?.({ sql, site, shiftMs }));

  const { moments, decisions, attempts, sentFiles, history } = RECORDS;
  const records = new Map();
  for (const text of [
    moments,
    decisions,
    attempts,
    sentFiles,
    history,
    ...kinds.flatMap((kind) => kind.records ?? []),
  ])
    records.set(text, await sql(text));

  const router = await startRoutes(filesOf(kinds), { plugins: [plugin], admin: true, environment });
  return { router, scene: sceneWith(router), records };
}
