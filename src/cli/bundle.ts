import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

type Program = typeof import('./program.js');
type Wrapper = (module: { exports: unknown }, require: NodeJS.Require, filename: string) => void;

/** Both are written by scripts/bundle.mjs. */
export const BUNDLE = fileURLToPath(new URL('../bundle/cli.cjs', import.meta.url));
export const CODE_CACHE = `${BUNDLE}.cache`;

/** The cache opens with this. V8's own check knows only V8's version, which many builds of Node share. */
export const CACHE_MAKER = Buffer.from(`${process.version} ${process.platform} ${process.arch}\n`);

/** A package may have been built on any Node. Without a cache of this one's, the bundle is compiled afresh. */
function readCodeCache(): Buffer | undefined {
  if (!existsSync(CODE_CACHE)) return undefined;
  const cache = readFileSync(CODE_CACHE);
  const { length } = CACHE_MAKER;
  return cache.subarray(0, length).equals(CACHE_MAKER) ? cache.subarray(length) : undefined;
}

/** As `require` would, but with V8's code cache. */
export function loadBundle(): { program: Program; script: Script } {
  const script = new Script(readFileSync(BUNDLE, 'utf8'), {
    filename: BUNDLE,
    cachedData: readCodeCache(),
  });
  const module = { exports: {} };
  (script.runInThisContext() as Wrapper)(module, createRequire(BUNDLE), BUNDLE);
  return { program: module.exports as Program, script };
}

/**
 * The bundle starts several times faster than the files that it was made from. But a plugin imports those files and
 * must meet the same classes as the router, and a stack trace is easier to follow in them.
 */
export async function loadProgram(argv: string[]): Promise<Program> {
  const wantsFiles = argv.some((word) => /^--plugin(=|$)/.test(word)) || process.env.LOG_LEVEL === 'trace';
  return wantsFiles ? import('./program.js') : loadBundle().program;
}
