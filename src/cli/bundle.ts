// Chooses and loads one of the two bundles that scripts/bundle.mjs writes.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

type Program = typeof import('./program.js');
type RouterBundle = typeof import('./router-bundle.js');
type ModuleFunction = (module: { exports: unknown }, require: NodeJS.Require, filename: string) => void;

const OPERATOR_BUNDLE = fileURLToPath(new URL('../bundle/operator.cjs', import.meta.url));
export const ROUTER_BUNDLE = fileURLToPath(new URL('../bundle/router.cjs', import.meta.url));
export const CODE_CACHE = `${ROUTER_BUNDLE}.cache`;

/** The cache starts with this line. V8's own check compares only V8's version, which many builds of Node share. */
export const CACHE_HEADER = Buffer.from(`${process.version} ${process.platform} ${process.arch}\n`);

/** The commands that only call a running router's admin API. */
const OPERATOR_COMMANDS = [
  'channel',
  'conflicts',
  'intake',
  'operations',
  'operator',
  'order',
  'partner',
  'replay',
  'routes',
  'status',
  'trace',
  'workflow',
];
const HELP = ['help', '--help', '-h', '--version', '-V'];

const require = createRequire(ROUTER_BUNDLE);

/** A package may have been built on any Node. Without a cache that this one wrote, the bundle is compiled afresh. */
function readCodeCache(): Buffer | undefined {
  if (!existsSync(CODE_CACHE)) return undefined;
  const cache = readFileSync(CODE_CACHE);
  const { length } = CACHE_HEADER;
  return cache.subarray(0, length).equals(CACHE_HEADER) ? cache.subarray(length) : undefined;
}

/** Loads the router's bundle as `require` would, but with V8's code cache. */
export function compileRouterBundle(): { program: RouterBundle; script: Script } {
  const source = `(function (module, require, __filename) {${readFileSync(ROUTER_BUNDLE, 'utf8')}\n})`;
  const script = new Script(source, { filename: ROUTER_BUNDLE, cachedData: readCodeCache() });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module, require, ROUTER_BUNDLE);
  return { program: module.exports as RouterBundle, script };
}

function needsRouter([command = 'help', next]: string[]): boolean {
  if (HELP.includes(command) || next === '--help' || next === '-h') return false;
  // `workflow diff` parses definitions and `workflow check` replays histories, with the router's own code.
  if (command === 'workflow' && (next === 'diff' || next === 'check')) return true;
  return !OPERATOR_COMMANDS.includes(command);
}

/** Gives the program that can run these arguments. */
export function loadProgram(args: string[]): Program {
  // Source maps make a stack trace name the files of dist/. Node reads them only for what it loads itself.
  const isTracing = process.env.LOG_LEVEL === 'trace';
  if (isTracing) process.setSourceMapsEnabled(true);
  if (!needsRouter(args)) return require(OPERATOR_BUNDLE) as Program;
  return isTracing ? (require(ROUTER_BUNDLE) as Program) : compileRouterBundle().program;
}
