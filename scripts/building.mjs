// The steps from a fresh clone to a working dist/main.js. Each does next to nothing when its work is already done.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fail, succeeds } from './installing.mjs';
import { say } from './language.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (path) => join(root, path);
const changedAt = (path) => statSync(inRoot(path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

const LOCK = 'package-lock.json';
const INSTALLED = 'node_modules/.package-lock.json';
/** The compiler writes this at the end of a build, whoever ran it. */
const BUILT = 'dist/.tsbuildinfo';

export function ensureNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  fail(
    say(
      `Arriero needs Node 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org.`,
      `Arriero necesita Node 20.19 o posterior, y este es el ${process.versions.node}. Mira https://nodejs.org.`,
    ),
  );
}

/** By content, since git gives the lock file a new time at every change of branch. */
function hasPackages() {
  if (!existsSync(inRoot(INSTALLED))) return false;
  const [wanted, installed] = [LOCK, INSTALLED].map(
    (file) => JSON.parse(readFileSync(inRoot(file))).packages,
  );
  return Object.entries(wanted).every(
    ([path, { version, optional, devOptional }]) =>
      path === '' || installed[path]?.version === version || ((optional || devOptional) && !installed[path]),
  );
}

export function ensurePackages() {
  if (hasPackages()) return;
  console.error(say('Installing the npm packages…', 'Instalando los paquetes de npm…'));
  // The settings of the npm command that led here, such as `npm install --global PATH`, are inherited.
  const command = 'npm ci --global=false --dry-run=false --include=dev --no-audit --no-fund --loglevel=error';
  if (!succeeds(command, { cwd: root }))
    fail(say('`npm ci` failed; see above.', 'Falló `npm ci`; mira arriba.'));
}

export function ensureBuild() {
  // The compiler trusts its notes, and would not write again what was deleted.
  if (!existsSync(inRoot('dist/main.js'))) rmSync(inRoot(BUILT), { force: true });
  const sources = readdirSync(inRoot('src'), { recursive: true }).map((path) => join('src', path));
  const builtAt = changedAt(BUILT);
  // The bundle holds copies of the packages, so it ages with them.
  if (
    [...sources, 'tsconfig.json', 'scripts/bundle.mjs', INSTALLED].every((path) => changedAt(path) <= builtAt)
  )
    return;

  console.error(say('Building…', 'Compilando…'));
  const startedAt = new Date(Date.now() + 1);
  const isBuilt = succeeds('npm run --silent build', { cwd: root });
  const stamp = isBuilt ? startedAt : new Date(0);
  if (existsSync(inRoot(BUILT))) utimesSync(inRoot(BUILT), stamp, stamp);
  if (!isBuilt) fail(say('The build failed; see above.', 'Falló la compilación; mira arriba.'));
}
