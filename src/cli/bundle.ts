import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

type Program = typeof import('./program.js');
type Wrapper = (module: { exports: unknown }, require: NodeJS.Require, filename: string) => void;

/** Both are written by scripts/bundle.mjs. */
export const BUNDLE = fileURLToPath(new URL('../bundle/cli.cjs', import.meta.url));
export const CODE_CACHE = `${BUNDLE}.cache`;

/** As `require` would, but with V8's code cache. V8 ignores one from another version of Node, and compiles afresh. */
export function loadBundle(): { program: Program; script: Script } {
  const script = new Script(readFileSync(BUNDLE, 'utf8'), {
    filename: BUNDLE,
    cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined,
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
