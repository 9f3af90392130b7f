import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';

export interface SourceFile {
  file: string;
  /** The folder that was given, where resources are also looked for. */
  root: string;
}

export interface Sources {
  routes: SourceFile[];
  properties: string[];
}

const ROUTE_FILE = /\.camel\.ya?ml$/i;
const PROPERTIES = 'application.properties';

async function filesBelow(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const visible = entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules');
  const found = await Promise.all(
    visible.map(async (entry) =>
      entry.isDirectory() ? filesBelow(join(folder, entry.name)) : [join(folder, entry.name)],
    ),
  );
  return found.flat().sort();
}

/** The route files and properties in the given files and folders. A file named outright may have any name. */
export async function discover(paths: readonly string[]): Promise<Sources> {
  const routes = new Map<string, SourceFile>();
  const properties = new Set<string>();
  for (const given of paths) {
    const path = resolve(given);
    const found = await stat(path).catch(() => undefined);
    if (!found) throw new Error(`There is no file or folder "${given}". Name one that holds *.camel.yaml.`);
    if (found.isDirectory()) {
      for (const file of await filesBelow(path)) {
        if (ROUTE_FILE.test(file)) routes.set(file, { file, root: path });
        else if (basename(file) === PROPERTIES) properties.add(file);
      }
    } else if (path.endsWith('.properties')) {
      properties.add(path);
    } else {
      routes.set(path, { file: path, root: dirname(path) });
      const beside = join(dirname(path), PROPERTIES);
      if (await stat(beside).catch(() => undefined)) properties.add(beside);
    }
  }
  if (routes.size === 0) throw new Error(`There is no *.camel.yaml file in ${paths.join(', ')}.`);
  return { routes: [...routes.values()], properties: [...properties] };
}
