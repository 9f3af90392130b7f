// Joins the compiled CLI and its libraries into a few files, since finding and linking a thousand takes most of a start.
// The libraries go in as they are published.
import { Buffer } from 'node:buffer';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';
import { CACHE_HEADER, CODE_CACHE, compileRouterBundle, ROUTER_BUNDLE } from '../dist/cli/bundle.js';
import { licencesOf } from './licences.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = dirname(ROUTER_BUNDLE);
const require = createRequire(import.meta.url);

/** Large, and needed by only some routes: each gets a file of its own, which is read when first used. */
const APART = [
  'bullmq',
  'cron-parser',
  'cronstrue',
  'ioredis',
  'jsonata',
  'node-forge',
  'openid-client',
  'pg',
  'prom-client',
  'typeorm',
  'undici',
];
/** Left in node_modules: they bring binaries, or are the user's to install. */
const INSTALLED = [
  'msgpackr-extract',
  'pg-native',
  'ssh2',
  'ssh2-sftp-client',
  ...Object.keys(require('../package.json').peerDependenciesMeta),
];
/** Nest's optional peers, for features that Arriero does not use. */
const NOT_INSTALLED = [
  '@fastify/multipart',
  '@fastify/static',
  '@fastify/view',
  '@nestjs/microservices',
  '@nestjs/platform-express',
  '@nestjs/websockets',
  'class-transformer',
  'class-validator',
];

const fromBundle = (path) => relative(folder, path).replaceAll(sep, '/');

const librariesApart = {
  name: 'libraries-apart',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(${APART.join('|')})$`) }, ({ path }) => ({
      path: `./${path}.cjs`,
      external: true,
    }));
    bundler.onResolve({ filter: /^\.\/own-sdk\.js$/ }, () => ({
      path: './opentelemetry.cjs',
      external: true,
    }));
  },
};

const DECLARES_CLASS = /\bclass(\s+[\w$]+)?(\s*\{|\s+extends\b)/;
/** Of our own classes, only errors, migrations and those with decorators are asked for their names. */
const DECLARES_NAMED_CLASS = /\bclass\s+[\w$]+\s+extends\b|\b__decorate\(/;

/** Two of esbuild's settings, which are wanted for some files only. */
const perFile = {
  name: 'per-file',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?js$/ }, async ({ path }) => {
      const code = readFileSync(path, 'utf8');
      // Nest, TypeORM and a workflow's error names all read the names of classes, which joining would otherwise
      // change. The setting also slows the making of each named closure, so files that can do without are spared it.
      const isOurs = path.startsWith(join(root, 'dist', sep));
      const keepNames = (isOurs ? DECLARES_NAMED_CLASS : DECLARES_CLASS).test(code);
      // CommonJS has no `import.meta.url`. Each module gets that of its own file, so it still finds the files beside it.
      const url = `new URL(${JSON.stringify(fromBundle(path))}, __bundleUrl).href`;
      const ownUrl = code.includes('import.meta.url') && {
        define: { 'import.meta.url': '__moduleUrl' },
        banner: `const __moduleUrl = ${url};`,
      };
      if (!keepNames && !ownUrl) return undefined;
      const settings = { ...ownUrl, keepNames, sourcemap: 'inline', sourcefile: path };
      return { contents: (await transform(code, settings)).code };
    });
  },
};

/** Leaves out the files of ours that are imported with `import()` and meet the condition. They are read from dist/. */
function leavingOut(isLeftOut) {
  return {
    name: 'leaving-out',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir, importer }) => {
        if (kind !== 'dynamic-import' || !isLeftOut(path, importer)) return undefined;
        return { path: fromBundle(resolve(resolveDir, path)), external: true };
      });
    },
  };
}

async function bundle(entryPoints, plugins) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir: folder,
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    banner: { js: `'use strict'; const __bundleUrl = require('node:url').pathToFileURL(__filename);` },
    // A script that comes from a code cache cannot call import(), so that becomes a require() at the same moment.
    supported: { 'dynamic-import': false },
    external: [...INSTALLED, ...NOT_INSTALLED],
    // V8 keeps the source in memory, and this takes a quarter off. The source maps lead back to the files.
    minifyWhitespace: true,
    lineLimit: 200,
    sourcemap: true,
    sourcesContent: false,
    plugins: [...plugins, librariesApart, perFile],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** V8 compiles a function at its first call, so a cache holds only what has run. */
async function codeCache() {
  const { program, script } = compileRouterBundle();
  await program.warmUp([join(root, 'routes')]);
  return Buffer.concat([CACHE_HEADER, script.createCachedData()]);
}

// V8 matches a cache to its source by length alone, so the old one must not outlive its source.
rmSync(folder, { recursive: true, force: true });
const inputs = await Promise.all([
  bundle(
    {
      router: 'dist/cli/router-bundle.js',
      // The SDK is many packages, so its file begins with the module of ours that assembles them.
      opentelemetry: 'dist/host/telemetry/own-sdk.js',
      ...Object.fromEntries(APART.map((name) => [name, require.resolve(name)])),
    },
    // These need a real import().
    [leavingOut((path) => ['./plugin-loader.js', './import-libxml2.js'].includes(path))],
  ),
  // The same commands, less what the files of dist/cli import on demand. The operators' are in a folder below.
  bundle({ operator: 'dist/cli/program.js' }, [
    leavingOut((_path, importer) => dirname(importer) === join(root, 'dist', 'cli')),
  ]),
]);
writeFileSync(join(folder, 'LICENSES.md'), licencesOf(inputs.flat()));
writeFileSync(CODE_CACHE, await codeCache());
