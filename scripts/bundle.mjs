// Joins the compiled CLI and its libraries into a few files, since finding and linking a thousand takes most of a start.
import { Buffer } from 'node:buffer';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { BUNDLE, CACHE_MAKER, CODE_CACHE, loadBundle } from '../dist/cli/bundle.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = dirname(BUNDLE);
const require = createRequire(import.meta.url);

/** Large, and needed by only some routes: each gets a file of its own, which is read when first used. */
const APART = ['bullmq', 'cron-parser', 'ioredis', 'jsonata', 'pg', 'prom-client', 'typeorm', 'undici'];
/** Left in node_modules: they bring binaries, or are the user's to install. */
const INSTALLED = ['jq-wasm', 'msgpackr-extract', 'mysql2', 'pg-native', 'ssh2'];
/** What Nest loads for features that Arriero does not use. */
const ABSENT = [
  '@fastify/multipart',
  '@fastify/static',
  '@fastify/view',
  '@nestjs/microservices',
  '@nestjs/platform-express',
  '@nestjs/websockets',
  'class-transformer',
  'class-validator',
];
/** Library files that cost every start and serve nothing here, with what stands in for each. */
const STAND_INS = [
  // Zod's messages in other languages.
  [/zod.v4.locales.index\.js$/, ''],
  // Nest's logger is off, yet its date format pages in the locale data, and its redactor loads fetch.
  [/format-log-timestamp\.util\.js$/, 'export const formatLogTimestamp = () => new Date().toISOString();'],
  [/nestjs.common.*redact\.util\.js$/, 'export const createRedactor = () => undefined;'],
];

const CLASS_OPENING = /^(?:export |let \w+ = (?:\w+ = )?)?class (\w+)(?: extends [\w.]+)? \{/gm;

/** esbuild renames classes whose names clash. Its `keepNames` would also tax every closure that a message makes. */
function withClassNames(code) {
  return code.replace(CLASS_OPENING, '$& static name = "$1";');
}

/** A module goes on finding files from where it was compiled to. */
function withOwnUrl(code, path) {
  const place = JSON.stringify(relative(folder, path).replaceAll(sep, '/'));
  return code.replaceAll(
    'import.meta.url',
    `new URL(${place}, require("node:url").pathToFileURL(__filename)).href`,
  );
}

const arriero = {
  name: 'arriero',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(${APART.join('|')})$`) }, ({ path }) => ({
      path: `./${path}.cjs`,
      external: true,
    }));
    for (const [filter, contents] of STAND_INS) bundler.onLoad({ filter }, () => ({ contents }));
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!path.startsWith(join(root, 'dist')) && !path.includes('@nestjs')) return undefined;
      return { contents: withOwnUrl(withClassNames(readFileSync(path, 'utf8')), path) };
    });
  },
};

/** One character beyond Latin-1, even in a comment, doubles the memory that V8 keeps the source in. */
function inAscii(code) {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Most licences want their text to go wherever the code goes. */
function licencesOf(inputs) {
  const packages = new Set(
    inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...packages].sort().flatMap((path) =>
    readdirSync(join(root, path))
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map((name) => `# ${path.split('node_modules/').at(-1)}\n\n${readFileSync(join(root, path, name))}\n`),
  );
}

/** Checking the order router runs most of what a start runs, so V8 has compiled that when it is asked for its cache. */
async function codeCache() {
  const { program, script } = loadBundle();
  const report = console.log;
  console.log = () => undefined;
  await program.runProgram([process.execPath, 'arriero', 'validate', join(root, 'routes')]);
  console.log = report;
  // A fault in those routes is no fault of the build.
  process.exitCode = 0;
  return Buffer.concat([CACHE_MAKER, script.createCachedData()]);
}

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: {
    cli: 'dist/cli/program.js',
    ...Object.fromEntries(APART.map((name) => [name, require.resolve(name)])),
  },
  outdir: folder,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  // A script that comes from a code cache cannot call import(), so that becomes a require() at the same moment.
  supported: { 'dynamic-import': false },
  external: [...INSTALLED, ...ABSENT],
  plugins: [arriero],
  metafile: true,
  write: false,
});

// V8 matches a cache to its source by length alone, so the old one goes first.
rmSync(CODE_CACHE, { force: true });
mkdirSync(folder, { recursive: true });
for (const { path, text } of outputFiles) {
  const code = path === BUNDLE ? `(function (module, require, __filename) {${text}\n})` : text;
  writeFileSync(path, inAscii(code));
}
writeFileSync(join(folder, 'LICENSES.md'), licencesOf(Object.keys(metafile.inputs)).join('\n'));
writeFileSync(CODE_CACHE, await codeCache());
