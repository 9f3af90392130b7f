import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option } from 'commander';
import { messageOf } from '../engine/errors.js';
import type { Plugin } from '../host/plugins.js';

/** `bundle.ts` looks for this flag by name. */
export function pluginOption(): Option {
  return new Option(
    '--plugin <module>',
    'a file or an installed package that gives components and beans; may be repeated',
  ).argParser((name, earlier: string[] | undefined) => [...(earlier ?? []), name]);
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** Node resolves an import only from the importing file, so one that starts in the current folder is asked. */
async function packageUrl(name: string): Promise<string | undefined> {
  const { spawnSync } = await import('node:child_process');
  const script = 'process.stdout.write(import.meta.resolve(process.argv[1]))';
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '--eval', script, '--', name]);
  return stdout.toString() || undefined;
}

async function locate(name: string): Promise<string> {
  if (isFile(name)) return pathToFileURL(resolve(name)).href;
  if (/^[./]/.test(name)) {
    throw new Error(
      `The plugin "${name}" is missing: there is no file ${resolve(name)}. Give its whole name.`,
    );
  }
  const url = await packageUrl(name);
  if (url) return url;
  throw new Error(
    `The plugin "${name}" is neither a file in ${process.cwd()} nor a package installed there. Correct the name, or install it.`,
  );
}

function defaultOf(module: unknown): unknown {
  return (module as { default?: unknown } | null | undefined)?.default;
}

async function loadPlugin(name: string, url: string): Promise<Plugin> {
  const module: unknown = await import(url).catch((error: unknown) => {
    throw new Error(`The plugin "${name}" failed to load: ${messageOf(error)}`, { cause: error });
  });
  // What TypeScript compiled to CommonJS has its default export one level down.
  const plugin = defaultOf(defaultOf(module)) ?? defaultOf(module);
  if (typeof plugin === 'object' && plugin !== null && ('components' in plugin || 'beans' in plugin)) {
    return { ...plugin, name } as Plugin;
  }
  throw new Error(
    `The plugin "${name}" has the wrong export. Write: export default { components: […], beans: {…} }`,
  );
}

/** Imports what `--plugin` named, from the current folder, for `createApplication`. */
export async function loadPlugins(names: readonly string[] = []): Promise<Plugin[]> {
  const byUrl = new Map<string, Plugin>();
  for (const name of names) {
    const url = await locate(name);
    byUrl.set(url, await loadPlugin(name, url));
  }
  return [...byUrl.values()];
}
