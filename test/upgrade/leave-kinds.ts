import assert from 'node:assert/strict';
import { startCli } from '../support/cli.js';
import { temporaryFolder } from '../support/folders.js';
import { KINDS, PLUGIN } from './kinds/index.js';
import { filesOf, linesOf, startSurroundings } from './scene.js';

/** Has the built router leave every kind of work, and gives the calls that the site took and the settings. */
export async function leaveKinds(databaseUrl: string, data: string) {
  const { site, settings, sql, sceneWith } = await startSurroundings(databaseUrl, data);
  const env = { ...settings };
  for (const kind of KINDS) Object.assign(env, await kind.setUp?.());

  // The routes are in the working folder, so that what names their files holds no path of this machine.
  async function start(files: Record<string, string>) {
    const router = await startCli(['run', '.', '--plugin', PLUGIN], { env, cwd: temporaryFolder(files) });
    return { router, scene: sceneWith({ url: router.url, logs: router.output.split('\n') }) };
  }

  const first = await start(
    filesOf(
      KINDS.map(({ routes, files, earlier }) => ({
        routes: earlier?.routes ?? routes,
        files: { ...files, ...earlier?.files },
      })),
    ),
  );
  // Executions derive their task tokens from this, so it is replaced before the first one starts.
  await sql("UPDATE secreto_flujo SET valor = 'not a secret'");
  for (const kind of KINDS) await kind.begin?.(first.scene);
  await first.router.kill();

  const { router, scene } = await start(filesOf(KINDS));
  const left = KINDS.flatMap((kind) => Object.entries(kind.left));
  for (const kind of KINDS) {
    await kind.leave?.(scene);
    for (const [text, rows] of Object.entries(kind.left)) await scene.reaches(text, ...rows);
  }
  await router.kill('SIGKILL');
  // What was in flight may have timed out while later kinds were being left.
  for (const [text, rows] of left) assert.deepEqual([text, linesOf(await sql(text))], [text, rows]);
  return { calls: site.taken, settings };
}
